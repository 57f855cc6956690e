#pragma once

#include "core/base/progress_reporter.h"

#include <chrono>
#include <stop_token>
#include <thread>

namespace sward::cli {

/// Prints progress to stderr after the first second. During its lifetime, an interrupt such as Ctrl+C requests a stop
/// so that the work can clean up; the destructor then ends the process. A second interrupt exits at once.
class LongTask {
public:
    explicit LongTask(std::string file);
    ~LongTask();
    LongTask(const LongTask&) = delete;
    LongTask& operator=(const LongTask&) = delete;

    std::stop_token stopToken() const { return stop_.get_token(); }
    ProgressReporter reporter();

private:
    void showProgress(double fraction, std::string_view activity);
    void clearLine();

    std::string file_;
    std::stop_source stop_;
    std::chrono::steady_clock::time_point nextUpdate_;
    bool isLineOpen_ = false;
    std::jthread watcher_;
};

} // namespace sward::cli
