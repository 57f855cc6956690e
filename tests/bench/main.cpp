#include "core/base/result.h"
#include "core/base/text.h"
#include "tests/bench/bench.h"

#include <CLI/CLI.hpp>
#include <QFile>
#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sward::bench {
namespace {

const std::vector<std::pair<std::string, void (*)(Report&)>> groups{
    {"derive", measureDerivation}, {"mesh", measureMeshing}, {"frame", measureFrames}};

void printTable(const Report& report) {
    fmt::print("{:<7} {:<46} {:>9} {:>22} {:>12}\n", "", "", "ms", "made", "baseline ms");
    for (const Measurement& row : report)
        fmt::print("{:<7} {:<46} {:>9.2f} {:>12} {:<9} {:>12}\n", row.group, row.name, row.milliseconds,
                   withCommas(static_cast<std::uint64_t>(row.count)), row.unit,
                   row.baseline > 0 ? fmt::format("{:.2f}", row.baseline) : "");
}

void printJson(const Report& report) {
    auto rows = nlohmann::ordered_json::array();
    for (const Measurement& row : report) {
        rows.push_back({{"group", row.group},
                        {"name", row.name},
                        {"ms", row.milliseconds},
                        {"count", row.count},
                        {"unit", row.unit}});
        if (row.baseline > 0)
            rows.back()["baselineMs"] = row.baseline;
    }
    fmt::print("{}\n", rows.dump(2));
}

int run(int argc, char** argv) {
    CLI::App parser("Times Sward's own code. Each figure is the median of 9 runs.", "sward-bench");
    std::vector<std::string> wanted;
    parser.add_option("GROUP", wanted, "Only these")->check(CLI::IsMember(groups));
    bool json = false;
    parser.add_flag("--json", json, "Print JSON in place of a table");
    CLI11_PARSE(parser, argc, argv)

    Report report;
    for (const auto& [name, measure] : groups)
        if (wanted.empty() || std::ranges::count(wanted, name) > 0)
            measure(report);
    (json ? printJson : printTable)(report);
    return 0;
}

} // namespace

double timeOf(const std::function<void()>& work) {
    work();
    std::array<double, 9> times{};
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

std::string sourceFile(const std::string& path) {
    QFile file(":/" + QString::fromStdString(path));
    if (!file.open(QFile::ReadOnly))
        throw Fault(path + " is not built into this program");
    return file.readAll().toStdString();
}

} // namespace sward::bench

int main(int argc, char** argv) {
    try {
        return sward::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
