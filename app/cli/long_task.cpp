#include "app/cli/long_task.h"

#include "app/cli/subcommand.h"
#include "core/system/terminal.h"

#include <fmt/format.h>

namespace sward::cli {

using namespace std::chrono_literals;

LongTask::LongTask(std::string file) : file_(std::move(file)), nextUpdate_(std::chrono::steady_clock::now() + 1s) {
    catchInterrupt();
    // `request_stop` is not async-signal-safe, so a thread polls for the signal.
    watcher_ = std::jthread([this](const std::stop_token& ending) {
        while (!ending.stop_requested() && !wasInterrupted())
            std::this_thread::sleep_for(10ms);
        stop_.request_stop();
    });
}

LongTask::~LongTask() {
    clearLine();
    if (wasInterrupted())
        exitAsInterrupted();
}

ProgressReporter LongTask::reporter() {
    return {[this](double fraction, std::string_view activity) { showProgress(fraction, activity); },
            [this](const std::string& text) {
                clearLine();
                report({text, {file_}, Severity::Warning});
            }};
}

void LongTask::showProgress(double fraction, std::string_view activity) {
    const auto now = std::chrono::steady_clock::now();
    if (now < nextUpdate_)
        return;
    // Replace control characters, so that names cannot inject terminal escape sequences.
    std::string text(activity);
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');
    isLineOpen_ = isErrorStreamTerminal();
    std::fputs(
        fmt::format("{}{:3.0f}%  {}{}", isLineOpen_ ? "\r\033[K" : "", 100 * fraction, text, isLineOpen_ ? "" : "\n")
            .c_str(),
        stderr);
    nextUpdate_ = now + (isLineOpen_ ? 100ms : 5000ms);
}

void LongTask::clearLine() {
    if (std::exchange(isLineOpen_, false))
        std::fputs("\r\033[K", stderr);
}

} // namespace sward::cli
