#include "core/system/terminal.h"
#include "core/system/windows_api.h"

#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace sward {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a console handler can reach nothing else.
std::atomic<bool> isInterrupted = false;

/// Runs on a thread of its own. Returns whether the process goes on.
BOOL WINAPI onConsoleEvent(DWORD event) {
    const bool isFirst = !isInterrupted.exchange(true);
    // When the console closes, the process ends as soon as this returns. Windows allows 5 seconds to clean up.
    if (event == CTRL_CLOSE_EVENT)
        Sleep(5000);
    return isFirst;
}

} // namespace

void prepareStandardStreams() {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // The code page belongs to the console, which outlives the process.
    static const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(stdout);
        SetConsoleOutputCP(codePage);
    });
}

void closeOwnConsole() {
    if (DWORD process = 0; GetConsoleProcessList(&process, 1) == 1)
        FreeConsole();
}

bool isErrorStreamTerminal() {
    HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(stream, &mode) && SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void catchInterrupt() {
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

bool wasInterrupted() {
    return isInterrupted;
}

void exitAsInterrupted() {
    std::exit(static_cast<int>(CONTROL_C_EXIT));
}

} // namespace sward
