#include "ui/state/inquirer.h"

#include "core/scene/nursery.h"

namespace sward::ui {

bool Sowing::operator==(const Sowing& other) const {
    return species.id == other.species.id && seed == other.seed && budget == other.budget &&
           lastStep == other.lastStep && species.rules == other.species.rules &&
           species.stages.empty() == other.species.stages.empty() &&
           Schedule(species.stages).derivesLike(Schedule(other.species.stages));
}

void Inquirer::ask(const Sowing& sowing, Question question, std::function<void(const Diagnostic&)> failed) {
    cancel();
    worker_.submit([this, sowing, question = std::move(question), failed = std::move(failed),
                    number = asked_](const std::stop_token& stop) {
        QMetaObject::invokeMethod(
            this,
            [this, number, failed, reply = attempt([&] { return answer(sowing, question, stop); })] {
                if (number == asked_ && reply)
                    (*reply)();
                else if (number == asked_ && failed)
                    failed(reply.error());
            },
            Qt::QueuedConnection);
    });
}

void Inquirer::cancel() {
    ++asked_;
    worker_.cancel();
}

Inquirer::Reply Inquirer::answer(const Sowing& sowing, const Question& question, const std::stop_token& stop) {
    if (!sown_ || sown_->first != sowing) {
        Checked<Grower> grower = sow(sowing.species, sowing.seed, {.budget = sowing.budget}, sowing.folder);
        if (!grower.value)
            throw Fault("the rules have errors");
        grower.value->endAt(sowing.lastStep.value_or(grower.value->lastStep()));
        sown_.emplace(sowing, std::move(*grower.value));
    }
    sown_->second.stopWith(stop);
    return question(sown_->second);
}

} // namespace sward::ui
