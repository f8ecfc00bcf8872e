#pragma once

#include "core/base/progress.h"

#include <optional>
#include <vector>

namespace basislab {

/// Returns function(0) … function(taskCount − 1), computed in parallel.
template <class Function>
auto parallelMap(int taskCount, const Function& function) {
    std::vector<std::optional<decltype(function(0))>> optionalResults(taskCount);
    const auto computeResult = [&](int i) { optionalResults[i].emplace(function(i)); };
    // Nested parallelFor loops run on one thread, so a single task is called directly.
    taskCount == 1 ? computeResult(0) : parallelFor(taskCount, computeResult);
    std::vector<decltype(function(0))> results;
    results.reserve(taskCount);
    for (auto& result : optionalResults) {
        results.push_back(std::move(*result));
    }
    return results;
}

} // namespace basislab
