#pragma once

#include "core/base/reporter.h"

#include <chrono>
#include <stop_token>
#include <thread>

namespace sward::cli {

/// Shows progress on standard error once work has taken a while. While it lives, Ctrl+C and SIGTERM ask the work to
/// stop, so that it can clean up; the program then ends by that signal. A second one ends it at once.
class LongWork {
public:
    explicit LongWork(std::string file);
    ~LongWork();
    LongWork(const LongWork&) = delete;
    LongWork& operator=(const LongWork&) = delete;

    std::stop_token stop() const { return stop_.get_token(); }
    Reporter reporter();

private:
    void show(double share, std::string_view doing);
    void wipe();

    std::string file_;
    std::stop_source stop_;
    std::chrono::steady_clock::time_point nextShowing_;
    bool lineIsOpen_ = false;
    std::jthread watcher_;
};

} // namespace sward::cli
