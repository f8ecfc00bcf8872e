#pragma once

// The name and style of each kind of error, shared by all views.

#include "core/analysis/errors.h"
#include "ui/figure/marks.h"

#include <array>

namespace basislab {

struct ErrorStyle {
    ErrorKind kind;
    const char* name;
    const char* columnName;
    const char* layerKey;
    Pen pen;
    Marker marker;
};

/// Indexed by `ErrorKind`.
inline constexpr std::array<ErrorStyle, 4> errorStyles{{
    {ErrorKind::training,
     "training",
     "train",
     "show-training",
     {ColorRole::training, 2.5, DashStyle::dashed},
     Marker::ring},
    {ErrorKind::test, "test", "test", "show-test", {ColorRole::test, 2.5}, Marker::disc},
    {ErrorKind::validation,
     "validation",
     "cv",
     "show-validation",
     {ColorRole::validation, 2.5},
     Marker::diamond},
    {ErrorKind::leaveOneOut,
     "leave-one-out",
     "loo",
     "show-loo",
     {ColorRole::validation, 2.5, DashStyle::dotted},
     Marker::diamond},
}};

constexpr const ErrorStyle& getErrorStyle(ErrorKind kind) {
    return errorStyles.at(static_cast<std::size_t>(kind));
}

} // namespace basislab
