#pragma once

// Ridge regression on a bidiagonal B, with diagonal aₖ and superdiagonal bₖ:
//
//     minimize  Σ (aₖzₖ + bₖzₖ₊₁ − cₖ)² + λ Σ zₖ².
//
// The unknowns are eliminated in order. The rows before k reduce to a penalty μ(zₖ − τ)², which is initially
// λzₖ². One pass gives the minimizer, the minimum and det(BᵀB + λ), in time linear in the order. The pivots
// are sums of positive terms, so there is no cancellation, but they must stay within the range of a double.

#include "core/base/samples.h"
#include "core/numerics/scalars.h"

namespace basislab {

/// The ranges of ‖B‖ and λ for which the pivots are representable.
constexpr Interval ridgeNormRange{1e-50, 1e50};
constexpr Interval ridgeLambdaRange{1e-180, 1e180};

template <class T>
class RidgeRecurrence {
public:
    /// The optimal zₖ is offset − coupling·zₖ₊₁.
    struct Step {
        T offset;
        T coupling;
        double pivot;        ///< The product over all steps is det(BᵀB + λ).
        double penalizedRss; ///< The sum over all steps is the minimum.
    };

    explicit RidgeRecurrence(double lambda) : lambda_(lambda), mu_(lambda) {}

    /// Processes the next row. If B has fewer rows than columns, the caller pads it with rows of zeros.
    Step eliminate(const T& a, const T& b, const T& c) {
        const T pivot = a * a + mu_;
        const T inversePivot = 1.0 / pivot;
        const T offset = (a * c + muTau_) * inversePivot;
        // At the optimal zₖ, the row and the penalty reduce to weight·(b·zₖ₊₁ − r)², where r = c − aτ.
        const T weight = mu_ * inversePivot;
        const T weightedR = weight * c - a * inversePivot * muTau_;
        mu_ = lambda_ + weight * b * b;
        muTau_ = b * weightedR;
        const double r = toDouble(weightedR) / toDouble(weight);
        return {offset, a * b * inversePivot, toDouble(pivot),
                toDouble(weightedR) * r * (lambda_ / toDouble(mu_))};
    }

private:
    double lambda_;
    T mu_;
    T muTau_{0.0};
};

} // namespace basislab
