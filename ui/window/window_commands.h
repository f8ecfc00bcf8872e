#pragma once

namespace basislab {

class MainWindowBase;
class Workspace;

/// Adds the commands of the Edit, Data and Fit menus, and their buttons.
void addSceneCommands(MainWindowBase& window, Workspace& workspace);

/// Adds the View menu's commands: tabs, layers, zoom, themes and presentation mode.
void addViewCommands(MainWindowBase& window);

/// Adds the panel with the current fits' formulas, and the command that toggles it.
void addFormulaPanel(MainWindowBase& window);

/// Adds the Help menu's commands: the manual with the shortcuts, and About.
void addHelpCommands(MainWindowBase& window);

} // namespace basislab
