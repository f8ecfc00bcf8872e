#include "ui/window/window_commands.h"

#include "core/io/file_io.h"
#include "ui/controls/dialogs.h"
#include "ui/panels/main_window_base.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace basislab {
namespace {

/// Returns the Markdown table of shortcuts. The rows for commands are generated from the actions of `window`,
/// so that they match the current key bindings.
QString makeShortcutsPage(const MainWindowBase& window) {
    QString page = "# Shortcuts\n\n| Keys | Action |\n|---|---|\n"
                   "| Tab | Go to the next plot or control |\n"
                   "| Arrows | Move a slider, or a plot's crosshair; with Ctrl, by a pixel |\n"
                   "| N, P | In a plot: go to the next or previous point |\n"
                   "| Shift+arrows | Drag what is under the crosshair |\n"
                   "| Enter | Click there; with Shift, place a point |\n"
                   "| Delete | Remove the point there |\n"
                   "| +, − | Zoom the plot |\n"
                   "| Right, Down, Space | While presenting a lesson: next step |\n"
                   "| Left, Up | While presenting a lesson: previous step |\n"
                   "| 1 to 5 | Select a question's choice A to E |\n"
                   "| B, full stop | While presenting: blank the screen |\n";
    for (const QAction* action : window.actions()) {
        if (!action->shortcut().isEmpty()) {
            page += "| " + action->shortcut().toString(QKeySequence::NativeText) + " | " +
                    action->text().remove('&') + " |\n";
        }
    }
    return page;
}

/// Adds paragraph spacing and table cell padding to `document`, which Qt's Markdown import omits.
void addMarkdownSpacing(QTextDocument& document) {
    document.setDocumentMargin(14);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool isCompact = cursor.currentTable() != nullptr || format.nonBreakableLines() ||
                               format.hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(format.headingLevel() > 1 ? 18 : 0);
        format.setBottomMargin(isCompact ? 0 : 8);
        cursor.setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(Qt::lightGray);
            format.setCellPadding(4);
            format.setBottomMargin(10);
            table->setFormat(format);
        }
    }
}

QDialog* makeManualDialog(MainWindowBase& window) {
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("manual");
    dialog->setWindowTitle("Help");
    auto* tabWidget = new QTabWidget;
    (new QVBoxLayout(dialog))->addWidget(tabWidget);
    const auto addPage = [tabWidget](const QString& fileName, const QString& markdown) {
        auto* browser = new QTextBrowser;
        browser->setObjectName(fileName);
        browser->setOpenLinks(false);
        browser->setMarkdown(markdown);
        addMarkdownSpacing(*browser->document());
        tabWidget->addTab(browser, markdown.section('\n', 0, 0).section(',', 0, 0).mid(2));
        QObject::connect(browser, &QTextBrowser::anchorClicked, tabWidget, [tabWidget](const QUrl& link) {
            tabWidget->setCurrentIndex(
                tabWidget->indexOf(tabWidget->findChild<QTextBrowser*>(link.fileName())));
        });
    };
    for (const QString name :
         {"guide.md", "lessons.md", "practice.md", "authoring.md", "homework.md", "glossary.md", "model.md",
          "terms.md", "bias-variance.md", "penalties-and-evidence.md", "tables.md", "conventions.md",
          "files.md", "mathematics.md", "web.md"}) {
        addPage(name, QString::fromUtf8(readFileBytes(":/docs/" + name)));
        if (tabWidget->count() == 1) {
            addPage({}, makeShortcutsPage(window));
        }
    }
    dialog->resize(QSize(1000, 680).boundedTo(window.size()));
    return dialog;
}

/// Shows the pages of docs/ and the shortcuts in a dialog, which is created on first use.
void showManual(MainWindowBase& window) {
    auto* existingDialog = window.findChild<QDialog*>("manual");
    QDialog* manualDialog = existingDialog ? existingDialog : makeManualDialog(window);
    manualDialog->show();
    manualDialog->activateWindow();
}

} // namespace

void addHelpCommands(MainWindowBase& window) {
    window.addCommand(MenuId::help, "&Manual and shortcuts", QKeySequence("F1"),
                      [&window] { showManual(window); });
    window.addCommand(MenuId::help, "&About BasisLab", {}, [&window] {
        const QString version = QApplication::applicationVersion();
        showQuestion(
            window,
            "BasisLab " + version +
                "\n\nFree software under the GNU GPL, version 3 or later, with no warranty.\nBuilt on Qt, "
                "QCustomPlot, Eigen, Boost, QD, Highway, muParser, libcsv, libzip, fast_float and "
                "giflib.\n\n" +
                QString::fromUtf8(readFileBytes(":/source_notice.txt"))
                    .replace("@VERSION@", version)
                    .simplified(),
            {MessageButton{QMessageBox::Ok}}, QMessageBox::NoIcon);
    });
}

} // namespace basislab
