#pragma once

#include "core/scene/picking.h"
#include "core/study/ancestry.h"
#include "render/frame.h"
#include "ui/state/inquirer.h"

namespace sward::ui {

class Document;
class LiveScene;

/// What the window has found out about the active plant: the way from its rules to its branches, and back.
class RuleStudy : public QObject {
    Q_OBJECT

public:
    struct Firings {
        TextRange rule;
        std::uint64_t count;
    };

    struct Findings {
        std::string rules; ///< What the places refer to.
        Diagnostics warnings;
        std::vector<Firings> firings;
    };

    RuleStudy(Document& document, LiveScene& live);

    /// Nothing until the preview has answered for the rules as they stand.
    const std::optional<Inquiry>& inquiry() const { return inquiry_; }
    /// Those of the last version of the rules that was looked at.
    const Findings& findings() const { return findings_; }
    const std::optional<study::Ancestry>& ancestry() const { return ancestry_; }
    const std::shared_ptr<const Spotlight>& spotlight() const { return spotlight_; }

    /// Lights up what the rule or axiom at that byte made, until the next edit.
    void pointAt(std::optional<std::uint32_t> position);
    void tracePiece(PieceOfStep piece);
    void traceModule(int step, std::uint32_t module);
    /// Selects a rule in the editor, and points at it.
    void showRule(TextRange rule);
    void putOutLights();

Q_SIGNALS:
    void inquiryChanged();
    void findingsChanged();
    void ancestryChanged();
    void spotlightChanged();
    void ruleWanted(sward::TextRange rule);

private:
    /// What a spotlight is made of.
    struct Aim {
        MeshPointer mesh;
        int step = 0;
        std::optional<std::uint32_t> position;
        std::optional<PieceOfStep> piece;

        bool operator==(const Aim&) const = default;
    };

    void follow();
    bool previewShowsRules() const;
    void review();
    void trace(std::function<study::Ancestry(Grower&)> find, std::optional<PieceOfStep> piece);
    void relight();
    static Spotlight spotlightOf(const Aim& aim, Grower& grower);

    Document& document_;
    LiveScene& live_;
    Snapshot project_;
    std::optional<Inquiry> inquiry_;
    Findings findings_;
    std::optional<study::Ancestry> ancestry_;
    std::optional<std::uint32_t> position_;
    std::optional<PieceOfStep> piece_;
    Aim aim_;
    std::shared_ptr<const Spotlight> spotlight_;
    Inquirer reviewer_;
    Inquirer tracer_;
    Inquirer lighter_;
};

} // namespace sward::ui
