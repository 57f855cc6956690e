// Taylor series in double-double arithmetic (Dekker 1971, "A floating-point technique for extending the available
// precision"). Only operations that IEEE 754 defines exactly are used, and the build forbids fused multiply-adds.

#include "core/base/portable_math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace sward::portable {
namespace {

/// The unevaluated sum of two doubles, with about 106 bits.
struct DoubleDouble {
    double high = 0;
    double low = 0;

    constexpr DoubleDouble operator-() const { return {-high, -low}; }
};

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr DoubleDouble halfPi{1.5707963267948966, 6.123233995736766e-17};
constexpr DoubleDouble logOfTwo{0.6931471805599453, 2.3190468138462996e-17};

constexpr DoubleDouble exactSum(double a, double b) {
    const double sum = a + b;
    const double ofB = sum - a;
    return {sum, (a - (sum - ofB)) + (b - ofB)};
}

constexpr DoubleDouble exactProduct(double a, double b) {
    const auto upperHalf = [](double value) { return value * 134'217'729 - (value * 134'217'729 - value); };
    const double a1 = upperHalf(a);
    const double b1 = upperHalf(b);
    return {a * b, ((a1 * b1 - a * b) + a1 * (b - b1) + (a - a1) * b1) + (a - a1) * (b - b1)};
}

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exactSum(a.high, b.high);
    return exactSum(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble operator-(DoubleDouble a, DoubleDouble b) {
    return a + -b;
}

/// The result's `high` may be an ulp off the rounded value, until a sum normalises it.
constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble product = exactProduct(a.high, b.high);
    return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double quotient = a.high / b.high;
    return exactSum(quotient, (a - b * DoubleDouble{quotient}).high / b.high);
}

template <std::size_t Count>
using Series = std::array<DoubleDouble, Count>;

/// 1/first!, sign/(first + stride)!, and so on.
template <std::size_t Count>
constexpr Series<Count> inverseFactorials(int first, int stride, double sign) {
    Series<Count> series;
    DoubleDouble term{1};
    for (int order = 1, next = first; DoubleDouble & coefficient : series) {
        for (; order <= next; ++order)
            term = term / DoubleDouble{static_cast<double>(order)};
        coefficient = term;
        term = term * DoubleDouble{sign};
        next += stride;
    }
    return series;
}

constexpr auto sineSeries = inverseFactorials<10>(1, 2, -1);
constexpr auto cosineSeries = inverseFactorials<11>(0, 2, -1);
constexpr auto expSeries = inverseFactorials<17>(0, 1, 1);
constexpr auto floatExpSeries = inverseFactorials<10>(0, 1, 1);
constexpr auto atanhSeries = [] {
    Series<14> series;
    for (double order = -1; DoubleDouble & coefficient : series)
        coefficient = DoubleDouble{1} / DoubleDouble{order += 2};
    return series;
}();

/// Only the first `exactTerms` are large enough to need both halves.
template <std::size_t Count>
DoubleDouble evaluate(const Series<Count>& series, DoubleDouble x, std::size_t exactTerms) {
    DoubleDouble sum;
    for (std::size_t term = Count; term-- > exactTerms;)
        sum.high = sum.high * x.high + series[term].high;
    for (std::size_t term = exactTerms; term-- > 0;)
        sum = sum * x + series[term];
    return sum;
}

/// Rounds a value below 2^51 to an integer.
double nearestInteger(double value) {
    return (value + 0x1.8p52) - 0x1.8p52;
}

/// A finite angle as whole quarter turns and a remainder.
class ReducedAngle {
public:
    explicit ReducedAngle(double angle) {
        angle = std::abs(angle) < 1e9 ? angle : std::fmod(angle, 4 * halfPi.high);
        const double turns = nearestInteger(angle / halfPi.high);
        quarters_ = static_cast<int>(turns) & 3;
        rest_ = turns == 0 ? DoubleDouble{angle}
                           : DoubleDouble{angle} - exactProduct(turns, halfPi.high) - exactProduct(turns, halfPi.low);
        square_ = rest_ * rest_;
    }

    DoubleDouble sine() const { return sineAfter(quarters_); }
    DoubleDouble cosine() const { return sineAfter(quarters_ + 1); }

private:
    DoubleDouble sineAfter(int quarters) const {
        const DoubleDouble value = quarters % 2 == 0 ? rest_ * evaluate(sineSeries, square_, 2) + DoubleDouble()
                                                     : evaluate(cosineSeries, square_, 3);
        return quarters % 4 < 2 ? value : -value;
    }

    int quarters_;
    DoubleDouble rest_;
    DoubleDouble square_;
};

double expOf(DoubleDouble x) {
    if (!(std::abs(x.high) < 800))
        return x.high < 0 ? 0 : x.high * std::numeric_limits<double>::infinity();
    const double twos = nearestInteger(x.high / logOfTwo.high);
    return std::ldexp(evaluate(expSeries, x - logOfTwo * DoubleDouble{twos}, 4).high, static_cast<int>(twos));
}

/// `x` must be finite and above 0.
DoubleDouble logOf(double x) {
    int twos = 0;
    double mantissa = std::frexp(x, &twos);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        --twos;
    }
    const DoubleDouble ratio = DoubleDouble{mantissa - 1} / exactSum(mantissa, 1);
    return logOfTwo * DoubleDouble{static_cast<double>(twos)} +
           DoubleDouble{2 * ratio.high, 2 * ratio.low} * evaluate(atanhSeries, ratio * ratio, 3);
}

/// Refines a rough angle twice by the tangent of its error. Neither coordinate may be 0 or much above 1.
double angleOf(DoubleDouble y, DoubleDouble x) {
    const double slope = std::min(std::abs(x.high), std::abs(y.high)) / std::max(std::abs(x.high), std::abs(y.high));
    double angle = slope / (1 + 0.28 * slope * slope);
    angle = std::abs(y.high) > std::abs(x.high) ? halfPi.high - angle : angle;
    angle = std::copysign(x.high < 0 ? 2 * halfPi.high - angle : angle, y.high);
    for (int round = 0; round < 2; ++round) {
        const ReducedAngle reduced(angle);
        const DoubleDouble sine = reduced.sine();
        const DoubleDouble cosine = reduced.cosine();
        angle += (y * cosine - x * sine).high / (x.high * cosine.high + y.high * sine.high);
    }
    return angle;
}

/// The square root of 1 - x * x, for an `x` strictly between -1 and 1.
DoubleDouble complementOf(double x) {
    const DoubleDouble square = DoubleDouble{1} - exactProduct(x, x);
    const double root = std::sqrt(square.high);
    return exactSum(root, (square - exactProduct(root, root)).high / (2 * root));
}

/// The C standard fixes the results for these exactly.
bool isSpecial(double value) {
    return value == 0 || !std::isfinite(value);
}

} // namespace

SineAndCosine sinCos(double angle) {
    if (!std::isfinite(angle))
        return {notANumber, notANumber};
    angle = std::abs(angle) < 1e6 ? angle : std::fmod(angle, 4 * halfPi.high);
    // Cody and Waite's reduction: the upper part has so few bits that its product is exact.
    constexpr double upper = static_cast<double>(static_cast<std::int64_t>(halfPi.high * 0x1p30)) * 0x1p-30;
    const double turns = nearestInteger(angle * (1 / halfPi.high));
    const double rest = (angle - turns * upper) - turns * (halfPi.high - upper + halfPi.low);
    const double square = rest * rest;
    double sine = 0;
    double cosine = 0;
#pragma GCC unroll 8
    for (std::size_t term = 8; term > 0; --term) {
        sine = (sine + sineSeries[term].high) * square;
        cosine = (cosine + cosineSeries[term].high) * square;
    }
    sine = rest + rest * sine;
    cosine += 1;
    const std::array values{sine, cosine, -sine, -cosine, sine};
    const auto quarters = static_cast<std::size_t>(static_cast<int>(turns) & 3);
    return {values[quarters], values[quarters + 1]};
}

double sin(double angle) {
    return std::isfinite(angle) ? ReducedAngle(angle).sine().high : notANumber;
}

double cos(double angle) {
    return std::isfinite(angle) ? ReducedAngle(angle).cosine().high : notANumber;
}

double asin(double x) {
    return std::abs(x) < 1 ? angleOf({x}, complementOf(x)) : std::abs(x) == 1 ? x * halfPi.high : notANumber;
}

double acos(double x) {
    return std::abs(x) < 1 ? angleOf(complementOf(x), {x}) : std::abs(x) == 1 ? (1 - x) * halfPi.high : notANumber;
}

double atan2(double y, double x) {
    if (isSpecial(x) || isSpecial(y))
        return std::atan2(y, x);
    const int exponent = std::ilogb(std::max(std::abs(x), std::abs(y)));
    return angleOf({std::ldexp(y, -exponent)}, {std::ldexp(x, -exponent)});
}

double exp(double x) {
    return expOf({x});
}

float exp(float x) {
    if (!(std::abs(x) < 80))
        return static_cast<float>(expOf({std::min<double>(x, 88.7)}));
    const double twos = nearestInteger(x / logOfTwo.high);
    const auto scale = std::bit_cast<double>(static_cast<std::uint64_t>(twos + 1023) << 52);
    return static_cast<float>(evaluate(floatExpSeries, {x - twos * logOfTwo.high}, 0).high * scale);
}

double log(double x) {
    return isSpecial(x) || x < 0 ? std::log(x) : logOf(x).high;
}

double pow(double x, double y) {
    if (y == 2)
        return x * x;
    if (isSpecial(x) || isSpecial(y) || std::abs(x) == 1)
        return std::pow(x, y);
    if (x < 0)
        return y != std::floor(y) ? notANumber : std::fmod(y, 2) == 0 ? pow(-x, y) : -pow(-x, y);
    if (y == 0.5)
        return std::sqrt(x);
    return expOf(logOf(x) * DoubleDouble{std::clamp(y, -1e30, 1e30)});
}

} // namespace sward::portable
