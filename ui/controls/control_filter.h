#pragma once

#include "ui/views/view.h"

#include <set>

namespace basislab {

using ControlKeys = std::set<std::string, std::less<>>;

/// Selects the sidebar's controls: only those that affect a visible view.
struct ControlFilter {
    std::vector<const View*> views;
    /// If set, restricts the controls to these keys, such as a lesson step's `controlKeys`.
    std::optional<ControlKeys> allowedKeys;
    bool isPresenting = false;

    /// Whether the parameter or command `key` is in `allowedKeys` or, if that is unset, in a view's
    /// `controlKeys`.
    bool isRequested(const std::string& key) const;
    /// Whether a view requests the "fit" control and `allowedKeys` is unset. The selected fit method then
    /// determines which fit settings are visible.
    bool hasFitSelector() const { return !allowedKeys && isRequested("fit"); }
    bool isVisible(const Parameter& parameter, const Scene& scene, bool isExpanded) const;

private:
    /// Like isVisible(), but assumes that `parameter` is applicable to `scene`.
    bool isRelevant(const Parameter& parameter, const Scene& scene, bool isExpanded) const;
    /// Like isRelevant(), but assumes that `parameter` is not requested and that a view depends on it.
    bool isOffered(const Parameter& parameter, const Scene& scene, bool isExpanded) const;
};

} // namespace basislab
