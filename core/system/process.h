#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sward {

int currentProcessId();
/// False only if it is certain that there is no such process.
bool mayBeRunning(int processId);

/// A program that is fed through its standard input. It does not get the terminal's Ctrl+C, and is killed if it still
/// runs when this is destroyed.
class ChildProcess {
public:
    /// The first word names a program on the PATH. No shell reads the words. Throws `std::system_error`.
    explicit ChildProcess(std::vector<std::string> words);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Returns false if the program has stopped reading.
    bool write(std::span<const std::byte> bytes);
    void closeInput();
    /// Whether it exited with status 0, or nullopt while it runs.
    std::optional<bool> hasSucceeded();
    /// The first `limit` bytes that it wrote to standard error. Call it after the program has exited.
    std::string errorOutput(std::size_t limit) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sward
