#pragma once

#include "core/analysis/ancestry.h"
#include "core/scene/picking.h"
#include "render/frame/frame.h"
#include "ui/state/plant_query_runner.h"

namespace sward::ui {

class Document;
class LiveScene;

/// Analyses the active plant in the background: lint warnings, rule application counts, and the mapping between rules
/// and the skeleton nodes they produced.
class RuleInspector : public QObject {
    Q_OBJECT

public:
    /// How often one rule was applied.
    struct RuleCount {
        TextRange rule;
        std::uint64_t count;
    };

    /// Lint and usage results for one version of the rules.
    struct Analysis {
        std::string rules; ///< Source text that the locations refer to.
        Diagnostics warnings;
        std::vector<RuleCount> ruleCounts;
    };

    RuleInspector(Document& document, LiveScene& live);

    /// Nullopt until the preview has processed the current rules.
    const std::optional<PlantQuery>& query() const { return query_; }
    /// Results for the most recently analysed version of the rules.
    const Analysis& analysis() const { return analysis_; }
    const std::optional<analysis::Ancestry>& ancestry() const { return ancestry_; }
    const std::shared_ptr<const Highlight>& highlight() const { return highlight_; }

    /// Highlights the output of the rule or axiom at this byte offset, until the next edit.
    void highlightRuleAt(std::optional<std::uint32_t> textOffset);
    /// Highlights what a param or curve affects, until the next edit. An empty name clears that.
    void highlightParam(const std::string& name);
    void traceNode(NodeRef node);
    void traceModule(int step, std::uint32_t module);
    /// Selects a rule in the editor and highlights its output.
    void showRule(TextRange rule);
    void clearHighlight() { highlightRuleAt(std::nullopt); }

Q_SIGNALS:
    void queryChanged();
    void analysisChanged();
    void ancestryChanged();
    void highlightChanged();
    void showRuleRequested(sward::TextRange rule);

private:
    /// The inputs of `buildHighlight`.
    struct HighlightTarget {
        MeshPointer mesh;
        int step = 0;
        std::optional<std::uint32_t> textOffset;
        std::optional<NodeRef> node;
        std::string param;

        bool operator==(const HighlightTarget&) const = default;
    };

    void onSceneChanged();
    bool isPreviewCurrent() const;
    void analyse();
    void trace(std::function<analysis::Ancestry(PlantBuilder&)> find, std::optional<NodeRef> node);
    void updateHighlight();
    static Highlight buildHighlight(const HighlightTarget& target, PlantBuilder& builder);

    Document& document_;
    LiveScene& live_;
    ProjectSnapshot project_;
    std::optional<PlantQuery> query_;
    Analysis analysis_;
    std::optional<analysis::Ancestry> ancestry_;
    std::optional<std::uint32_t> textOffset_;
    std::optional<NodeRef> node_;
    std::string param_;
    HighlightTarget target_;
    std::shared_ptr<const Highlight> highlight_;
    PlantQueryRunner analysisRunner_{document_};
    PlantQueryRunner traceRunner_{document_};
    PlantQueryRunner highlightRunner_{document_};
};

} // namespace sward::ui
