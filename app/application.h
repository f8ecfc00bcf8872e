#pragma once

#include "ui/platform/windowing.h"

#include <QApplication>

#include <memory>

namespace basislab {

using platform::DisplayRequirement;

/// Creates the QApplication. Throws InputError if `requirement` requires a display and none is set. If the
/// display is set but unreachable, exits with a one-line message, where Qt would abort.
std::unique_ptr<QApplication> startApplication(DisplayRequirement requirement);

} // namespace basislab
