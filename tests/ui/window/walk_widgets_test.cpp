// Seeded random walks over the widgets of the editor, presentations, homework, the point table and the
// dialogs. BASISLAB_WALKS and BASISLAB_WALK_STEPS set the number of walks and steps, as in walk_test.

#include "core/io/homework/homework_copy.h"
#include "core/io/scenes/lesson_file.h"
#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "ui/controls/long_task.h"
#include "ui/export/export_dialog.h"
#include "ui/session/catalog.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>

using namespace basislab;

namespace {

/// Operates random visible widgets of a window and of its dialogs, without knowing their purpose.
class WidgetWalker {
public:
    explicit WidgetWalker(std::uint32_t seed) : random_(seed, RandomStream::x) {
        responder_.filePath = driver.temporaryDirectory.filePath("saved");
        responder_.dialogHandler = [this](QDialog& dialog) {
            drawIndex(12) == 0 ? dialog.reject() : operateWidget(dialog);
        };
    }

    int drawIndex(qsizetype itemCount) {
        return static_cast<int>(random_.drawUniform() * static_cast<double>(itemCount));
    }

    void runStep() {
        QList<QWidget*> roots{&driver.window};
        for (QDialog* dialog : driver.window.findChildren<QDialog*>()) {
            if (dialog->isVisible()) {
                roots << dialog << dialog;
            }
        }
        operateWidget(*drawElement(roots));
        driver.waitUntilIdle();
        if (auto* exportDialog = driver.window.findChild<ExportDialog*>()) {
            exportDialog->reject();
        }
    }

    QStringList actionLog;
    testing::Driver driver{{}, {1100, 700}};

private:
    template <class Element>
    Element drawElement(const QList<Element>& elements) {
        return elements[drawIndex(elements.size())];
    }

    QPoint drawPosition(const QWidget& widget) {
        return {drawIndex(widget.width()) + 1, drawIndex(widget.height()) + 1};
    }

    QString drawText() {
        return drawElement(QStringList{"", "2", "0,5", "-1e300", "1/4", "?", "prior", "Student A", "=1+1",
                                       "# Title\n- **prior**\n- $\\frac{a}{b}$", "$$\\begin{pmatrix}1",
                                       "![a](missing) <b>{training-error}</b>"});
    }

    /// Returns whether the walk operates `widget`. walk_test covers the menu bar and the control panel.
    bool isOperable(QWidget& widget) const {
        const bool acceptsInput = widget.inherits("QAbstractButton") || widget.inherits("QLineEdit") ||
                                  widget.inherits("QPlainTextEdit") || widget.inherits("QComboBox") ||
                                  widget.inherits("QAbstractItemView") ||
                                  widget.inherits("basislab::PlotWidget");
        return acceptsInput && widget.isVisible() && widget.isEnabled() &&
               !driver.window.controlPanel().isAncestorOf(&widget) &&
               !driver.window.menuBar()->isAncestorOf(&widget);
    }

    void operateWidget(QWidget& root) {
        if (isLongTaskRunning()) {
            return;
        }
        QList<QWidget*> widgets = root.findChildren<QWidget*>();
        widgets.removeIf([&](QWidget* widget) { return widget->window() != &root || !isOperable(*widget); });
        if (widgets.isEmpty()) {
            return;
        }
        QWidget* widget = drawElement(widgets);
        actionLog << QString("%1 '%2%3'")
                         .arg(widget->metaObject()->className(), widget->accessibleName(),
                              widget->property("text").toString());
        if (auto* button = qobject_cast<QAbstractButton*>(widget)) {
            button->click();
            triggerPopupAction();
        } else if (auto* lineEdit = qobject_cast<QLineEdit*>(widget)) {
            lineEdit->selectAll();
            lineEdit->insert(drawText().section('\n', 0, 0));
            QTest::keyClick(lineEdit, Qt::Key_Return);
        } else if (auto* textEdit = qobject_cast<QPlainTextEdit*>(widget)) {
            textEdit->insertPlainText(drawText());
        } else if (auto* comboBox = qobject_cast<QComboBox*>(widget)) {
            comboBox->setCurrentIndex(drawIndex(comboBox->count()));
            emit comboBox->activated(comboBox->currentIndex());
        } else if (auto* itemView = qobject_cast<QAbstractItemView*>(widget)) {
            dragMouse(*itemView->viewport());
            QTest::keyClick(itemView, drawElement(QList{Qt::Key_Delete, Qt::Key_Down, Qt::Key_3}));
        } else {
            // The pen's overlay takes the input if it covers the plot.
            QWidget* topWidget = root.childAt(widget->mapTo(&root, widget->rect().center()));
            dragMouse(topWidget != nullptr ? *topWidget : *widget);
        }
    }

    void dragMouse(QWidget& widget) {
        const QPoint end = drawPosition(widget);
        QTest::mousePress(&widget, Qt::LeftButton, {}, drawIndex(2) == 0 ? end : drawPosition(widget));
        QTest::mouseMove(&widget, end);
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, end);
    }

    void triggerPopupAction() {
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            menu->hide();
            if (!menu->isEmpty()) {
                QAction* action = drawElement(menu->actions());
                actionLog << action->text();
                action->trigger();
            }
        }
    }

    Random random_;
    testing::DialogResponder responder_;
};

} // namespace

class WalkWidgetsTest : public QObject {
    Q_OBJECT

private slots:
    void lessonAlwaysSurvivesItsFile_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(1, qEnvironmentVariableIntValue("BASISLAB_WALKS")); ++seed) {
            for (const char* command :
                 {"Edit this lesson", "Present", "Calculate by hand", "Practise…",
                  "Start a lesson, or go to a step…", "Glossary", "Hand out as homework…", "homework"}) {
                QTest::addRow("%s %d", command, seed) << command << seed;
            }
        }
    }

    void lessonAlwaysSurvivesItsFile() {
        QFETCH(QString, command);
        QFETCH(int, seed);
        WidgetWalker walker(seed);
        const testing::Driver& driver = walker.driver;
        const QString lessonPath = driver.temporaryDirectory.filePath("walk.basislesson");
        const Lesson lesson = openLesson(testing::getSourcePath("tests/data/homework.basislesson"));
        Cache cache;
        saveLesson(command == "homework" ? makeHomeworkCopy(lesson, false, cache).lesson : lesson,
                   lessonPath);
        if (command == "homework" || seed % 2 == 1) {
            driver.openFile(lessonPath);
        } else {
            driver.startLesson(listLessonIds()[walker.drawIndex(std::ssize(listLessonIds()))]);
        }
        for (int step = 0; step < std::max(8, qEnvironmentVariableIntValue("BASISLAB_WALK_STEPS")); ++step) {
            // The walk can leave the mode, so the command is repeated.
            if (step % 20 == 0 && command != "homework") {
                driver.triggerAction(command);
            }
            walker.runStep();
            if (const LessonPlayback& playback = driver.document.playback(); playback.isActive()) {
                const QByteArray bytes = encodeLesson(playback.lesson());
                QVERIFY2(encodeLesson(decodeLesson(bytes)) == bytes, qPrintable(walker.actionLog.join(", ")));
            }
        }
    }
};

BASISLAB_TEST(WalkWidgetsTest)
#include "walk_widgets_test.moc"
