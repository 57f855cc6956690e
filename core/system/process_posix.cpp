#include "core/system/native_file.h"
#include "core/system/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

namespace sward {
namespace {

/// Starts the process in its own group, so that Ctrl+C reaches only Sward. Returns an errno value, or 0.
int spawn(pid_t& process, std::vector<std::string> words, int input, int errors) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

} // namespace

int currentProcessId() {
    return getpid();
}

bool mayBeRunning(int processId) {
    return kill(processId, 0) == 0 || errno != ESRCH;
}

struct ChildProcess::State {
    File errorLog{fdopen(memfd_create("errors", MFD_CLOEXEC), "r"), std::fclose};
    int input = -1;
    pid_t process = 0;
    std::optional<bool> hasSucceeded;
};

ChildProcess::ChildProcess(std::vector<std::string> words) : state_(std::make_unique<State>()) {
    // Unlike a pipe, a socket can be written without SIGPIPE after the reader has exited.
    std::array<int, 2> sockets{};
    if (!state_->errorLog || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
        throw std::system_error(errno, std::generic_category());
    const int error = spawn(state_->process, std::move(words), sockets[0], fileno(state_->errorLog.get()));
    close(sockets[0]);
    if (error != 0) {
        close(sockets[1]);
        throw std::system_error(error, std::generic_category());
    }
    state_->input = sockets[1];
}

ChildProcess::~ChildProcess() {
    if (!state_->hasSucceeded.has_value()) {
        kill(state_->process, SIGKILL);
        waitpid(state_->process, nullptr, 0);
    }
    closeInput();
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(state_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
    return true;
}

void ChildProcess::closeInput() {
    if (state_->input >= 0)
        close(std::exchange(state_->input, -1));
}

std::optional<bool> ChildProcess::hasSucceeded() {
    if (int status = 0; !state_->hasSucceeded.has_value() && waitpid(state_->process, &status, WNOHANG) != 0)
        state_->hasSucceeded = status == 0;
    return state_->hasSucceeded;
}

std::string ChildProcess::errorOutput(std::size_t limit) const {
    std::string text(limit, '\0');
    const ssize_t count = pread(fileno(state_->errorLog.get()), text.data(), limit, 0);
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return text;
}

} // namespace sward
