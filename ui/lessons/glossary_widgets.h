#pragma once

class QWidget;

namespace basislab {

class Course;
class MainWindowBase;

/// Opens a dialog with the glossary entries that match its search field. Each entry links to the lessons that
/// explain it.
void openGlossary(MainWindowBase& window, Course& course);

/// Shows the glossary's definition of a bold term in any RichTextLabel of `window`, on hover or on a click.
void installTermTooltips(QWidget& window);

} // namespace basislab
