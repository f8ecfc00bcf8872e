#include "core/analysis/weight_space.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <format>

namespace basislab {
namespace {

std::string formatEstimate(const Gaussian& gaussian, int k) {
    return std::format("{} ± {}", formatRounded(gaussian.mean(k), 2),
                       formatRounded(gaussian.getStdDev(k), 2));
}

Readout makeTimelineReadout(const Data& data) {
    Readout readout{.caption = "Points seen",
                    .value = std::format("{} of {}", formatCount(data.getActivePointCount()),
                                         formatCount(data.getPointCount()))};
    if (data.getActivePointCount() < data.getPointCount()) {
        readout.action = {"Next", [](const Scene& currentScene) {
                              return withParameter(currentScene, "seen",
                                                   currentScene.data.getActivePointCount() + 1.0);
                          }};
    } else if (data.getPointCount() > 0) {
        readout.action = makeSetParameterAction("Restart", "seen", 0.0);
    }
    return readout;
}

std::string describePosteriorUpdate(const Scene& scene) {
    if (scene.data.getActivePointCount() == 0) {
        return "Before any data point is observed, the posterior equals the prior.";
    }
    if (scene.getWeightCount() > 2) {
        return std::format(
            "These are 2 of the {} weights. Press Example for a straight line, which has only two weights.",
            formatCount(scene.getWeightCount()));
    }
    return scene.display.showLastPointLikelihood
               ? "The likelihood of a point is high for curves that pass near it. This posterior is the "
                 "prior for the next point."
               : "The posterior is proportional to the product of the prior and the likelihood.";
}

} // namespace

Figure makeWeightEstimatesFigure(const ViewRequest& request) {
    const Scene& scene = request.scene;
    const WeightSpace weightSpace = computeWeightSpace(scene, request.cache);
    if (!weightSpace.diagnostics.empty()) {
        return makeMissingFitFigure(getFitMethod("map"), weightSpace.diagnostics, scene);
    }
    std::vector<Readout> readouts{makeTimelineReadout(scene.data)};
    std::vector<Column> columns{{"weight"}, {"mean"}, {"deviation"}};
    for (int k = 0; k < std::min(scene.getWeightCount(), 2); ++k) {
        const int j = k == 0 ? scene.getWeightPair().first : scene.getWeightPair().second;
        const std::string truthText =
            weightSpace.trueWeights
                ? std::format(" True value: {}.", formatRounded((*weightSpace.trueWeights)(k), 2))
                : "";
        readouts.push_back(
            {.caption = formatWeightName(scene, j) + ": posterior mean ± sd",
             .value = formatEstimate(weightSpace.posterior, k),
             .detailText = std::format(
                 "Prior: {}.{}", weightSpace.isPriorFlat(k) ? "flat" : formatEstimate(weightSpace.prior, k),
                 truthText),
             .colorRole = ColorRole::map});
        columns[0].values.push_back(WeightNames(scene).getSubscript(j));
        columns[1].values.push_back(weightSpace.posterior.mean(k));
        columns[2].values.push_back(weightSpace.posterior.getStdDev(k));
    }
    Figure figure =
        makeReadoutFigure(std::move(readouts), describePosteriorUpdate(scene), std::move(columns));
    figure.noteRole = TextRole::prompt;
    return figure;
}

} // namespace basislab
