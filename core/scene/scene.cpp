#include "core/scene/scene.h"

#include "core/base/input_error.h"
#include "core/methods/distance_space.h"
#include "core/scene/feature_validation.h"
#include "core/scene/input_selection.h"
#include "core/scene/sampling.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace basislab {

void Display::setManualWeight(int j, double value) {
    Values weights = *manualWeights;
    weights.resize(std::max<std::size_t>(weights.size(), j + 1));
    weights[j] = value;
    manualWeights = std::move(weights);
}

void Display::startManualFit() {
    manualWeights = Values{0};
    showMl = showMap = showBand = showWideBand = showVarianceComponents = showMlBand = showPosteriorSamples =
        false;
}

void Scene::importTable(Dataset points) {
    const bool hadSeveralInputs = data.hasSeveralInputs();
    data.importPoints(std::move(points));
    adaptFitLayout(*this, hadSeveralInputs);
    display.resetZoom();
    model.width = model.lengthScale = model.amplitude = std::nullopt;
    model.lockBeta = false;
    model.generalPrior = {};
    display.pinnedCurves = {};
    validation.holdOutRange.reset();
    display.predictionX.reset();
    comparison.comparedModels = {};
    comparison.selectedModelIndex = 0;
    display.manualWeights = {};
    model.initialWeights = {};
    model.period.reset();
    if (model.bandwidth != 0.0) {
        model.bandwidth.reset();
    }
    model.featureSettings.terms.clear();
    validation.trainingRowCount.reset();
    display.sliceInputIndex = 0;
    display.surfaceInputIndex = 1;
    display.fixedInputValues = {};
}

Model Scene::getStoredModel() const {
    Model storedModel = model;
    if (tuning_) {
        storedModel.alpha = tuning_->storedAlpha;
        storedModel.beta = tuning_->storedBeta;
    }
    return storedModel;
}

void Scene::setModel(const Model& newModel) {
    model = newModel;
    tuning_.reset();
}

void Scene::applyTunedValues(const TunedValues& values) {
    clearTunedValues();
    tuning_ = {.values = values, .storedAlpha = model.alpha, .storedBeta = model.beta};
    model.alpha = values.alpha;
    model.beta = values.beta;
}

void Scene::stopFollowingEvidence() {
    if (tuning_) {
        model.beta = tuning_->values.sharedBeta;
        model.lengthScale = model.lengthScale ? model.lengthScale : tuning_->values.lengthScale;
        model.amplitude = model.amplitude ? model.amplitude : tuning_->values.amplitude;
    }
    model.followEvidence = false;
    tuning_.reset();
}

double Scene::getLengthScale() const {
    return resolveLength(getKernelExtent(model.kernel, {data.getInputs(), model.standardize}),
                         !model.lengthScale && tuning_ ? tuning_->values.lengthScale : model.lengthScale);
}

double Scene::getAmplitude() const {
    return (!model.amplitude && tuning_ ? tuning_->values.amplitude : model.amplitude)
        .value_or(defaultAmplitude);
}

void Scene::removeTruth() {
    const auto hasTarget = [](const ManualPoint& point) { return point.t.has_value(); };
    if (data.generatedCount > 0 || !std::ranges::all_of(*data.manualPoints, hasTarget)) {
        Dataset table = *data.table;
        table.training = generateAllPoints(data);
        table.inputs.resize(table.training.inputCount, {.domain = data.domain});
        const std::optional<int> savedLimit = data.timelineLimit;
        data.clearPoints();
        data.table = std::move(table);
        data.timelineLimit = savedLimit;
    }
    data.truth.clear();
    applyLocks();
}

void Scene::applyLocks() {
    const auto applyLock = [this](Model& target) {
        target.lockBeta = target.lockBeta && data.hasTruth();
        target.beta = target.lockBeta ? std::pow(std::max(data.noise, 1e-6), -2) : target.beta;
    };
    applyLock(model);
    if (std::ranges::any_of(*comparison.comparedModels, &Model::lockBeta)) {
        std::vector<Model> models = *comparison.comparedModels;
        std::ranges::for_each(models, applyLock);
        comparison.comparedModels = std::move(models);
    }
}

std::pair<int, int> Scene::getWeightPair() const {
    const int lastIndex = getWeightCount() - 1;
    const int firstIndex = std::min(display.xWeightIndex, lastIndex);
    const int secondIndex = std::min(display.yWeightIndex, lastIndex);
    if (firstIndex != secondIndex || lastIndex == 0) {
        return {firstIndex, secondIndex};
    }
    return firstIndex == lastIndex ? std::pair(firstIndex - 1, firstIndex)
                                   : std::pair(firstIndex, firstIndex + 1);
}

void validateScene(const Scene& scene) {
    const Data& data = scene.data;
    if (const std::vector<InputColumn>& inputs = data.table->inputs;
        data.hasTruth() && (inputs.size() > 1 || inputs.front().isCategorical())) {
        throw InputError(
            std::format("A true function needs a table with one numeric input, but {}. Set truth to none.",
                        inputs.size() > 1 ? std::format("this table has {} inputs", inputs.size())
                                          : std::format("the input “{}” is text", getInputName(inputs, 0))));
    }
    Values sampledX;
    for (const ManualPoint& point : *data.manualPoints) {
        if (std::max(std::abs(point.x), std::abs(point.t.value_or(0))) > maxAbsValue) {
            throw InputError(std::format("The point ({}, {}) is beyond the limit of ±1e100.", point.x,
                                         point.t.value_or(0)));
        }
        if (!point.t) {
            sampledX.append_range(getPointInputs(data, point));
        }
    }
    if (data.hasTruth()) {
        makeNoiselessPoints(data, data.isUnivariate()
                                      ? makeLinearGrid(data.domain, 201)
                                      : drawInputs(data, 201, {data.seed, RandomStream::testX}));
        makeNoiselessPoints(data, sampledX);
    } else if (data.generatedCount > 0 || !sampledX.empty()) {
        throw InputError(
            "Points cannot be sampled without a true function. Set truth to a formula, or clear the points.");
    }
    validateFeatures(scene);
}

} // namespace basislab
