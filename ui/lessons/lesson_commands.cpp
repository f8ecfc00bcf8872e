#include "ui/lessons/lesson_commands.h"

#include "ui/controls/buttons.h"
#include "ui/export/export_task.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/workspace.h"
#include "ui/lessons/glossary_widgets.h"
#include "ui/lessons/handout.h"
#include "ui/lessons/lesson_strip.h"
#include "ui/lessons/overview_dialog.h"
#include "ui/lessons/playback_command.h"
#include "ui/lessons/practice_dialog.h"
#include "ui/lessons/presenter_key_filter.h"
#include "ui/lessons/step_card.h"
#include "ui/session/catalog.h"
#include "ui/session/lesson_navigation.h"
#include "ui/session/lesson_score.h"
#include "ui/views/tabs.h"

#include <QApplication>
#include <QFileInfo>
#include <QMenu>
#include <QSettings>
#include <QToolTip>

namespace basislab {
namespace {

/// Writes the lesson edits before the window closes, and asks whether to close if that fails.
class LessonCloseGuard : public QObject {
public:
    LessonCloseGuard(QWidget& window, LessonStateStore& store)
        : QObject(&window), window_(window), store_(store) {
        window.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::Close) {
            return false;
        }
        const auto result = store_.tryFlush();
        if (!result) {
            const auto closeWindow = [this] {
                store_.discardPendingEdits();
                QTimer::singleShot(0, &window_, &QWidget::close);
            };
            showQuestion(
                window_, result.error(),
                {{.button = QMessageBox::Cancel},
                 {.button = QMessageBox::Discard, .continuation = closeWindow, .label = "Close anyway"}},
                QMessageBox::Warning);
            event->ignore();
        }
        return !result;
    }

private:
    QWidget& window_;
    LessonStateStore& store_;
};

QAction* addNavigationCommand(MainWindowBase& window, const QString& text, const QString& shortcut,
                              const std::function<void()>& navigate) {
    return window.addCommand(MenuId::lessons, text, shortcut, [&window, navigate] {
        // Removing a focused control would move the focus to an arbitrary button.
        const bool shouldFocusPlot = window.appearance().isPresenting() ||
                                     window.controlPanel().isAncestorOf(QApplication::focusWidget());
        const auto focusPlot = [&window, shouldFocusPlot] {
            if (shouldFocusPlot) {
                window.viewGrid().focusPlot();
            }
        };
        // Move the focus before navigating too, so that a partly typed number is committed to the current
        // step.
        focusPlot();
        navigate();
        focusPlot();
    });
}

void addNavigationCommands(MainWindowBase& window, Course& course, QuizController& quiz,
                           LessonStrip::Commands& commands) {
    Document& document = window.document();
    commands.nextAction =
        addNavigationCommand(window, "Next step", "PgDown", [&] { navigateForward(document, course, quiz); });
    commands.previousAction =
        addNavigationCommand(window, "Previous step", "PgUp", [&] { navigateBack(document, course, quiz); });
    const auto updateActions = [commands, &document, &course, &quiz] {
        const LessonPlayback& playback = document.playback();
        commands.nextAction->setEnabled(quiz.hasUnrevealedItems() || hasNextStep(playback) ||
                                        course.findAdjacentLesson(1) != nullptr);
        commands.previousAction->setEnabled(playback.hasRevealedItems() || hasPreviousStep(playback) ||
                                            course.findAdjacentLesson(-1) != nullptr);
    };
    document.observeChanges(commands.nextAction, updateActions);
    QObject::connect(&quiz, &QuizController::changed, commands.nextAction, updateActions);
    QObject::connect(&course, &Course::lessonOrderChanged, commands.nextAction, updateActions);
}

/// Adds the commands that discard the user's changes of the scene, or store them in the lesson.
void addStepEditCommands(MainWindowBase& window, LessonStrip::Commands& commands) {
    Document& document = window.document();
    commands.resetStepAction = addPlaybackCommand(
        window, "Reset this step", "Ctrl+Backspace", &LessonPlayback::isActive, [&document] {
            document.editPlayback("Reset this step", [](LessonPlayback& playback, Scene& currentScene) {
                currentScene = playback.currentStep().scene;
                playback.saveStepEdits(playback.stepIndex(), currentScene);
            });
        });
    commands.resetLessonAction = addPlaybackCommand(
        window, "Reset lesson", "Ctrl+Shift+Backspace", &LessonPlayback::isActive, [&document] {
            document.editPlayback("Reset lesson", [](LessonPlayback& playback, Scene& currentScene) {
                playback = LessonPlayback(playback.lesson(), playback.stepIndex());
                currentScene = playback.currentStep().scene;
            });
        });
    commands.commitAction = new QAction("Keep changes", &window);
    commands.commitAction->setToolTip("Make the changed scene part of this step");
    QObject::connect(commands.commitAction, &QAction::triggered, &window, [&document] {
        document.editPlayback("Keep changes", [](LessonPlayback& playback, Scene& currentScene) {
            playback.saveStepEdits(playback.stepIndex(), currentScene);
            playback.commitStepEdits(playback.stepIndex());
        });
    });
}

/// Opens the problem set `setTitle`, at the type `typeIndex` unless that is negative.
void openPractice(MainWindowBase& window, Workspace& workspace, ProgressStore& store, const QString& setTitle,
                  int typeIndex) {
    auto* dialog = new PracticeDialog(window, store, setTitle,
                                      [&workspace](const Scene& scene) { workspace.loadExample(scene); });
    if (typeIndex >= 0) {
        dialog->startProblem(typeIndex);
    }
    openDialog(dialog, [](bool) {});
}

/// Returns the title of the path that `playback` ends, or else of its part of the course, or else "".
QString findPracticeSetTitle(const Course& course, const LessonPlayback& playback) {
    if (course.findAdjacentLesson(1) == nullptr) {
        const CoursePath* path = course.findCurrentPath();
        return path != nullptr ? path->title : QString();
    }
    const auto part = std::ranges::find_if(getCourseParts(), [&](const CoursePart& candidate) {
        return candidate.lessonIds.contains(QString::fromStdString(playback.lesson().id));
    });
    return part != getCourseParts().end() ? part->title : QString();
}

QAction* addPracticeCommand(MainWindowBase& window, Workspace& workspace, const Course& course,
                            ProgressStore& store) {
    QAction* action = window.addCommand(MenuId::lessons, "Pr&actise…", {}, [&] {
        openPractice(window, workspace, store, findPracticeSetTitle(course, window.document().playback()),
                     -1);
    });
    action->setIconText("Practise");
    action->setToolTip("Solve small problems on paper, with new numbers each time");
    window.controlPanel().addButtons(ParameterGroup::view, "practice", {action}, [](const Scene& scene) {
        return std::ranges::contains(getSceneViews(scene.display), ViewRole::calculation, &View::role);
    });
    return action;
}

QAction* addOverviewCommand(MainWindowBase& window, Workspace& workspace, Course& course,
                            QuizController& quiz) {
    QAction* action =
        window.addCommand(MenuId::lessons, "&Start a lesson, or go to a step…", QKeySequence("F3"), [&] {
            auto* dialog = new OverviewDialog(window, course, quiz);
            QObject::connect(dialog, &OverviewDialog::practiceRequested, &window,
                             [&](const QString& setTitle, int typeIndex) {
                                 openPractice(window, workspace, quiz.progressStore(), setTitle, typeIndex);
                             });
            openDialog(dialog, [](bool) {});
        });
    action->setIconText("Lessons");
    action->setToolTip("List or search the lessons, and see your results (F3)");
    window.topBar().addButton(makeButton("quiet", action), ToolbarPriority::medium, ToolbarScope::both);
    return action;
}

void addTabLessonCommand(MainWindowBase& window, Course& course) {
    const auto findTab = [&document = window.document()]() -> const Tab* {
        const auto* it =
            std::ranges::find_if(tabs, [&](const Tab& tab) { return tab.isShown(document.scene()); });
        return it == tabs.end() || document.playback().isActive() ? nullptr : it;
    };
    QAction* action =
        window.addCommand(MenuId::lessons, "Start the lesson on this &tab", {}, [&course, findTab] {
            if (const Tab* tab = findTab()) {
                course.startLesson(LessonPlayback(loadBuiltInLesson(getTabLessonId(tab->name)), 0));
            }
        });
    action->setIconText("Learn this ›");
    action->setToolTip("Start the lesson that explains this tab");
    window.topBar().addTabButton(makeButton("small", action));
    window.document().observeChanges(action, [action, findTab] { action->setEnabled(findTab() != nullptr); });
}

QAction* addRetryCommand(MainWindowBase& window, QuizController& quiz) {
    Document& document = window.document();
    QAction* action = window.addCommand(MenuId::lessons, "Retry a mistake", {},
                                        [&document, &quiz] { retryNextMistake(document, quiz); });
    action->setToolTip("Go to the next question that was wrong, revealed or skipped, and answer it again");
    const auto updateAction = [action, &document, &quiz] {
        action->setEnabled(
            document.playback().isActive() && !document.isEditingLesson() &&
            !computeLessonScore(quiz.progressStore(), document.playback().lesson()).mistakeIndices.empty());
    };
    QObject::connect(&quiz, &QuizController::changed, action, updateAction);
    updateAction();
    return action;
}

/// Adds the "Start here" or "Continue" button, which is removed once a lesson is active. "Continue" resumes
/// the last built-in lesson.
void addStartButton(MainWindowBase& window, Course& course, const ProgressStore& progressStore) {
    const QString lessonId = Course::getLastLessonId();
    const bool isFirstRun = lessonId.isEmpty();
    if (isFirstRun && QSettings().value("hasStartedLesson").toBool()) {
        return;
    }
    QToolButton* button = isFirstRun ? makeButton("primary", "Start here") : makeButton("offer", "Continue");
    button->setToolTip(isFirstRun ? "Start a short path of lessons, which begins with overfitting"
                                  : "Continue your last lesson at the step where you stopped");
    window.topBar().addButton(button, isFirstRun ? ToolbarPriority::high : ToolbarPriority::low);
    QObject::connect(button, &QToolButton::clicked, &course, [&course, &progressStore, lessonId] {
        if (lessonId.isEmpty()) {
            course.setPathId(getCoursePaths().front().id);
        }
        const Lesson lesson = loadBuiltInLesson(lessonId.isEmpty() ? getShortPathIds().front() : lessonId);
        course.startLesson(
            LessonPlayback(lesson, progressStore.getProgress(lesson).lastStepIndex.value_or(0)));
    });
    window.document().observeChanges(button, [&window, button] {
        if (window.document().playback().isActive()) {
            QSettings().setValue("hasStartedLesson", true);
            window.topBar().removeButton(button);
            button->deleteLater();
        }
    });
}

using Responses = std::vector<std::optional<Response>>;

void saveHandout(MainWindowBase& window, const Responses& responses) {
    const QString name = makeFileName(window.document().playback().lesson().title, "handout");
    promptForSavePath(
        window, "Handout", findUnusedPath(name, ".pdf"), "PDF handout", ".pdf",
        [&window, responses](const QString& path) {
            Document& document = window.document();
            const auto makePlan = [&document, responses, lesson = document.playback().lesson()] {
                return planHandout(lesson, responses, document.cache());
            };
            startExport(window, path, makePlan, [&document, path](const QStringList& warnings) {
                const QString message = "Wrote the handout “" + QFileInfo(path).fileName() + "”.";
                document.status().postMessage((QStringList(message) + warnings).join(' '));
            });
        });
}

/// Asks before including stored responses, because a lecturer may not want trial answers printed.
void promptForHandout(MainWindowBase& window, const QuizController& quiz) {
    const Responses responses = quiz.progressStore().listResponses(window.document().playback().lesson());
    if (responses == Responses(responses.size())) {
        saveHandout(window, {});
        return;
    }
    showQuestion(window, "Put your answers, and the feedback on them, in the handout?",
                 {{QMessageBox::No, [&window] { saveHandout(window, {}); }},
                  {QMessageBox::Yes, [&window, responses] { saveHandout(window, responses); }},
                  {QMessageBox::Cancel}});
}

} // namespace

void addLessonCommands(MainWindowBase& window, Workspace& workspace, Course& course, QuizController& quiz) {
    const PlaybackCondition isActive = &LessonPlayback::isActive;
    addStartButton(window, course, quiz.progressStore());
    LessonStrip::Commands commands{.overviewAction = addOverviewCommand(window, workspace, course, quiz)};
    commands.practiceAction = addPracticeCommand(window, workspace, course, quiz.progressStore());
    addTabLessonCommand(window, course);
    addNavigationCommands(window, course, quiz, commands);
    addStepEditCommands(window, commands);
    commands.retryAction = addRetryCommand(window, quiz);
    addPlaybackCommand(window, "Forget my answers…", "", isActive, [&window, &quiz] {
        showQuestion(
            window, "Forget your answers and your score in this lesson?",
            {{QMessageBox::Cancel}, {QMessageBox::Yes, [&quiz] { quiz.clearResponses(); }, "Forget them"}});
    });
    QAction* glossaryAction = window.addCommand(MenuId::lessons, "&Glossary", {},
                                                [&window, &course] { openGlossary(window, course); });
    QAction* endAction =
        addPlaybackCommand(window, "&End lesson", "", isActive, [&workspace] { workspace.endLesson(); });
    window.topBar().addButton(makeButton("quiet", glossaryAction), ToolbarPriority::medium,
                              ToolbarScope::lesson);
    window.topBar().addButton(makeButton("quiet", endAction), ToolbarPriority::high, ToolbarScope::lesson);
    window.getMenu(MenuId::lessons).addSeparator();
    window.getMenu(MenuId::file)
        .addActions({addPlaybackCommand(window, "Export this step's s&cene…", "", isActive,
                                        [&workspace] { workspace.saveController().saveScene(true); }),
                     addHandOutCommand(window, "Write a &handout…", isActive,
                                       [&window, &quiz] { promptForHandout(window, quiz); })});
    window.getMenu(MenuId::file).addSeparator();
    new StepCard(window.viewGrid(), window.document(), window.appearance(), quiz);
    new LessonStrip(window, course, quiz, commands);
    installTermTooltips(window);
    QObject::connect(&window.document(), &Document::stateReplaced, &window, [] { QToolTip::hideText(); });
    new LessonCloseGuard(window, course.stateStore());
    installPresenterKeyFilter(window, *commands.previousAction, *commands.nextAction);
}

} // namespace basislab
