#pragma once

// Time slicing lets a slow analysis return partial results and resume later.

#include "core/base/cache.h"

#include <atomic>
#include <vector>

namespace basislab {

struct TimeSlice {
    std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
    std::atomic<bool> hasRemainingWork = false; ///< True if results remain for the next slice.
};

/// A sequence of results that is computed over any number of time slices.
template <class Result>
class IncrementalResults {
public:
    explicit IncrementalResults(int resultCount) : entries_(resultCount) {}

    /// Returns the results, with Result() for each one not yet computed. Each call computes at least one
    /// missing result, or all if `slice` is null.
    template <class Compute>
    std::vector<Result> computeResults(const Compute& compute, TimeSlice* slice) const {
        std::vector<Result> results(entries_.size());
        std::atomic<bool> hasStarted = false;
        parallelFor(static_cast<int>(entries_.size()), [&](int i) {
            Entry& entry = entries_[i];
            if (!entry.isDone && slice && hasStarted.exchange(true) &&
                std::chrono::steady_clock::now() > slice->deadline) {
                slice->hasRemainingWork = true;
                return;
            }
            results[i] = *entry.cache.getOrCompute(0, [&] { return compute(i); });
            entry.isDone = true;
        });
        return results;
    }

private:
    struct Entry {
        Cache cache; ///< Ensures that concurrent views compute the result only once.
        std::atomic<bool> isDone = false;
    };

    mutable std::vector<Entry> entries_;
};

} // namespace basislab
