#pragma once

#include "core/base/worker.h"
#include "core/model/species.h"
#include "core/plant/grower.h"

#include <QObject>

namespace sward::ui {

/// All that decides the words of one plant in the preview.
struct Sowing {
    Species species;
    std::int64_t seed = Plant::seedOfRules;
    lsys::Budget budget;
    std::optional<int> lastStep;  ///< If the preview was cut short.
    std::filesystem::path folder; ///< The project's.

    /// What does not change the words, such as the pace of a stage, is left out.
    bool operator==(const Sowing& other) const;
};

/// Asks questions about a plant on a thread of its own. Only the newest question is answered.
class Inquirer : public QObject {
public:
    /// Runs on the window's thread.
    using Reply = std::function<void()>;
    /// Runs on the worker's thread, and may throw a `Fault`.
    using Question = std::function<Reply(Grower&)>;

    void ask(const Sowing& sowing, Question question, std::function<void(const Diagnostic&)> failed = {});
    void cancel();

private:
    Reply answer(const Sowing& sowing, const Question& question, const std::stop_token& stop);

    std::uint64_t asked_ = 0;
    std::optional<std::pair<Sowing, Grower>> sown_; ///< The worker's alone.
    Worker worker_;                                 ///< Last, so that it is stopped before the rest is destroyed.
};

} // namespace sward::ui
