#pragma once

#include "ui/qt_text.h"
#include "ui/state/document.h"

namespace sward::ui {

/// Makes the changes of one drag one entry of the history.
class RunKeeper {
public:
    explicit RunKeeper(Document& document) : document_(document) {}

    std::uint64_t operator()(bool continues) const { return *run_ = continues ? *run_ : document_.newRun(); }

private:
    Document& document_;
    std::shared_ptr<std::uint64_t> run_ = std::make_shared<std::uint64_t>();
};

inline QString labelOfChange(const PropertyInfo& info) {
    return "Change " + toQt(info.label).toLower();
}

} // namespace sward::ui
