#include "ui/window/window_commands.h"

#include "core/base/find.h"
#include "core/commands/commands.h"
#include "core/scene/calculation_scene.h"
#include "core/scene/input_selection.h"
#include "ui/controls/buttons.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/workspace.h"
#include "ui/panels/main_window_base.h"
#include "ui/views/tabs.h"

#include <QMenu>

namespace basislab {
namespace {

using ScenePredicate = std::function<bool(const Scene&)>;

bool returnTrue(const Scene& /*scene*/) {
    return true;
}

bool returnFalse(const Scene& /*scene*/) {
    return false;
}

class SceneMenu {
public:
    SceneMenu(MainWindowBase& window, MenuId menu)
        : window_(window), document_(window.document()), menu_(menu) {}

    QAction* addEdit(const QString& text, const QString& shortcut, const QString& toolTip,
                     const std::function<void(Scene&)>& change,
                     const ScenePredicate& isEnabled = returnTrue) const {
        return addAction(text, shortcut, toolTip, isEnabled,
                         [&document = document_, text, change] { document.edit(text, change); });
    }

    QAction* addBackgroundEdit(const QString& text, const QString& shortcut, const QString& toolTip,
                               const EditQueue::Operation& change) const {
        return addAction(text, shortcut, toolTip, returnTrue,
                         [&document = document_, text, change] { document.editInBackground(text, change); });
    }

private:
    QAction* addAction(const QString& text, const QString& shortcut, const QString& toolTip,
                       const ScenePredicate& isEnabled, const std::function<void()>& onTriggered) const {
        QAction* action = window_.addCommand(menu_, text, shortcut, onTriggered);
        action->setToolTip(toolTip);
        document_.observeChanges(action, [action, isEnabled, &document = document_] {
            action->setEnabled(isEnabled(document.scene()));
        });
        return action;
    }

    MainWindowBase& window_;
    Document& document_;
    MenuId menu_;
};

void addUndoCommands(MainWindowBase& window) {
    UndoHistory& history = window.document().history();
    QAction* undoAction =
        window.addCommand(MenuId::edit, "Undo", QKeySequence::Undo, [&history] { history.undo(); });
    QAction* redoAction = window.addCommand(MenuId::edit, "Redo", {}, [&history] { history.redo(); });
    window.document().observeChanges(undoAction, [undoAction, redoAction, &history] {
        undoAction->setEnabled(history.canUndo());
        redoAction->setEnabled(history.canRedo());
        undoAction->setText(history.canUndo() ? "Undo " + history.getEntry(history.index()).text : "Undo");
        redoAction->setText(history.canRedo() ? "Redo " + history.getEntry(history.index() + 1).text
                                              : "Redo");
    });
    redoAction->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    undoAction->setIconText("Undo");
    redoAction->setIconText("Redo");
    window.topBar().addButton(makeButton("quiet", undoAction), ToolbarPriority::medium);
    window.topBar().addButton(makeButton("quiet", redoAction), ToolbarPriority::low);
    window.getMenu(MenuId::edit).addSeparator();
}

void addExampleCommand(MainWindowBase& window, Workspace& workspace) {
    QAction* action =
        window.addCommand(MenuId::data, "Example", QKeySequence("Ctrl+Shift+R"), [&window, &workspace] {
            const Tab* currentTab =
                findFirst(tabs, [&](const Tab& tab) { return tab.isShown(window.document().scene()); });
            workspace.loadExample((currentTab ? *currentTab : tabs.front()).getExample());
        });
    action->setToolTip("Load the example data and model of this tab. Undo restores yours");
    window.topBar().addButton(makeButton("quiet", action), ToolbarPriority::high);
}

void addCalculationCommand(MainWindowBase& window, Workspace& workspace) {
    QAction* action = window.addCommand(MenuId::data, "Calculate by hand", {},
                                        [&workspace] { workspace.loadExample(makeCalculationExample()); });
    action->setToolTip("Load three points that you can type over, and show each matrix with its numbers");
}

/// Adds the commands that import a table and that change its columns. Returns the second action.
QAction* addTableCommands(MainWindowBase& window, Workspace& workspace) {
    window.addCommand(MenuId::data, "Import a table…", {}, [&window, &workspace] {
        promptForOpenPath(window, "Import a table", tableFileFilter,
                          [&workspace](const QString& path) { workspace.openFile(path); });
    });
    QAction* action = window.addCommand(MenuId::data, "Choose columns and sets…", {},
                                        [&workspace] { workspace.reselectColumns(); });
    action->setIconText("Columns and sets…");
    action->setToolTip("Change the target, the inputs, the test set or the validation set of the table");
    window.document().observeChanges(action, [action, &document = window.document()] {
        action->setEnabled(document.scene().data.hasTableRows() && !document.playback().isActive());
    });
    return action;
}

void addDataCommands(MainWindowBase& window, Workspace& workspace) {
    QAction* columnsAction = addTableCommands(window, workspace);
    const SceneMenu menu(window, MenuId::data);
    const QList<QAction*> samplingActions{
        menu.addEdit("New sample", "Ctrl+R", "Sample a new data set", bindPart(&Data::resample),
                     bindPart(&Data::hasTruth)),
        menu.addEdit("Add one", "Ctrl+D", "Sample one more point, at a random x",
                     bindPart(&Data::addRandomSample), bindPart(&Data::hasTruth)),
        menu.addEdit("Clear", "Ctrl+Shift+D", "Remove all points", [](Scene& scene) {
            const bool hadSeveralInputs = scene.data.hasSeveralInputs();
            scene.data.clearPoints();
            adaptFitLayout(scene, hadSeveralInputs);
        })};
    // Without a true function nothing can be sampled, so a table's buttons replace the sampling buttons.
    const auto hasOnlyTable = [](const Scene& scene) {
        return scene.data.hasTableRows() && !scene.data.hasTruth();
    };
    window.controlPanel().addButtons(ParameterGroup::data, "sampling", samplingActions,
                                     std::not_fn(hasOnlyTable));
    window.controlPanel().addButtons(ParameterGroup::data, "columns", {columnsAction, samplingActions.back()},
                                     hasOnlyTable);

    Document& document = window.document();
    QAction* insertModeAction = window.addCommand(MenuId::data, "Place mode", QKeySequence("Ctrl+P"), [] {});
    insertModeAction->setCheckable(true);
    insertModeAction->setIconText("Place");
    insertModeAction->setToolTip("While this is on, a click puts a point exactly under the pointer");
    QObject::connect(insertModeAction, &QAction::toggled, &document.pointer(),
                     &PointerChannel::setInsertMode);
    window.topBar().addButton(makeButton("quiet", insertModeAction), ToolbarPriority::low);
}

std::string maximizeEvidenceOnce(Scene& scene, Cache& cache) {
    const Scene previousScene = scene;
    const std::string statusMessage = adoptEvidenceMaximum(scene, cache);
    return statusMessage.empty() && scene.model.followEvidence && scene == previousScene
               ? "The hyperparameters are tuned by the evidence, so they are at its maximum already."
               : statusMessage;
}

void addFitCommands(MainWindowBase& window) {
    const SceneMenu menu(window, MenuId::fit);
    ControlPanel& controls = window.controlPanel();
    const auto wrapWithoutMessage = [](void (*change)(Scene&, Cache&)) {
        return [change](Scene& scene, Cache& cache) {
            change(scene, cache);
            return std::string();
        };
    };
    const auto hasPins = [](const Scene& scene) { return !scene.display.pinnedCurves->empty(); };
    QAction* pinAction = menu.addBackgroundEdit(
        "Pin fit", "Ctrl+K", "Keep the current fits as faint curves, to compare them with later fits",
        wrapWithoutMessage(pinFits));
    QAction* unpinAction = menu.addEdit(
        "Remove pins", "Ctrl+Shift+K", "Remove the pinned curves",
        [](Scene& scene) { scene.display.pinnedCurves = {}; }, hasPins);
    window.topBar().addButton(makeButton("quiet", pinAction), ToolbarPriority::low);
    controls.addButtons(ParameterGroup::view, "pins", {pinAction, unpinAction}, hasPins);

    const auto hasManualFit = [](const Scene& scene) { return !scene.display.manualWeights->empty(); };
    menu.addEdit("Guess a fit", "Ctrl+G", "Hide the fits, and start a fit of your own",
                 bindPart(&Display::startManualFit), std::not_fn(hasManualFit));
    controls.addButtons(ParameterGroup::view, "own-fit",
                        {menu.addEdit(
                            "Remove your fit", "Ctrl+Shift+G", "Remove the fit that you dragged",
                            [](Scene& scene) { scene.display.manualWeights = {}; }, hasManualFit)},
                        hasManualFit);

    window.getMenu(MenuId::fit).addSeparator();
    controls.addButtons(ParameterGroup::prior, "maximize-evidence",
                        {menu.addBackgroundEdit("Maximize evidence", "Ctrl+M",
                                                "Set α and β to the values that maximize the evidence",
                                                maximizeEvidenceOnce)},
                        returnFalse);
    controls.addButtons(ParameterGroup::model, "tune",
                        {menu.addBackgroundEdit(
                            "Tune all models by validation", "Ctrl+Shift+M",
                            "Give each compared model the order, λ or K that minimizes its validation error",
                            wrapWithoutMessage(tuneByValidation))},
                        returnFalse);
    const auto hasGeneralPrior = [](const Scene& scene) { return scene.model.getPrior().isGeneral(); };
    controls.addButtons(
        ParameterGroup::generalPrior, "adopt-posterior",
        {menu.addBackgroundEdit("Posterior as prior", "Ctrl+B",
                                "Use the posterior as the prior for new data, and clear the points",
                                wrapWithoutMessage(adoptPosterior)),
         menu.addEdit(
             "Reset prior", "Ctrl+Shift+B", "Restore the prior N(0, I/α)",
             [](Scene& scene) { scene.model.generalPrior = {}; }, hasGeneralPrior)},
        hasGeneralPrior);
}

} // namespace

void addSceneCommands(MainWindowBase& window, Workspace& workspace) {
    addExampleCommand(window, workspace);
    addCalculationCommand(window, workspace);
    addUndoCommands(window);
    addDataCommands(window, workspace);
    addFitCommands(window);
}

} // namespace basislab
