#include "core/system/terminal.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace sward {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else.
std::atomic<int> caughtSignal = 0;

} // namespace

void prepareStandardStreams() {
    std::signal(SIGXFSZ, SIG_IGN);
}

void closeOwnConsole() {}

bool isErrorStreamTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

void catchInterrupt() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        // Keep a signal ignored if the parent process, e.g. nohup, ignored it.
        if (sigaction(signal, nullptr, &action); action.sa_handler == SIG_IGN)
            continue;
        action.sa_handler = [](int caught) { caughtSignal = caught; };
        action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
        sigaction(signal, &action, nullptr);
    }
}

bool wasInterrupted() {
    return caughtSignal != 0;
}

void exitAsInterrupted() {
    std::raise(caughtSignal);
}

} // namespace sward
