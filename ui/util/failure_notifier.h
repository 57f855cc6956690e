#pragma once

#include "core/base/diagnostic.h"
#include "ui/util/qt_text.h"

#include <QObject>

namespace sward::ui {

/// Singleton that signals errors with no caller to handle them, such as running out of memory in a background job or an
/// event handler.
class FailureNotifier : public QObject {
    Q_OBJECT

public:
    static FailureNotifier& instance() {
        static FailureNotifier notifier;
        return notifier;
    }

Q_SIGNALS:
    /// May be emitted from any thread.
    void occurred(const QString& message);
    /// The graphics driver was reset, and no OpenGL context of this process can draw any more.
    void contextLost();
};

inline void reportFailure(const Diagnostic& cause) {
    Q_EMIT FailureNotifier::instance().occurred(asSentence(cause));
}

} // namespace sward::ui
