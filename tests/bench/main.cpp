#include "core/base/number_text.h"
#include "tests/bench/benchmark.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScreen>
#include <QStandardPaths>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <iterator>
#include <print>

namespace basislab::bench {
namespace {

double measureMilliseconds(const std::function<void()>& task) {
    QElapsedTimer timer;
    timer.start();
    task();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (isDispatching_) {
            return QApplication::notify(receiver, event);
        }
        const QScopedValueRollback dispatchGuard(isDispatching_, true);
        bool isHandled = false;
        maxEventMilliseconds =
            std::max(maxEventMilliseconds,
                     measureMilliseconds([&] { isHandled = QApplication::notify(receiver, event); }));
        return isHandled;
    }

    double maxEventMilliseconds = 0;

private:
    bool isDispatching_ = false;
};

double& getMaxEventMilliseconds() {
    return static_cast<TimedApplication*>(qApp)->maxEventMilliseconds;
}

double computeQuantile(TickDurations durations, double fraction) {
    std::ranges::sort(durations);
    return durations.at(
        static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(durations.size()))) - 1);
}

double findMinDuration(const QJsonValue& peers) {
    double minDuration = HUGE_VAL;
    for (const auto& time : peers.toObject()) {
        minDuration = std::min(minDuration, time.toDouble());
    }
    return minDuration;
}

/// Formats the table's last columns: the faster peer's time, the speedup over it, and the required speedup,
/// or else the time limit.
QString formatPeerComparison(const QJsonObject& peers, const SpeedTarget& target,
                             const TickDurations& durations) {
    const double duration = computeQuantile(durations, target.quantile);
    const auto formatVerdict = [&](bool isMet) {
        return QString(target.isFloor ? "" : "target ") + (isMet ? "met" : "missed");
    };
    if (target.maxMilliseconds) {
        return QString::asprintf("%19s %6.1f ", "limit", *target.maxMilliseconds) +
               formatVerdict(duration <= *target.maxMilliseconds);
    }
    if (!peers.contains(target.peerBenchmark)) {
        return {};
    }
    const double minDuration = findMinDuration(peers[target.peerBenchmark]);
    const double speedup = minDuration / duration;
    return QString::asprintf("%10.2f %7.2f× %5.0f× ", minDuration, speedup, target.minSpeedup) +
           formatVerdict(speedup >= target.minSpeedup);
}

std::vector<Benchmark> selectBenchmarks(const QStringList& patterns) {
    const auto matchesPattern = [&](const QString& name, QRegularExpression::MatchType type) {
        return std::ranges::any_of(patterns, [&](const QString& pattern) {
            const auto match = QRegularExpression::fromWildcard(pattern).match(name, 0, type);
            return match.hasMatch() || match.hasPartialMatch();
        });
    };
    // Listing the tab benchmarks opens windows, which would warm the caches for the other benchmarks.
    const bool mayMatchTabs = matchesPattern("tab.", QRegularExpression::PartialPreferCompleteMatch);
    std::vector<Benchmark> selectedBenchmarks;
    for (const auto& group :
         {listPlotBenchmarks(), mayMatchTabs ? listTabBenchmarks() : std::vector<Benchmark>(),
          listStudyBenchmarks(), listUntunedBenchmarks(), listMultivariateBenchmarks(),
          listLessonBenchmarks(), listProgramBenchmarks()}) {
        std::ranges::copy_if(group, std::back_inserter(selectedBenchmarks), [&](const Benchmark& benchmark) {
            return matchesPattern(benchmark.name, QRegularExpression::NormalMatch);
        });
    }
    return selectedBenchmarks;
}

QStringList listBenchmarkNames(const std::vector<Benchmark>& benchmarks) {
    QStringList names;
    for (const Benchmark& benchmark : benchmarks) {
        names << benchmark.name;
    }
    return names;
}

QStringList makePeerArguments(const std::vector<Benchmark>& benchmarks) {
    QStringList arguments;
    for (const Benchmark& benchmark : benchmarks) {
        const SpeedTarget& target = benchmark.target;
        QStringList values;
        for (const double value : target.preparePeer ? target.preparePeer() : Values()) {
            values << QString::fromStdString(formatExact(value));
        }
        arguments << (values.isEmpty() ? target.peerBenchmark
                                       : target.peerBenchmark + "=" + values.join(','));
    }
    arguments.removeAll("");
    arguments.removeDuplicates();
    return arguments;
}

/// Returns whether every benchmark ran without an error.
bool runBenchmarks(const std::vector<Benchmark>& benchmarks, const QJsonObject& peers, bool asJson) {
    if (!asJson) {
        const QString heading =
            QString("Milliseconds a tick, at pixel ratio %1").arg(qApp->primaryScreen()->devicePixelRatio());
        std::println("{:50} {:>9} {:>9} {:>9} {}", qPrintable(heading), "median", "99th", "GUI busy",
                     peers.isEmpty() ? "" : " best peer    ratio  floor");
    }
    QJsonObject medians;
    for (const Benchmark& benchmark : benchmarks) {
        try {
            const TickDurations durations = benchmark.run();
            const double median = computeQuantile(durations, 0.5);
            medians[benchmark.name] = std::round(100 * median) / 100;
            if (!asJson) {
                std::println("{:50} {:9.2f} {:9.2f} {:9.2f} {}", qPrintable(benchmark.name), median,
                             computeQuantile(durations, 0.99), getMaxEventMilliseconds(),
                             qUtf8Printable(formatPeerComparison(peers, benchmark.target, durations)));
                std::fflush(stdout);
            }
        } catch (const std::exception& error) {
            std::println(stderr, "{} failed: {}", qPrintable(benchmark.name), error.what());
        }
    }
    if (asJson) {
        std::fputs(QJsonDocument(medians).toJson().constData(), stdout);
    }
    return medians.size() == std::ssize(benchmarks);
}

int runCommandLine() {
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions(
        {{"json", "Print the medians as JSON."},
         {"list", "Name the scenes and run none."},
         {"list-peers",
          "Print the arguments that peers.py needs for the scenes, write their tables, and time none."},
         {"peers", "Compare with this output of peers.py.", "FILE"}});
    parser.addPositionalArgument("SCENE", "Names, in which * stands for anything.", "[SCENE…]");
    parser.process(*qApp);
    if (QApplication::platformName() == "offscreen") {
        std::fputs("The benchmark needs a real display.\n", stderr);
        return 2;
    }
    const QStringList patterns = parser.positionalArguments();
    const std::vector<Benchmark> benchmarks = selectBenchmarks(
        patterns.isEmpty() ? QStringList{"fit", "draws", "ensemble", "large", "tab.*", "study.*"} : patterns);
    if (benchmarks.empty()) {
        std::fputs("No scene has that name.\n", stderr);
        return 2;
    }
    if (parser.isSet("list") || parser.isSet("list-peers")) {
        for (const QString& line :
             parser.isSet("list") ? listBenchmarkNames(benchmarks) : makePeerArguments(benchmarks)) {
            std::puts(qPrintable(line));
        }
        return 0;
    }
    QFile file(parser.value("peers"));
    const QJsonObject peers = parser.isSet("peers") && file.open(QIODevice::ReadOnly)
                                  ? QJsonDocument::fromJson(file.readAll()).object()
                                  : QJsonObject();
    return runBenchmarks(benchmarks, peers, parser.isSet("json")) ? 0 : 1;
}

} // namespace

TickDurations measureTicks(int maxTickCount, const std::function<void(int)>& tick, EarlyStop earlyStop) {
    getMaxEventMilliseconds() = 0;
    TickDurations durations;
    double totalMilliseconds = 0;
    while (std::ssize(durations) < maxTickCount && (totalMilliseconds < earlyStop.minMilliseconds ||
                                                    std::ssize(durations) < earlyStop.minTickCount)) {
        durations.push_back(measureMilliseconds([&] { tick(static_cast<int>(durations.size())); }));
        totalMilliseconds += durations.back();
    }
    return durations;
}

} // namespace basislab::bench

int main(int argc, char** argv) {
    const basislab::bench::TimedApplication application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    try {
        return basislab::bench::runCommandLine();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
