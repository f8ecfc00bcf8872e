#include "ui/editor/editor_commands.h"

#include "ui/controls/buttons.h"
#include "ui/editor/editor_frame.h"
#include "ui/editor/editor_transfers.h"
#include "ui/files/workspace.h"
#include "ui/lessons/playback_command.h"

#include <QMenu>

namespace basislab {
namespace {

/// Owns the editor's actions, and creates its widgets when it is first opened.
class EditorCommands : public QObject {
public:
    EditorCommands(MainWindowBase& window, Workspace& workspace, SaveTracker& tracker)
        : QObject(&window), window_(window), document_(window.document()),
          editor_(new LessonEditor(tracker, this)),
          transfers_(new EditorTransfers(window, workspace, *editor_, [this] {
              return frame_->inspector().showTextForm().getCursorOffset();
          })) {
        addOpeningCommands(workspace);
        addNewStepMenu();
        addSelectionMenu();
        addBarActions();
        connect(&window.appearance(), &Appearance::changed, this, &EditorCommands::suspendWhilePresenting);
        document_.observeChanges(this, [this] { syncFromDocument(); });
    }

private:
    /// Returns a new action that is enabled while the editor is open.
    QAction* addEditorAction(const QString& text, const std::function<void()>& handler) {
        auto* action = new QAction(text, this);
        connect(action, &QAction::triggered, this, handler);
        window_.addAction(action);
        editorActions_.push_back(action);
        return action;
    }

    void addOpeningCommands(Workspace& workspace) {
        newLessonAction_ =
            window_.addCommand(MenuId::lessons, "&New lesson from this scene", {}, [this, &workspace] {
                const auto startLesson = [this] {
                    editor_->startLesson();
                    frame_->inspector().showTextForm().focusTitle();
                };
                // Outside a lesson nothing is discarded, since the scene becomes a step.
                document_.playback().isActive() ? workspace.saveController().offerToSaveDocument(startLesson)
                                                : startLesson();
            });
        openAction_ =
            window_.addCommand(MenuId::lessons, "E&dit this lesson", QKeySequence("Ctrl+Shift+E"), [this] {
                if (editor_->open()) {
                    frame_->stepList().setFocus();
                }
            });
        // The commands for authors are the second section of the menu.
        QMenu& menu = window_.getMenu(MenuId::lessons);
        const QList<QAction*> items = menu.actions();
        QAction* firstSeparator = *std::ranges::find_if(items, &QAction::isSeparator);
        menu.insertSeparator(firstSeparator);
        menu.insertActions(firstSeparator, {newLessonAction_, openAction_});
        addSceneAction_ = new QAction("Add this scene as a step", this);
        addSceneAction_->setShortcut(QKeySequence("Ctrl+L"));
        connect(addSceneAction_, &QAction::triggered, this, [this] { addStep(StepLayout::plot); });
        window_.addAction(addSceneAction_);
    }

    void addStep(StepLayout layout) {
        editor_->addStep(layout);
        if (editor_->isOpen()) {
            frame_->inspector().showTextForm().focusTitle();
        }
    }

    void addNewStepMenu() {
        actions_.newStepMenu = new QMenu("New step", &window_);
        for (const NamedLayout& entry : namedLayouts) {
            actions_.newStepMenu->addAction(
                addEditorAction(entry.name, [this, entry] { addStep(entry.layout); }));
        }
    }

    void addSelectionMenu() {
        actions_.selectionMenu = new QMenu("Arrange", &window_);
        // `keys` works only in the step list, because the window has other commands with the same shortcuts.
        const auto addListAction = [this](const QString& text, const QKeySequence& keys,
                                          const std::function<void()>& handler) {
            QAction* action = addEditorAction(text + '\t' + keys.toString(QKeySequence::NativeText), handler);
            action->setIconText(text);
            action->setProperty(StepList::shortcutProperty, keys);
            actions_.selectionMenu->addAction(action);
            return action;
        };
        addListAction("Duplicate", QKeySequence("Ctrl+D"),
                      [this] { editor_->insertSteps("Duplicate", editor_->copySelection()); });
        addListAction("Cut steps", QKeySequence("Ctrl+X"), [this] { transfers_->copySteps(true); });
        addListAction("Copy steps", QKeySequence("Ctrl+C"), [this] { transfers_->copySteps(false); });
        actions_.pasteAction =
            addListAction("Paste steps", QKeySequence("Ctrl+V"), [this] { transfers_->paste(); });
        addListAction("Delete steps", QKeySequence(Qt::Key_Delete), [this] { editor_->removeSelection(); });
        actions_.selectionMenu->addSeparator();
        addListAction("Move up", QKeySequence("Ctrl+Up"), [this] {
            editor_->moveSelection(editor_->listStepsToMove().front() - 1);
        })->setShortcut(QKeySequence("Ctrl+PgUp"));
        addListAction("Move down", QKeySequence("Ctrl+Down"), [this] {
            editor_->moveSelection(editor_->listStepsToMove().back() + 2);
        })->setShortcut(QKeySequence("Ctrl+PgDown"));
        addListAction("Select all steps", QKeySequence("Ctrl+A"), [this] { frame_->stepList().selectAll(); });
    }

    QAction* findCommand(const QKeySequence& shortcut) const {
        const QList<QAction*> commands = window_.actions();
        return *std::ranges::find_if(
            commands, [&](const QAction* action) { return action->shortcuts().contains(shortcut); });
    }

    void addBarActions() {
        actions_.insertStepsAction =
            addEditorAction("Insert from a lesson…", [this] { transfers_->promptForSteps(); });
        actions_.insertStepsAction->setToolTip(
            "Insert steps of a built-in lesson, a lesson file or a scene file");
        actions_.insertPictureAction =
            addEditorAction("Add a picture…", [this] { transfers_->promptForPicture(); });
        actions_.insertPictureAction->setToolTip(
            "Add a picture from a file. You can also paste one into the text");
        actions_.closeAction = addEditorAction("Done", [this] { editor_->close(); });
        actions_.closeAction->setToolTip("Close the editor, and see the lesson as a student does");
        actions_.undoAction = findCommand(QKeySequence("Ctrl+Z"));
        actions_.saveAction = findCommand(QKeySequence("Ctrl+S"));
        actions_.presentAction = findCommand(QKeySequence("F5"));
        actions_.handOutMenu = new QMenu("Hand out", &window_);
        for (QAction* action : window_.actions()) {
            if (action->property(handOutProperty).toBool()) {
                actions_.handOutMenu->addAction(action);
            }
        }
    }

    /// Closes the editor during a presentation, so that interaction with a plot does not edit the lesson
    /// step.
    void suspendWhilePresenting() {
        const std::shared_ptr<DocumentSource> source = document_.history().state().source;
        if (window_.appearance().isPresenting() && editor_->isOpen()) {
            suspendedSource_ = source;
            editor_->close();
        } else if (!window_.appearance().isPresenting() &&
                   std::exchange(suspendedSource_, {}).lock() == source) {
            editor_->open();
        }
        syncFromDocument();
    }

    void syncFromDocument() {
        const bool isOpen = editor_->isOpen();
        const bool isAvailable =
            !window_.appearance().isPresenting() && !document_.playback().lesson().homework;
        newLessonAction_->setEnabled(isAvailable);
        addSceneAction_->setEnabled(isAvailable);
        openAction_->setEnabled(isAvailable && document_.playback().isActive() && !isOpen);
        for (QAction* action : editorActions_) {
            action->setEnabled(isOpen);
        }
        if (isOpen && frame_ == nullptr) {
            frame_ = new EditorFrame(window_, *editor_, actions_);
            // Only users who have opened the editor get a button for it.
            window_.topBar().addButton(makeButton("quiet", openAction_), ToolbarPriority::medium,
                                       ToolbarScope::lesson);
        }
    }

    MainWindowBase& window_;
    Document& document_;
    LessonEditor* editor_;
    EditorTransfers* transfers_;
    EditorFrame* frame_ = nullptr;
    EditorActions actions_;
    std::vector<QAction*> editorActions_;
    QAction* newLessonAction_ = nullptr;
    QAction* openAction_ = nullptr;
    QAction* addSceneAction_ = nullptr;
    std::weak_ptr<DocumentSource> suspendedSource_;
};

} // namespace

void addEditorCommands(MainWindowBase& window, Workspace& workspace, SaveTracker& tracker) {
    new EditorCommands(window, workspace, tracker);
}

} // namespace basislab
