#pragma once

#include <functional>
#include <string>
#include <vector>

namespace sward::bench {

struct Measurement {
    std::string group;
    std::string name;
    double milliseconds;
    double count; ///< Of the things that were made in that time.
    std::string unit;
    double baseline = 0; ///< The milliseconds of a plain way to the same result; 0 if there is none.
};

using Report = std::vector<Measurement>;

/// The median milliseconds of several runs, after one that warms the caches.
double timeOf(const std::function<void()>& work);

/// A file of the checkout.
std::string sourceFile(const std::string& path);

void measureDerivation(Report& report);
void measureMeshing(Report& report);
void measureFrames(Report& report);

} // namespace sward::bench
