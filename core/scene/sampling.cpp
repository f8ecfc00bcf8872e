#include "core/scene/sampling.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/features/formula.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {
namespace {

/// Returns h(x) + σε, with ε drawn in order from `random`.
Samples sampleTruth(const Data& data, Values x, Random random) {
    Samples points = makeNoiselessPoints(data, std::move(x));
    for (double& value : points.t) {
        value += data.noise * random.drawNormal();
    }
    return points;
}

} // namespace

Values evaluateTruth(const Data& data, InputRows x) {
    if (x.empty()) {
        return {};
    }
    Values values = evaluateFormula(data.truth, x);
    for (std::size_t n = 0; n < values.size(); ++n) {
        if (!(std::abs(values[n]) <= maxAbsValue)) {
            throw InputError(std::format(
                "The formula “{}” has no value within ±1e100 at x = {}. Change the formula or the domain.",
                data.truth, formatRounded(x.values()[n * x.inputCount()], 6)));
        }
    }
    return values;
}

Samples makeNoiselessPoints(const Data& data, Values x) {
    Samples points{.x = std::move(x), .inputCount = data.getInputCount()};
    points.t = data.hasTruth() ? evaluateTruth(data, points.getInputs()) : Values(points.size());
    return points;
}

Values sampleUniformX(Interval domain, int pointCount, Random random) {
    Values x(pointCount);
    std::ranges::generate(x, [&] { return domain.interpolate(random.drawUniform()); });
    return x;
}

Values drawInputs(const Data& data, int pointCount, Random random) {
    return sampleUniformX(data.domain, pointCount * data.getInputCount(), random);
}

Values getPointInputs(const Data& data, const ManualPoint& point) {
    Values inputs = point.otherInputs;
    inputs.insert(inputs.begin(), point.x);
    inputs.resize(data.getInputCount(), data.domain.interpolate(0.5));
    return inputs;
}

double computeTarget(const Data& data, const ManualPoint& point) {
    return point.t ? *point.t
                   : sampleTruth(data, getPointInputs(data, point),
                                 {data.seed, RandomStream::manualNoise, point.noiseIndex})
                         .t[0];
}

Samples generateAllPoints(const Data& data) {
    const Samples generatedPoints =
        sampleTruth(data,
                    data.spacing == Spacing::even && data.getInputCount() == 1
                        ? makeLinearGrid(data.domain, data.generatedCount)
                        : drawInputs(data, data.generatedCount, {data.seed, RandomStream::x}),
                    {data.seed, RandomStream::noise});
    Samples points{.inputCount = generatedPoints.inputCount};
    points.x.reserve(static_cast<std::size_t>(data.getPointCount()) * points.inputCount);
    points.t.reserve(data.getPointCount());
    int sourceIndex = 0;
    auto nextRemoved = data.removedIndices->begin();
    for (const Samples* source : {&data.table->training, &generatedPoints}) {
        for (int n = 0; n < source->size(); ++n, ++sourceIndex) {
            if (nextRemoved != data.removedIndices->end() && *nextRemoved == sourceIndex) {
                ++nextRemoved;
            } else {
                points.addFrom(*source, n);
            }
        }
    }
    for (const ManualPoint& point : *data.manualPoints) {
        points.x.append_range(getPointInputs(data, point));
        points.t.push_back(computeTarget(data, point));
    }
    return points;
}

Samples generateTestPoints(const Data& data) {
    return sampleTruth(data, drawInputs(data, testPointCount, {data.seed, RandomStream::testX}),
                       {data.seed, RandomStream::testNoise});
}

} // namespace basislab
