// A seeded random walk through all of the window's actions. For a long run:
//     BASISLAB_WALKS=500 BASISLAB_WALK_STEPS=200 [BASISLAB_FIRST_WALK=1] ui-tests walk_test

#include "core/io/scenes/scene_file.h"
#include "tests/driver/dialog_responder.h"
#include "tests/driver/driver.h"
#include "tests/driver/file_walker.h"
#include "tests/support/testing.h"
#include "ui/controls/long_task.h"
#include "ui/export/export_dialog.h"
#include "ui/lessons/step_card.h"
#include "ui/plotting/tickers.h"
#include "ui/session/catalog.h"
#include "ui/session/changes.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTemporaryDir>
#include <QToolButton>

using namespace basislab;

namespace {

class WindowWalker {
public:
    explicit WindowWalker(std::uint32_t seed) : random_(seed, RandomStream::x), driver_({}, {900, 620}) {
        responder_.dialogHandler = [](QDialog& dialog) {
            const auto buttons = dialog.findChildren<QPushButton*>();
            dialog.done(static_cast<int>(std::ranges::all_of(buttons, std::mem_fn(&QWidget::isEnabled))));
        };
    }

    /// Runs one random action. Returns a description of any violated invariant, or an empty string.
    QString runStep() {
        static constexpr std::array actions{
            &WindowWalker::clickPlot,      &WindowWalker::clickPlot,      &WindowWalker::dragInPlot,
            &WindowWalker::dragInPlot,     &WindowWalker::clickSlider,    &WindowWalker::clickSlider,
            &WindowWalker::typeInField,    &WindowWalker::typeInField,    &WindowWalker::activateControl,
            &WindowWalker::triggerCommand, &WindowWalker::triggerCommand, &WindowWalker::pressKey,
            &WindowWalker::selectView,     &WindowWalker::undoOrRedo,     &WindowWalker::runRareAction,
            &WindowWalker::runFileAction,  &WindowWalker::runFileAction,  &WindowWalker::clickFigureButton,
            &WindowWalker::advanceLesson,  &WindowWalker::advanceLesson,  &WindowWalker::typeTerms,
            &WindowWalker::changeInputs};
        (this->*drawElement(actions))();
        waitForDialogs();
        // A slow analysis is superseded immediately: the walk tests its cancellation, and does not wait for
        // its result.
        const QString dataLoss = fileWalker_.detectDataLoss();
        const bool wasHistoryCleared = driver_.document.history().count() == 0;
        initialScene_ = wasHistoryCleared ? driver_.getScene() : initialScene_;
        if (driver_.getScene().data.getPointCount() > 300 ||
            driver_.getScene().validation.datasetCount > 200 || drawIndex(5) == 0) {
            driver_.document.edit("Calm down", limitSceneSize);
        }
        driver_.waitUntilIdle();
        return findNonFiniteText() + detectStaleView() + dataLoss;
    }

    bool undoRestoresInitialScene() {
        driver_.document.history().setIndex(0);
        return initialScene_ == driver_.getScene();
    }

    void startSlowAnalysis() {
        driver_.findAction("Bias–variance").trigger();
        driver_.document.setParameter(getParameter("points"), 20'000.0);
    }

    QStringList actionLog;

private:
    /// Limits the settings of `scene` that are slow to compute at extreme values, so that such values last
    /// only one step.
    static void limitSceneSize(Scene& scene) {
        scene.data.setPointCount(std::min(scene.data.getPointCount(), 15));
        scene.validation.datasetCount = std::min(scene.validation.datasetCount, 8);
        scene.display.maxPlottedOrder.reset();
        scene.data.minInputCount = std::min(scene.data.minInputCount, 3);
        scene.model.order = std::min(scene.model.order, scene.data.getInputCount() > 1 ? 3 : 9);
        scene.data.domain =
            scene.data.hasTruth() && scene.data.domain.length() > 10 ? Interval{0.5, 1} : scene.data.domain;
    }

    int drawIndex(qsizetype itemCount) {
        return static_cast<int>(random_.drawUniform() * static_cast<double>(itemCount));
    }

    template <class Options>
    auto drawElement(const Options& options) -> Options::value_type {
        return options[drawIndex(std::ssize(options))];
    }

    template <class Widget>
    Widget* drawControl() {
        QList<Widget*> widgets = driver_.window.controlPanel().findChildren<Widget*>();
        widgets.removeIf([](Widget* widget) { return !widget->isVisible(); });
        Widget* selectedWidget = widgets.isEmpty() ? nullptr : drawElement(widgets);
        actionLog << (selectedWidget ? selectedWidget->accessibleName() : "no control");
        return selectedWidget;
    }

    ViewPanel& drawPanel() {
        ViewPanel& panel = *drawElement(driver_.window.viewGrid().getVisiblePanels());
        actionLog << QString::fromStdString(panel.currentView().name);
        return panel;
    }

    QPoint drawPosition(PlotWidget& plot) {
        const auto handles = plot.figure().interaction.getDragHandles
                                 ? plot.figure().interaction.getDragHandles()
                                 : std::vector<DragHandle>();
        if (!handles.empty() && drawIndex(2) == 0) {
            const DragHandle handle = drawElement(handles);
            const PlotFrame& frame = plot.ensureLayout().frames.at(handle.plotIndex);
            if (const QPointF position(frame.toPixelX(handle.x), frame.toPixelY(handle.y));
                position.manhattanLength() < 1e4 && QRectF(plot.rect()).contains(position)) {
                return position.toPoint();
            }
        }
        return {drawIndex(plot.width()), drawIndex(plot.height())};
    }

    void clickPlot() {
        PlotWidget& plot = drawPanel().plot();
        QTest::mouseClick(&plot, drawIndex(3) == 0 ? Qt::RightButton : Qt::LeftButton,
                          drawIndex(3) == 0 ? Qt::ShiftModifier : Qt::NoModifier, drawPosition(plot));
    }

    void dragInPlot() {
        PlotWidget& plot = drawPanel().plot();
        QTest::mousePress(&plot, Qt::LeftButton, {}, drawPosition(plot));
        const QPoint end = drawPosition(plot) * 1.2 - QPoint(20, 20);
        QTest::mouseMove(&plot, end);
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, end);
    }

    void clickSlider() {
        if (auto* slider = drawControl<Slider>()) {
            QTest::mouseClick(slider, Qt::LeftButton, {}, {drawIndex(slider->width()) + 1, 5});
        }
    }

    void typeInField() {
        static const QStringList texts{"0",      "1",     "2",     "3",       "30",    "-1",     "0,5",
                                       "1e-300", "1e300", "1e-16", "1e6",     "2000",  "100000", "",
                                       "auto",   "?",     "1/x",   "tan(9x)", "1e99x", "runge"};
        if (auto* field = drawControl<QLineEdit>()) {
            actionLog << drawElement(texts);
            field->selectAll();
            field->insert(actionLog.last());
            QTest::keyClick(field, Qt::Key_Return);
        }
    }

    void typeTerms() {
        static const QStringList texts{"x",       "x\nx^2\n2x", "cos(x/j) for j=1..M", "x1*x2\nx2", "log(x)",
                                       "1/(x-2)", "1",          "x^j for j=1..600",    "sin(",      ""};
        if (const Control* control = driver_.findControl("basis")) {
            auto* comboBox = control->findChild<QComboBox*>();
            emit comboBox->activated(comboBox->findText("Custom terms"));
        }
        if (auto* editor = drawControl<QPlainTextEdit>()) {
            actionLog << drawElement(texts);
            editor->setPlainText(actionLog.last());
            // Losing the focus commits the text without waiting for the debounce timer.
            QFocusEvent focusOut(QEvent::FocusOut);
            QApplication::sendEvent(editor, &focusOut);
        }
    }

    void changeInputs() {
        static const QList<std::pair<QString, QString>> settings{
            {"input-count", "1"},  {"input-count", "3"},  {"truth", "x1*x2"},          {"interactions", "on"},
            {"intercept", "free"}, {"intercept", "none"}, {"scale-features", "sample"}};
        const auto [key, text] = drawElement(settings);
        actionLog << key + "=" + text;
        const Parameter& parameter = getParameter(key.toStdString());
        driver_.document.setParameter(parameter, parameter.parse(text.toStdString()));
    }

    void activateControl() {
        if (drawIndex(2) == 0) {
            if (auto* button = drawControl<QAbstractButton>()) {
                button->click();
                // Stop a sweep animation, which would continue during the checks.
                if (driver_.document.isInGesture()) {
                    button->click();
                }
            }
        } else if (auto* comboBox = drawControl<QComboBox>()) {
            emit comboBox->activated(drawIndex(comboBox->count()));
        }
    }

    void triggerCommand() {
        static const QStringList excludedCommands{"Quit",
                                                  "New",
                                                  "Open…",
                                                  "Import a table…",
                                                  "Export…",
                                                  "Manual and shortcuts",
                                                  "About BasisLab",
                                                  "Glossary",
                                                  "Restore progress…"};
        QAction* action = drawElement(driver_.window.actions());
        actionLog << action->text().remove('&');
        if (!excludedCommands.contains(actionLog.last())) {
            responder_.filePath = directory_.filePath("saved");
            action->trigger();
        }
    }

    void pressKey() {
        PlotWidget& plot = drawPanel().plot();
        for (int i = 0; i < 3; ++i) {
            QTest::keyClick(&plot,
                            drawElement(std::array{Qt::Key_Left, Qt::Key_Up, Qt::Key_N, Qt::Key_P,
                                                   Qt::Key_Return, Qt::Key_Delete, Qt::Key_Plus}),
                            drawIndex(2) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
        }
    }

    void selectView() {
        const QList<QMenu*> topicMenus = drawPanel().findChild<QMenu*>()->findChildren<QMenu*>();
        drawElement(drawElement(topicMenus)->actions())->trigger();
    }

    /// Clicks one of a figure's buttons: a fold, a selection, a model, a suggested fix or a view switch.
    void clickFigureButton() {
        QList<QToolButton*> buttons = drawPanel().findChildren<QToolButton*>();
        buttons.removeIf([](const QToolButton* button) {
            return !button->isVisible() || button->objectName() == "title";
        });
        if (!buttons.isEmpty()) {
            QToolButton* button = drawElement(buttons);
            actionLog << "button " + button->text();
            button->click();
        }
    }

    /// Starts a lesson, answers its question, or changes its step.
    void advanceLesson() {
        const LessonPlayback& playback = driver_.document.playback();
        const auto* card = driver_.window.findChild<StepCard*>();
        QList<QToolButton*> buttons = card->findChildren<QToolButton*>();
        buttons.removeIf([](const QToolButton* button) { return !button->isVisible(); });
        if (!playback.isActive()) {
            const QString id = drawElement(listLessonIds());
            actionLog << id;
            driver_.startLesson(id, drawIndex(std::ssize(loadBuiltInLesson(id).steps)));
        } else if (!buttons.isEmpty() && drawIndex(3) > 0) {
            if (auto* field = card->findChild<QLineEdit*>()) {
                field->setText(drawElement(QStringList{"0.3", "", "1e300", "68%", "?"}));
            }
            actionLog << "answer";
            drawElement(buttons)->click();
        } else {
            actionLog << (drawIndex(4) == 0 ? "Previous step" : "Next step");
            driver_.findAction(actionLog.last()).trigger();
        }
    }

    void undoOrRedo() { driver_.findAction(drawIndex(3) == 0 ? "Redo" : "Undo").trigger(); }

    void runFileAction() { actionLog << fileWalker_.runRandomAction(); }

    static void waitForDialogs() {
        while (isLongTaskRunning() || testing::DialogResponder::hasPendingDialog()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    void runRareAction() {
        const int choice = drawIndex(5);
        actionLog << QString("rare %1").arg(choice);
        if (choice == 0) {
            driver_.startLesson(drawElement(listLessonIds()));
        } else if (choice == 1) {
            QApplication::clipboard()->setText(
                drawElement(QStringList{"year;ppm\n1990;354,4\n2000;369,7\n2010;390,1\n2020;414,2",
                                        "1 1\n1 1", "1e-90,1e90\n2e-90,-1e90", "words",
                                        "a,shelf,b,t\n1,low,5,2\n2,high,3,1\n3,low,8,7\n4,high,1,3"}));
            driver_.findAction("Paste a table").trigger();
        } else if (choice == 2) {
            exportRandomView();
        } else if (choice == 3) {
            driver_.window.resize(720 + drawIndex(500), 480 + drawIndex(300));
        } else {
            PlotWidget& plot = drawPanel().plot();
            driver_.scrollWheel(plot, drawPosition(plot), drawIndex(81) - 40);
        }
    }

    void exportRandomView() {
        driver_.findAction("Export").trigger();
        auto* dialog = driver_.window.findChild<ExportDialog*>();
        const auto comboBoxes = dialog->findChildren<QComboBox*>();
        comboBoxes[1]->setCurrentIndex(drawIndex(comboBoxes[1]->count()));
        comboBoxes[2]->setCurrentIndex(1);
        comboBoxes[3]->setCurrentIndex(0);
        responder_.filePath = directory_.filePath("figure");
        dialog->findChildren<QPushButton*>().last()->click();
        waitForDialogs();
        dialog->reject();
    }

    QString findNonFiniteText() const {
        QStringList texts = responder_.messages;
        for (const QWidget* widget : driver_.window.findChildren<QWidget*>()) {
            texts << widget->property("text").toString() << widget->accessibleDescription();
        }
        for (ViewPanel* panel : driver_.window.viewGrid().getVisiblePanels()) {
            const Figure& figure = panel->plot().figure();
            std::string text = figure.note;
            for (const LegendEntry& entry : figure.legend) {
                text += " " + entry.label;
            }
            for (const Plot& plot : figure.plots) {
                text += collectPlotText(plot);
            }
            texts << QString::fromStdString(text);
        }
        static const QRegularExpression nonFinitePattern(R"(\b(nan|inf|infinity)\b|∞)",
                                                         QRegularExpression::CaseInsensitiveOption);
        return texts.filter(nonFinitePattern).join('\n');
    }

    static std::string collectPlotText(const Plot& plot) {
        std::string text;
        for (const Axis* axis : {&plot.x, &plot.y}) {
            text += std::isfinite(axis->toFraction(axis->range.high)) ? " " + axis->label
                                                                      : " a range of NaN in " + axis->label;
            for (const Tick& tick : computeTicks(*axis, 8)) {
                text += " " + tick.text;
            }
        }
        for (const Mark& mark : plot.marks) {
            text += std::holds_alternative<Label>(mark.shape) ? " " + std::get<Label>(mark.shape).text : "";
        }
        return text;
    }

    /// Compares one view with a figure computed from an empty cache, which also detects an incomplete cache
    /// key.
    QString detectStaleView() {
        ViewPanel& panel = *drawElement(driver_.window.viewGrid().getVisiblePanels());
        Cache emptyCache;
        const QSizeF size = QSizeF(panel.plot().size()) / driver_.appearance.theme().scale;
        Figure expected =
            panel.currentView().makeFigureOrMessage({driver_.getScene(), emptyCache, size.width(),
                                                     size.height(), 1, driver_.document.pointer().hover()});
        redactFigure(expected, driver_.document.redaction().current().level);
        return expected.description == panel.plot().figure().description
                   ? QString()
                   : QString::fromStdString("Stale: " + panel.plot().figure().description +
                                            " Expected: " + expected.description) +
                         " Scene: " + encodeScene(driver_.getScene()).simplified();
    }

    Random random_;
    QTemporaryDir directory_;
    testing::DialogResponder responder_;
    testing::Driver driver_;
    testing::FileWalker fileWalker_{driver_, responder_, random_};
    Scene initialScene_;
};

int readEnvironmentInt(const char* name, int defaultValue) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : defaultValue;
}

} // namespace

class WalkTest : public QObject {
    Q_OBJECT

private slots:
    void randomActionsPreserveInvariants_data() {
        QTest::addColumn<int>("seed");
        const int firstSeed = readEnvironmentInt("BASISLAB_FIRST_WALK", 1);
        for (int seed = firstSeed; seed < firstSeed + readEnvironmentInt("BASISLAB_WALKS", 3); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void randomActionsPreserveInvariants() {
        QFETCH(int, seed);
        WindowWalker walker(seed);
        for (int step = 0; step < readEnvironmentInt("BASISLAB_WALK_STEPS", 60); ++step) {
            const QString error = walker.runStep();
            QVERIFY2(
                error.isEmpty(),
                qPrintable(
                    error + " After: " +
                    walker.actionLog.mid(std::max<qsizetype>(0, walker.actionLog.size() - 12)).join(", ")));
        }
        QVERIFY(walker.undoRestoresInitialScene());
        walker.startSlowAnalysis();
    }

    void noFileLosesContent_data() { randomActionsPreserveInvariants_data(); }

    // Runs only the actions that change documents and files, so that rare sequences of them occur too.
    void noFileLosesContent() {
        QFETCH(int, seed);
        Random random(seed, RandomStream::x);
        testing::DialogResponder responder;
        responder.dialogHandler = &QDialog::accept;
        Scene singleViewScene;
        singleViewScene.display.lowerViews.clear();
        testing::Driver driver(singleViewScene, {720, 480});
        testing::FileWalker fileWalker(driver, responder, random);
        QStringList actionLog;
        for (int step = 0; step < 2 * readEnvironmentInt("BASISLAB_WALK_STEPS", 60); ++step) {
            actionLog << fileWalker.runRandomAction();
            const QString dataLoss = fileWalker.detectDataLoss();
            QVERIFY2(dataLoss.isEmpty(), qPrintable(dataLoss + " After: " + actionLog.join(", ")));
        }
    }
};

BASISLAB_TEST(WalkTest)
#include "walk_test.moc"
