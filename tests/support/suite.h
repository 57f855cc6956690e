#pragma once

#include "core/base/result.h"

#include <QObject>
#include <QTest>
#include <functional>
#include <memory>

namespace sward::test {

bool addSuite(std::function<std::unique_ptr<QObject>()> create);

/// Runs every suite in the program; or, if the first argument names one, that one with Qt Test's usual arguments.
int runSuites(int argc, char** argv);

} // namespace sward::test

/// Adds a Qt Test class to its program.
#define SWARD_SUITE(Class) const bool added##Class = sward::test::addSuite([] { return std::make_unique<Class>(); });

#define SWARD_NEAR(actual, expected, tolerance)                                                                        \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1 is not near %2").arg(actual).arg(expected)))
