#include "app/cli/long_work.h"

#include "app/cli/subcommand.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace sward::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<int> caughtSignal = 0;

void catchOnce(int signal) {
    struct sigaction action {};
    // A program that was started with a signal ignored, as by nohup, keeps it so.
    if (sigaction(signal, nullptr, &action); action.sa_handler == SIG_IGN)
        return;
    action.sa_handler = [](int caught) { caughtSignal = caught; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(signal, &action, nullptr);
}

} // namespace

LongWork::LongWork(std::string file) : file_(std::move(file)), nextShowing_(std::chrono::steady_clock::now() + 1s) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        catchOnce(signal);
    // A handler may not run the callbacks of a stop source.
    watcher_ = std::jthread([this](const std::stop_token& ending) {
        while (!ending.stop_requested() && caughtSignal == 0)
            std::this_thread::sleep_for(10ms);
        stop_.request_stop();
    });
}

LongWork::~LongWork() {
    wipe();
    if (caughtSignal != 0)
        std::raise(caughtSignal);
}

Reporter LongWork::reporter() {
    return {[this](double share, std::string_view doing) { show(share, doing); },
            [this](const std::string& text) {
                wipe();
                report({text, {file_}, Severity::Warning});
            }};
}

void LongWork::show(double share, std::string_view doing) {
    const auto now = std::chrono::steady_clock::now();
    if (now < nextShowing_)
        return;
    // A name must not steer the terminal.
    std::string text(doing);
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');
    lineIsOpen_ = isatty(STDERR_FILENO) != 0;
    std::fputs(
        fmt::format("{}{:3.0f}%  {}{}", lineIsOpen_ ? "\r\033[K" : "", 100 * share, text, lineIsOpen_ ? "" : "\n")
            .c_str(),
        stderr);
    nextShowing_ = now + (lineIsOpen_ ? 100ms : 5000ms);
}

void LongWork::wipe() {
    if (std::exchange(lineIsOpen_, false))
        std::fputs("\r\033[K", stderr);
}

} // namespace sward::cli
