#include "core/system/process.h"
#include "core/system/windows_api.h"

#include <algorithm>
#include <filesystem>

namespace sward {
namespace {

constexpr DWORD longestPath = 32'768;

void throwUnless(bool hasWorked) {
    if (!hasWorked)
        throw std::system_error(lastWindowsError());
}

/// Looks beside Sward and on the PATH. Windows would also look in the current folder, which may hold a stranger's
/// files.
std::wstring findProgram(const std::string& name) {
    std::wstring path(longestPath, L'\0');
    const std::filesystem::path self = path.substr(0, GetModuleFileNameW(nullptr, path.data(), longestPath));
    const wchar_t* const variable = _wgetenv(L"PATH");
    const std::wstring folders = self.parent_path().native() + L';' + (variable ? variable : L"");
    path.resize(
        SearchPathW(folders.c_str(), std::filesystem::path(name).c_str(), L".exe", longestPath, path.data(), nullptr));
    throwUnless(!path.empty());
    return path;
}

/// The inverse of `CommandLineToArgvW`, to which backslashes are special only before a quote.
std::wstring joinCommandLine(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char c : word) {
            line.append(c == '"' ? backslashes + 1 : 0, '\\') += c;
            backslashes = c == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\') += '"';
    }
    return std::filesystem::path(line).native();
}

} // namespace

int currentProcessId() {
    return static_cast<int>(GetCurrentProcessId());
}

bool mayBeRunning(int processId) {
    const WindowsHandle process = ownHandle(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(processId)));
    return process ? WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT : GetLastError() != ERROR_INVALID_PARAMETER;
}

struct ChildProcess::State {
    WindowsHandle errorLog = ownHandle();
    WindowsHandle input = ownHandle();
    WindowsHandle process = ownHandle();
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the POSIX version needs the copy.
ChildProcess::ChildProcess(std::vector<std::string> words) : state_(std::make_unique<State>()) {
    const std::wstring program = findProgram(words.front());
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};

    // A file, since a pipe that nobody reads would fill up and block the program.
    std::wstring logPath(MAX_PATH, L'\0');
    throwUnless(GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"swd", 0, logPath.data()) != 0);
    state_->errorLog =
        ownHandle(CreateFileW(logPath.c_str(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    throwUnless(state_->errorLog != nullptr);

    HANDLE readEnd = nullptr;
    HANDLE writeEnd = nullptr;
    throwUnless(CreatePipe(&readEnd, &writeEnd, &inherited, 1U << 20U) != 0);
    const WindowsHandle childInput = ownHandle(readEnd);
    state_->input = ownHandle(writeEnd);
    // The program would never see the end of its input if it held this end too.
    SetHandleInformation(writeEnd, HANDLE_FLAG_INHERIT, 0);

    STARTUPINFOW startup{.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = readEnd,
                         .hStdOutput = state_->errorLog.get(),
                         .hStdError = state_->errorLog.get()};
    PROCESS_INFORMATION started{};
    throwUnless(CreateProcessW(program.c_str(), joinCommandLine(words).data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                               nullptr, nullptr, &startup, &started) != 0);
    CloseHandle(started.hThread);
    state_->process = ownHandle(started.hProcess);
}

ChildProcess::~ChildProcess() {
    TerminateProcess(state_->process.get(), 1);
    WaitForSingleObject(state_->process.get(), INFINITE);
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written))
        if (const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 20U));
            !WriteFile(state_->input.get(), bytes.data(), count, &written, nullptr))
            return false;
    return true;
}

void ChildProcess::closeInput() {
    state_->input.reset();
}

std::optional<bool> ChildProcess::hasSucceeded() {
    if (WaitForSingleObject(state_->process.get(), 0) == WAIT_TIMEOUT)
        return std::nullopt;
    DWORD status = 0;
    return GetExitCodeProcess(state_->process.get(), &status) && status == 0;
}

std::string ChildProcess::errorOutput(std::size_t limit) const {
    std::string text(limit, '\0');
    OVERLAPPED fromStart{};
    DWORD count = 0;
    ReadFile(state_->errorLog.get(), text.data(), static_cast<DWORD>(limit), &count, &fromStart);
    text.resize(count);
    return text;
}

} // namespace sward
