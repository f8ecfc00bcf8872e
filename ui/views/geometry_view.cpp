#include "core/analysis/geometry.h"
#include "core/base/number_text.h"
#include "ui/views/builders.h"
#include "ui/views/pens.h"
#include "ui/views/shapes.h"
#include "ui/views/view_messages.h"
#include "ui/views/weight_names.h"

#include <algorithm>
#include <format>

namespace basislab {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

constexpr Pen targetPen{ColorRole::text, 2.5};
constexpr Pen residualPen{ColorRole::muted, 2.5, DashStyle::dashed};
constexpr Pen columnPen{ColorRole::muted, 1.5};
constexpr Pen gridPen{ColorRole::ml, 1, DashStyle::solid, 0.15};

/// Draws 3D shapes on a plot without axes, in units of the length of t.
class ProjectionPlotter {
public:
    ProjectionPlotter(Plot& plot, const Eigen::Matrix<double, 2, 3>& viewMatrix)
        : plot_(plot), viewMatrix_(viewMatrix) {}

    void addLine(const std::string& name, const std::vector<Vector3d>& points, Pen pen) const {
        plot_.add(name, projectPoints(points, pen));
    }

    /// Fills the polygon `corners`, which lies in the column space of Φ.
    void addFace(const std::string& name, const std::vector<Vector3d>& corners) const {
        plot_.add(name, projectPoints(corners, pens::ml).makeFill(0.1));
    }

    void addArrow(const std::string& name, const Vector3d& tip, Pen pen) const {
        const Vector2d end = viewMatrix_ * tip;
        const Vector2d headOffset = -end.normalized() * std::min(0.025 * pen.width, end.norm());
        const Vector2d headNormal = 0.4 * Vector2d(-headOffset.y(), headOffset.x());
        plot_.add(name,
                  Lines{{0, end.x() + headOffset.x() / 2}, Vector2d(0, end.y() + headOffset.y() / 2), pen});
        const Vector2d left = end + headOffset + headNormal;
        const Vector2d right = end + headOffset - headNormal;
        plot_.add(name,
                  Area{{end.x(), left.x(), right.x()}, {end.y(), left.y(), right.y()}, pen.colorRole, 1});
    }

    /// Adds the label `text` at `tip`, offset away from the origin.
    void addLabel(const Vector3d& tip, const std::string& text, ColorRole colorRole) const {
        const Vector2d end = viewMatrix_ * tip;
        const auto getSide = [&](double component) {
            return static_cast<int>(std::round(component / (end.norm() + 1e-12)));
        };
        plot_.add("label", Label{end.x(), end.y(), text, colorRole, getSide(end.x()), getSide(end.y())});
    }

    /// Draws `target`, `fit`, and the residual orthogonal to `fit`.
    void addTriangle(const Vector3d& target, const Vector3d& fit) const {
        const Vector3d residual = target - fit;
        const double cornerSize = std::min({0.07, 0.6 * fit.norm(), 0.6 * residual.norm()});
        const Vector3d fitOffset = -cornerSize * fit.normalized();
        const Vector3d residualOffset = cornerSize * residual.normalized();
        addLine("right angle", {fit + fitOffset, fit + fitOffset + residualOffset, fit + residualOffset},
                columnPen);
        addLine("residual", {fit, target}, residualPen);
        addArrow("fit", fit, pens::ml);
        addArrow("t", target, targetPen);
    }

private:
    Lines projectPoints(const std::vector<Vector3d>& points, Pen pen) const {
        Outline outline;
        for (const Vector3d& point : points) {
            outline.addPoint(viewMatrix_.row(0).dot(point), viewMatrix_.row(1).dot(point));
        }
        return makeLines(outline, pen);
    }

    Plot& plot_;
    Eigen::Matrix<double, 2, 3> viewMatrix_;
};

void drawProjection3d(Figure& figure, const Scene& scene, const Projection3d& projection) {
    const ProjectionPlotter plotter(figure.addPlot({.range = {-1.25, 1.25}}, {.range = {-0.8, 1.05}}),
                                    makeViewMatrix(scene.display.azimuth, scene.display.elevation));
    plotter.addFace("plane", {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
    for (const double coordinate : makeLinearGrid({-1, 1}, 7)) {
        plotter.addLine("grid", {{coordinate, -1, 0}, {coordinate, 1, 0}}, gridPen);
        plotter.addLine("grid", {{-1, coordinate, 0}, {1, coordinate, 0}}, gridPen);
    }
    for (int n = 0; n < 3; ++n) {
        plotter.addLine("axis", {Vector3d::Zero(), projection.axes.col(n)},
                        {ColorRole::muted, 1, DashStyle::dotted});
        plotter.addLabel(projection.axes.col(n), appendSubscript("t", n + 1), ColorRole::muted);
    }
    // Only the directions of Φ's columns determine the span, so draw them at a fixed length.
    for (int j = 0; j < 2; ++j) {
        const Vector3d tip = 0.7 * projection.columns.col(j).stableNormalized();
        plotter.addArrow("column", tip, columnPen);
        plotter.addLabel(tip, WeightNames(scene).formatLabel(j, "φ"), ColorRole::muted);
    }
    const double length = projection.target.stableNorm();
    plotter.addTriangle(projection.target / length, projection.fit / length);
    plotter.addLabel(projection.target / length, "t", ColorRole::text);
    figure.legend.push_back({"Column space of Φ", pens::makeFillPen(ColorRole::ml, 0.15), Swatch::patch});
    figure.interaction.hint = "Drag to rotate";
    figure.interaction.beginDrag = [](const Scene& initialScene, const PointerState& start) -> DragCallback {
        return [initialScene, start](const PointerState& pointer) {
            Scene rotatedScene = initialScene;
            rotatedScene.display.azimuth =
                std::remainder(std::round(initialScene.display.azimuth + 90 * (pointer.x - start.x)), 360);
            rotatedScene.display.elevation = std::clamp(
                std::round(initialScene.display.elevation - 60 * (pointer.y - start.y)), -90.0, 90.0);
            return rotatedScene;
        };
    };
}

void drawProjection2d(Figure& figure, const Projection& projection, bool hasFullRowRank) {
    const Vector3d target =
        Vector3d(projection.fitLength, 0, projection.residualLength) / projection.computeTargetLength();
    const ProjectionPlotter plotter(
        figure.addPlot({.range = {-0.12, 1.12}}, {.range = {-0.15, target.z() + 0.1}}), makeViewMatrix(0, 0));
    Plot& plot = figure.plots.back();
    if (hasFullRowRank) {
        plotter.addFace("all of space", {{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}});
        plot.add("label", Label{0.5, 0.02, "t = fit", targetPen.colorRole, 0, 1, true});
    } else {
        plotter.addLine("span", {{-0.1, 0, 0}, {1.1, 0, 0}}, {ColorRole::ml, 10, DashStyle::solid, 0.13});
    }
    plotter.addTriangle(target, {target.x(), 0, 0});
    plot.add("label", Label{0.5, -0.02,
                            hasFullRowRank ? "the column space of Φ is the whole space" : "column space of Φ",
                            ColorRole::muted, 0, -1});
    if (projection.residualLength > 0) {
        plot.add("label", Label{target.x() / 2, target.z() / 2, "t", targetPen.colorRole, -1, 1, true});
        plot.add("label", Label{target.x(), target.z() / 2, "residual", residualPen.colorRole, 1, 0, true});
        plot.add("label", Label{0.7 * target.x(), 0, "fit", ColorRole::ml, 0, 1, true});
    } else {
        figure.note =
            "The fit interpolates the points, so the residual is zero. Add points, or lower the order.";
    }

    figure.interaction.hint = "Use three points and order 1 for a 3D drawing";
}

} // namespace

Figure makeGeometryFigure(const ViewRequest& request) {
    const LinearModel model = getLinearModel(request.scene, request.cache);
    if (!model.hasPoints()) {
        return Figure::fromMessage("There are no data points, so there is no vector t to project.");
    }
    if (!model.mlFit->hasCurves()) {
        return makeMissingFitFigure(getFitMethod("ml"), model.mlFit->diagnostics, request.scene);
    }
    const Projection projection =
        *request.cache.getOrCompute(model.mlFit, [&] { return computeProjection(model); });
    if (projection.computeTargetLength() == 0) {
        return Figure::fromMessage("Every t is zero, and so are the fit and the residual.");
    }
    Figure figure{.legend = {{"‖t‖ = " + formatRounded(projection.computeTargetLength()), targetPen},
                             {"‖fit‖ = " + formatRounded(projection.fitLength), pens::ml},
                             {"‖residual‖ = " + formatRounded(projection.residualLength), residualPen}}};
    if (projection.coordinates3d) {
        drawProjection3d(figure, request.scene, *projection.coordinates3d);
    } else {
        drawProjection2d(figure, projection, model.problem->rank == model.points->size());
    }
    figure.plots.back().areAxesHidden = figure.plots.back().isSquare = true;
    figure.description =
        std::format("The vector t, of length {}, is the sum of its orthogonal projection, the fit, of length "
                    "{}, and a residual of length {}.",
                    formatRounded(projection.computeTargetLength()), formatRounded(projection.fitLength),
                    formatRounded(projection.residualLength));
    figure.getColumns = [model] {
        const Eigen::VectorXd predictions = model.mlFit->evaluate(model.points->getInputs());
        return std::vector<Column>{{"t", model.points->t},
                                   {"fit", toValues(predictions)},
                                   {"residual", toValues(asVector(model.points->t) - predictions)}};
    };
    return figure;
}

} // namespace basislab
