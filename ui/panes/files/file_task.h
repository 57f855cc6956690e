#pragma once

#include "core/system/heap.h"

#include <QEventLoop>
#include <QProgressDialog>
#include <QScopeGuard>
#include <QTimer>
#include <future>

namespace sward::ui {

/// Returns the result of `work`, which runs on another thread. If it takes long, the window goes on drawing behind a
/// modal dialog with `label`.
template <class Work>
auto runFileTask(QWidget& window, const QString& label, Work work) {
    using namespace std::chrono_literals;
    auto result = std::async(std::launch::async, [work = std::move(work)] {
        // The thread's heap outlives it.
        const auto trimming = qScopeGuard(trimThreadHeap);
        return work();
    });
    if (result.wait_for(100ms) == std::future_status::ready)
        return result.get();

    QProgressDialog progress(label, {}, 0, 0, &window);
    progress.setObjectName("fileTask");
    progress.setWindowTitle("Sward");
    progress.setWindowModality(Qt::ApplicationModal);
    progress.show();
    QEventLoop loop;
    QTimer poll;
    poll.callOnTimeout([&] {
        if (result.wait_for(0ms) == std::future_status::ready)
            loop.quit();
    });
    poll.start(10ms);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    return result.get();
}

} // namespace sward::ui
