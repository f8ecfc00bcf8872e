#include "ui/views/shapes.h"

#include <algorithm>
#include <cmath>

namespace basislab {

double computeRingSize(int pointCount) {
    return std::clamp(14 * std::pow(20.0 / std::max(pointCount, 1), 0.25), 6.0, 14.0);
}

Eigen::MatrixXd makeBandEdges(const Eigen::VectorXd& center, const Eigen::ArrayXd& halfWidth) {
    Eigen::MatrixXd edges(center.size(), 2);
    edges << center.array() - halfWidth, center.array() + halfWidth;
    return edges;
}

Lines makeResidualLines(const Samples& points, const Eigen::VectorXd& predictions, Pen pen) {
    Lines lines{{}, Eigen::VectorXd::Constant(3 * points.size(), NAN), pen};
    for (int n = 0; n < points.size(); ++n) {
        lines.x.insert(lines.x.end(), 3, points.x[n]);
        lines.y(3 * n) = points.t[n];
        lines.y(3 * n + 1) = predictions(n);
    }
    return lines;
}

void addBandWithGaps(Plot& plot, const std::string& name, const Band& band) {
    Eigen::Index firstIndex = 0;
    for (Eigen::Index end = 0; end <= band.low.size(); ++end) {
        if (end < band.low.size() && !std::isnan(band.low(end)) && !std::isnan(band.high(end))) {
            continue;
        }
        if (const Eigen::Index pointCount = end - firstIndex; pointCount > 1) {
            plot.add(name, Band{{band.x.begin() + firstIndex, band.x.begin() + end},
                                band.low.segment(firstIndex, pointCount),
                                band.high.segment(firstIndex, pointCount),
                                band.colorRole,
                                band.opacity});
        }
        firstIndex = end + 1;
    }
}

Shape makeScatter(const Ref<Samples>& points, ColorRole colorRole, Marker marker) {
    return points->size() > maxRingCount
               ? Shape(PointCloud{points, colorRole})
               : Dots{points->x, points->t, colorRole, marker,
                      (marker == Marker::disc ? 0.7 : 1) * computeRingSize(points->size())};
}

} // namespace basislab
