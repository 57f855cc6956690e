#include "ui/state/inquirer.h"

#include "core/scene/nursery.h"

namespace sward::ui {

void Inquirer::ask(const Inquiry& inquiry, Question question, std::function<void(const Diagnostic&)> failed) {
    cancel();
    waiting_ = true;
    worker_.submit([this, inquiry, question = std::move(question), failed = std::move(failed),
                    number = asked_](const std::stop_token& stop) {
        QMetaObject::invokeMethod(
            this,
            [this, number, failed, reply = attempt([&] { return answer(inquiry, question, stop); })] {
                if (number != asked_)
                    return;
                waiting_ = false;
                if (reply)
                    (*reply)();
                else if (failed)
                    failed(reply.error());
            },
            Qt::QueuedConnection);
    });
}

void Inquirer::cancel() {
    ++asked_;
    waiting_ = false;
    worker_.cancel();
}

Inquirer::Reply Inquirer::answer(const Inquiry& inquiry, const Question& question, const std::stop_token& stop) {
    if (!sown_ || sown_->first != inquiry) {
        Checked<Life> life = sow(inquiry.sowing, inquiry.options);
        if (!life.value)
            throw Fault("the rules have errors");
        Grower& grower = life.value->grower();
        grower.endAt(std::min(inquiry.lastStep.value_or(lsys::maxSteps), grower.lastStep()));
        sown_.emplace(inquiry, std::move(*life.value));
    }
    sown_->second.grower().stopWith(stop);
    return question(sown_->second.grower());
}

} // namespace sward::ui
