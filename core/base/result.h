#pragma once

#include "core/base/diagnostic.h"

#include <tl/expected.hpp>

#include <exception>
#include <new>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

namespace sward {

template <class T = void>
using Result = tl::expected<T, Diagnostic>;

inline tl::unexpected<Diagnostic> failure(std::string message, Place place = {}) {
    return tl::unexpected(Diagnostic{std::move(message), std::move(place)});
}

/// What a reader gives back when it reports every problem, not only the first. There is no value after an error.
template <class T>
struct Checked {
    std::optional<T> value;
    Diagnostics diagnostics;
};

/// Carries a diagnostic out of a deep loop, up to the `attempt` that turns it into a `Result`.
class Fault : public std::exception {
public:
    explicit Fault(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
    explicit Fault(std::string message, Place place = {}) : diagnostic_{std::move(message), std::move(place)} {}

    const Diagnostic& diagnostic() const { return diagnostic_; }
    const char* what() const noexcept override { return diagnostic_.message.c_str(); }

private:
    Diagnostic diagnostic_;
};

template <class Work>
auto attempt(Work&& work) -> Result<std::invoke_result_t<Work>> {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Fault& fault) {
        return tl::unexpected(fault.diagnostic());
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory; use fewer steps or less grass, or close other programs");
    }
}

/// The value of a result, inside an `attempt`.
template <class T>
T orThrow(Result<T>&& result) {
    if (!result)
        throw Fault(std::move(result.error()));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Fault("cancelled");
}

} // namespace sward
