#include "core/methods/fit_result.h"

#include "core/base/progress.h"
#include "core/base/random.h"

namespace basislab {

FitResult FitResult::concatenate(std::vector<FitResult> parts) {
    FitResult result{.diagnostics = parts.front().diagnostics};
    std::vector<Weights> allWeights;
    for (FitResult& part : parts) {
        if (!part.hasCurves()) {
            return part;
        }
        if (part.weights) {
            allWeights.push_back(std::move(*part.weights));
        }
        result.curves.append_range(part.curves);
    }
    if (!allWeights.empty()) {
        result.weights = Weights::concatenate(allWeights);
    }
    return result;
}

double FitResult::computeWeightNorm() const {
    return weights ? weights->getValues().col(0).stableNorm() : NAN;
}

FitResult FitResult::sliceCurves(int firstIndex, int sliceLength) const {
    if (!weights) {
        return {.curves = {curves.begin() + firstIndex, curves.begin() + firstIndex + sliceLength}};
    }
    Weights slice{weights->featureMap, weights->getScaling(firstIndex),
                  weights->solverValues.sliceColumns(firstIndex, sliceLength), weights->typicalSize};
    if (const std::span scalings = weights->curveScalings; !scalings.empty()) {
        slice.curveScalings.assign_range(scalings.subspan(firstIndex, sliceLength));
    }
    return {std::move(slice)};
}

Eigen::MatrixXd FitResult::evaluate(InputRows x, double tolerance) const {
    if (weights) {
        return weights->evaluate(x, tolerance);
    }
    Eigen::MatrixXd values(x.rowCount(), curves.size());
    parallelFor(curveCount(), [&](int k) { values.col(k) = curves[k](x); });
    return values;
}

Eigen::MatrixXd drawNormals(std::uint32_t seed, int rowCount, int sampleCount) {
    Random random(seed, RandomStream::posteriorSamples);
    // At least `maxOrder` + 1 rows are drawn, so that every order reuses the random numbers of lower orders.
    Eigen::MatrixXd normals(std::max(rowCount, maxOrder + 1), sampleCount);
    std::generate_n(normals.data(), normals.size(), [&] { return random.drawNormal(); });
    return normals.topRows(rowCount);
}

} // namespace basislab
