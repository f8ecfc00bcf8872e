#include "ui/figure/figure.h"

#include "core/scene/parameter.h"
#include "core/solvers/weights.h"

#include <cmath>

namespace basislab {

CurveLabel Lines::makeLabel(std::string text, double xFraction) const {
    return {x, toValues(y.col(0)), std::move(text), pen.colorRole, xFraction};
}

Area Lines::makeFill(double opacity) const {
    return {x, toValues(y.col(0)), pen.colorRole, opacity};
}

void Plot::labelLastCurve(std::string text, double xFraction) {
    add(marks.back().name, std::get<Lines>(marks.back().shape).makeLabel(std::move(text), xFraction));
}

double PointerState::computePixelDistance(double xValue, double yValue) const {
    return std::hypot(frame.toPixelX(xValue) - frame.toPixelX(x), frame.toPixelY(yValue) - frame.toPixelY(y));
}

void Interaction::setOnPress(const std::function<Scene(const Scene&, const PointerState&)>& applyPress) {
    handleClick = [applyPress](const Scene& scene, const PointerState& pointer) {
        return pointer.isRemoving ? std::nullopt : std::optional(applyPress(scene, pointer));
    };
    beginDrag = [applyPress](const Scene& scene, const PointerState&) -> DragCallback {
        return [applyPress, scene](const PointerState& pointer) { return applyPress(scene, pointer); };
    };
}

Figure Figure::fromMessage(const std::string& text) {
    return {.note = text, .description = text};
}

bool Figure::addLayerToggle(const Scene& scene, std::string_view key, Pen pen, Swatch swatch) {
    const Parameter& parameter = getParameter(key);
    if (!parameter.isApplicable(scene)) {
        return false;
    }
    legend.push_back(
        {parameter.label, pen, swatch, parameter.key, std::get<bool>(parameter.getValue(scene))});
    return legend.back().isOn;
}

void Figure::setColumns(std::vector<Column> columns) {
    getColumns = [columns = std::move(columns)] { return columns; };
}

} // namespace basislab
