#include "ui/lessons/glossary_widgets.h"

#include "ui/controls/dialogs.h"
#include "ui/lessons/widget_factories.h"
#include "ui/panels/main_window_base.h"
#include "ui/session/course.h"
#include "ui/session/glossary.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QPushButton>
#include <QTextBrowser>
#include <QTimer>
#include <QToolTip>

namespace basislab {
namespace {

QString formatEntryHtml(const GlossaryEntry& entry, const QColor& linkColor) {
    QString html = "<p>" + formatDefinitionHtml(entry);
    for (const Lesson& lesson : getBuiltInLessons()) {
        if (const QString title = QString::fromStdString(lesson.title); entry.isExplainedIn(title)) {
            html += QString(" <a href='%1' style='color: %2'>Lesson: %3</a>")
                        .arg(QString::fromStdString(lesson.id), linkColor.name(), title.toHtmlEscaped());
        }
    }
    return html + "</p>";
}

/// Shows the definition of the term at `position` in `label`. Returns false if there is no term.
bool showDefinition(RichTextLabel& label, QPoint position) {
    const std::optional<BoldText> boldText = label.findBoldTextAt(position);
    const GlossaryEntry* entry = boldText ? findGlossaryEntry(boldText->text) : nullptr;
    if (!entry) {
        return false;
    }
    // Deferred, because QToolTip hides itself on the mouse release that is being delivered.
    QTimer::singleShot(0, &label, [&label, entry, position, rect = boldText->rect.toAlignedRect()] {
        constexpr int timeoutMilliseconds = 60'000;
        QToolTip::showText(label.mapToGlobal(position), "<p>" + formatDefinitionHtml(*entry) + "</p>", &label,
                           rect, timeoutMilliseconds);
    });
    return true;
}

class TermTooltipFilter : public QObject {
public:
    explicit TermTooltipFilter(QWidget& window) : QObject(&window), window_(window) {}

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const bool isHover = event->type() == QEvent::ToolTip;
        const bool isClick =
            event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease;
        auto* label = isHover || isClick ? qobject_cast<RichTextLabel*>(watched) : nullptr;
        if (label == nullptr || label->window() != &window_) {
            return false;
        }
        if (isHover) {
            return showDefinition(*label, static_cast<QHelpEvent*>(event)->pos());
        }
        return showDefinition(*label, static_cast<QMouseEvent*>(event)->position().toPoint());
    }

private:
    QWidget& window_;
};

} // namespace

void openGlossary(MainWindowBase& window, Course& course) {
    const Theme& theme = window.appearance().theme();
    auto* dialog = new QDialog(&window);
    dialog->setWindowTitle("Glossary");
    QLineEdit* searchField = makeSearchField("Search the glossary");
    auto* browser = new QTextBrowser;
    browser->setAccessibleName("Definitions");
    browser->setOpenLinks(false);
    browser->document()->setDocumentMargin(theme.toPixels(12));
    QDialogButtonBox* buttons = makeButtonBox(*dialog, QDialogButtonBox::Close);
    // Enter in the search field must not close the dialog.
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(searchField);
    layout->addWidget(browser, 1);
    layout->addWidget(buttons);

    const auto showMatches = [browser, linkColor = theme.getColor(ColorRole::map)](const QString& query) {
        QString html;
        for (const GlossaryEntry& entry : searchGlossary(query)) {
            html += formatEntryHtml(entry, linkColor);
        }
        browser->setHtml(html.isEmpty() ? "No entry of the glossary contains these words." : html);
    };
    QObject::connect(searchField, &QLineEdit::textChanged, browser, showMatches);
    QObject::connect(browser, &QTextBrowser::anchorClicked, dialog, [dialog, &course](const QUrl& link) {
        dialog->accept();
        course.startLesson(LessonPlayback(loadBuiltInLesson(link.toString()), 0));
    });
    showMatches({});
    searchField->setFocus();
    dialog->resize(QSize(theme.toPixels(640), theme.toPixels(620)).boundedTo(window.size() * 0.94));
    openDialog(dialog, [](bool) {});
}

void installTermTooltips(QWidget& window) {
    qApp->installEventFilter(new TermTooltipFilter(window));
}

} // namespace basislab
