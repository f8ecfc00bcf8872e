#pragma once

class QAction;

namespace basislab {

class MainWindowBase;

/// Intercepts the keys of a presentation remote before any control or plot receives them: PageUp and PageDown
/// in a lesson, and while presenting also the arrows and the keys that blank the screen.
void installPresenterKeyFilter(MainWindowBase& window, QAction& previousAction, QAction& nextAction);

} // namespace basislab
