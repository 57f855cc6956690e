#include "core/base/hash.h"
#include "core/base/portable_math.h"
#include "tests/support/suite.h"

#include <cmath>
#include <numbers>

namespace sward::test {

class PortableMathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void resultsAreNearlyAlwaysCorrectlyRounded() {
        if (QSysInfo::productType() == "windows")
            QSKIP("MinGW's long double sine is too inexact to be the reference");
        constexpr int samples = 20'000;
        int misrounded = 0;
        // A long double has 11 more bits.
        const auto check = [&](double actual, long double exact) {
            const auto rounded = static_cast<double>(exact);
            misrounded += actual != rounded ? 1 : 0;
            return actual == rounded || std::nextafter(actual, rounded) == rounded;
        };
        for (std::uint64_t sample = 0; sample < samples; ++sample) {
            const double x = 2 * unit64(combine64(sample, 0)) - 1;
            const double y = std::ldexp(2 * unit64(combine64(sample, 1)) - 1, static_cast<int>(sample % 19) - 10);
            const long double wideX = x;
            const long double wideY = y;
            QVERIFY(check(portable::sin(y), std::sin(wideY)) && check(portable::cos(y), std::cos(wideY)));
            QVERIFY(check(portable::asin(x), std::asin(wideX)) && check(portable::acos(x), std::acos(wideX)));
            QVERIFY(check(portable::atan2(y, x), std::atan2(wideY, wideX)));
            QVERIFY(check(portable::exp(y), std::exp(wideY)));
            QVERIFY(check(portable::log(std::abs(y)), std::log(std::abs(wideY))));
            QVERIFY(check(portable::pow(std::abs(y), 4 * x), std::pow(std::abs(wideY), 4 * wideX)));
            QVERIFY(portable::exp(static_cast<float>(9 * x)) ==
                    static_cast<float>(std::exp(static_cast<double>(static_cast<float>(9 * x)))));
        }
        QVERIFY2(misrounded < 8 * samples / 200, qPrintable(QString::number(misrounded)));
    }

    void theFastSineAndCosineKeepTheirBound() {
        for (std::uint64_t sample = 0; sample < 20'000; ++sample) {
            const double angle = std::ldexp(2 * unit64(combine64(sample, 0)) - 1, static_cast<int>(sample % 24) - 4);
            const auto [sine, cosine] = portable::sinCos(angle);
            SWARD_NEAR(sine, portable::sin(angle), 3e-16);
            SWARD_NEAR(cosine, portable::cos(angle), 3e-16);
        }
        QVERIFY(portable::sinCos(0).sine == 0 && portable::sinCos(0).cosine == 1);
    }

    void exactResultsAreExact() {
        for (int base = -12; base <= 12; ++base)
            for (double power = 1, exponent = 0; exponent <= 12; ++exponent, power *= base)
                QVERIFY(portable::pow(base, exponent) == power);
        QVERIFY(portable::pow(2, -3) == 0.125 && portable::pow(16, 0.25) == 2 && portable::pow(10, -2) == 0.01);
        QVERIFY(portable::exp(0.0) == 1 && portable::log(1) == 0 && portable::log(std::numbers::e) == 1);
        QVERIFY(portable::sin(0) == 0 && portable::sin(std::numbers::pi / 2) == 1 &&
                portable::cos(std::numbers::pi) == -1);
        QVERIFY(portable::asin(0) == 0 && portable::acos(1) == 0 && portable::acos(0) == std::numbers::pi / 2);
        QVERIFY(portable::atan2(1, 1) == std::numbers::pi / 4 && portable::atan2(0, -1) == std::numbers::pi);
    }

    void argumentsOutsideTheDomainGiveNoNumber() {
        for (const double value : {portable::pow(-8, 1.0 / 3), portable::log(-1), portable::asin(1.1),
                                   portable::acos(-2), portable::sin(HUGE_VAL), portable::exp(std::nan(""))})
            QVERIFY(std::isnan(value));
        QVERIFY(std::isinf(portable::exp(1e3)) && std::isinf(portable::pow(10, 1e300)) && std::isinf(portable::log(0)));
        QVERIFY(portable::exp(-1e3) == 0 && portable::pow(10, -1e300) == 0 && std::abs(portable::sin(1e300)) <= 1);
    }
};

SWARD_SUITE(PortableMathTest)

} // namespace sward::test

#include "portable_math_test.moc"
