#pragma once

// The display settings that depend on the inputs: which of them are plotted, and the views of the Fit tab.

#include "core/scene/scene.h"

namespace basislab {

/// getSliceInputIndex and getSurfaceInputIndex return the indices from `display`, limited to the
/// existing inputs. The two indices differ if there are several inputs.
int getSliceInputIndex(const Data& data, const Display& display);
int getSurfaceInputIndex(const Data& data, const Display& display);

/// Sets `sliceInputIndex` to `inputIndex`. If the index changes, resets the zoom and `predictionX`, which are
/// in the units of the previous input.
void selectSliceInput(Display& display, int inputIndex);
void setFixedInputValue(Display& display, int inputIndex, double value);

/// Returns the index of the input with the one-based number or the name `text`. Throws an InputError if there
/// is none.
int parseInputReference(const Data& data, const std::string& text);

/// parseFixedInputValues and formatFixedInputValues convert `Display::fixedInputValues` from and to text such
/// as "weight=3000;origin=USA".
void parseFixedInputValues(Scene& scene, const std::string& text);
std::string formatFixedInputValues(const Scene& scene);

/// Returns whether `display` has the views of the Fit tab, for one input or for several.
bool hasFitLayout(const Display& display);
void applyFitLayout(Scene& scene);
/// Applies the Fit tab's layout for the current input count, if the scene has a Fit layout and
/// scene.data.hasSeveralInputs() differs from `hadSeveralInputs`.
void adaptFitLayout(Scene& scene, bool hadSeveralInputs);

} // namespace basislab
