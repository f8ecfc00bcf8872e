#pragma once

// The services that runWindow() connects to the web page.

#include <QString>

#include <functional>

class QWidget;

namespace basislab::platform {

/// Positions and activates the program's windows as a desktop window manager would, and keeps Qt's widgets
/// from running nested event loops.
void installWindowManager(QWidget& mainWindow);

/// Registers JavaScript hooks through which the browser tests query widget positions and `hasPendingWork`.
/// The page is a single canvas, which scripts cannot otherwise inspect.
void registerInspectionHooks(const std::function<bool()>& hasPendingWork);

/// Forwards text that the browser composes, with dead keys or an input method, to the focused text field. The
/// JavaScript counterpart is resources/web/text_input.js.
void connectTextInput();

/// Inserts `text` into the focused field. Returns false if no field has the focus, or if `text` has several
/// lines and the field is a single-line field outside a dialog.
bool pasteIntoField(const QString& text);

/// Returns true if an open modal dialog contains typed text, which a reload would discard.
bool hasDialogWithTypedText();

/// Lets resources/web/touch.js scroll the scroll area under a finger.
void connectTouchScrolling();

} // namespace basislab::platform
