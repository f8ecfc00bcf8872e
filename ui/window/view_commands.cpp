#include "ui/window/window_commands.h"

#include "ui/controls/buttons.h"
#include "ui/panels/main_window_base.h"
#include "ui/platform/windowing.h"
#include "ui/views/tabs.h"
#include "ui/window/presenter_bar.h"

#include <QActionGroup>
#include <QMenu>
#include <QScreen>

namespace basislab {
namespace {

void addTabCommands(MainWindowBase& window) {
    Document& document = window.document();
    int shortcutNumber = 0;
    for (const Tab& tab : tabs) {
        const QString title = QString::fromUtf8(tab.title);
        QAction* action = window.addCommand(
            MenuId::view, title, QString("Ctrl+%1").arg(++shortcutNumber), [&window, &document, &tab, title] {
                // In a lesson or a file, only the tab's layout is applied: Tab::activate() would replace a
                // scene that equals another tab's example.
                const bool isLessonOrFile =
                    document.playback().isActive() || !document.source().file.path.isEmpty();
                document.edit(title + " tab", [&](Scene& scene) {
                    isLessonOrFile ? tab.applyLayout(scene) : tab.activate(scene);
                });
                if (window.viewGrid().hasMaximizedPanel()) {
                    window.viewGrid().toggleMaximized();
                }
            });
        action->setCheckable(true);
        const auto updateChecked = [action, &tab, &document] {
            action->setChecked(tab.isShown(document.scene()));
        };
        QObject::connect(action, &QAction::triggered, action, updateChecked);
        document.observeChanges(action, updateChecked);
        action->setToolTip(QString::fromUtf8(tab.question));
        window.topBar().addTab(action);
    }
}

void addLayerCommands(MainWindowBase& window) {
    Document& document = window.document();
    QMenu* layerMenu = window.getMenu(MenuId::view).addMenu("&Layers");
    int shortcutNumber = 0;
    for (const Parameter& parameter : getParameters()) {
        if (parameter.group == ParameterGroup::layer && !parameter.isDerived) {
            QAction* action = layerMenu->addAction(
                QString::fromStdString(parameter.label), &window,
                [&document, &parameter](bool isChecked) { document.setParameter(parameter, isChecked); });
            action->setCheckable(true);
            action->setShortcut(++shortcutNumber <= 10 ? QString("Alt+%1").arg(shortcutNumber % 10)
                                                       : QString());
            window.addAction(action);
            document.observeChanges(action, [action, &document, &parameter] {
                action->setChecked(std::get<bool>(parameter.getValue(document.scene())));
                action->setEnabled(parameter.isApplicable(document.scene()));
            });
        }
    }
}

void addThemeCommands(MainWindowBase& window) {
    Appearance& appearance = window.appearance();
    QMenu* themeMenu = window.getMenu(MenuId::view).addMenu("&Theme");
    auto* group = new QActionGroup(themeMenu);
    for (const auto& [title, colorScheme] : {std::pair("&Light", ColorScheme::light),
                                             {"&Dark", ColorScheme::dark},
                                             {"&High contrast", ColorScheme::highContrast}}) {
        QAction* action = group->addAction(
            themeMenu->addAction(title, &window, [&appearance, selectedScheme = colorScheme] {
                appearance.setColorScheme(selectedScheme);
            }));
        action->setCheckable(true);
        action->setChecked(appearance.theme().colorScheme == colorScheme);
    }
    window.addCommand(MenuId::view, "Next theme", QKeySequence("Ctrl+T"), [group] {
        const QList<QAction*> themeActions = group->actions();
        themeActions[(themeActions.indexOf(group->checkedAction()) + 1) % themeActions.size()]->trigger();
    });
    const auto makeZoomHandler = [&appearance](double factor) {
        return [&appearance, factor] { appearance.setZoom(appearance.zoom() * factor); };
    };
    window.addCommand(MenuId::view, "Larger interface", {}, makeZoomHandler(1.1))
        ->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    window.addCommand(MenuId::view, "Smaller interface", QKeySequence("Ctrl+-"), makeZoomHandler(1 / 1.1));
    window.addCommand(MenuId::view, "Normal size", QKeySequence("Ctrl+0"),
                      [&appearance] { appearance.setZoom(1); });
}

void addPresentationCommands(MainWindowBase& window) {
    QAction* presentAction = window.addCommand(MenuId::view, "Present", QKeySequence("F5"), [] {});
    presentAction->setCheckable(true);
    presentAction->setToolTip("Full screen, with thick lines and large text (F5)");
    QObject::connect(presentAction, &QAction::toggled, &window, [&window](bool isChecked) {
        window.appearance().setPresenting(isChecked ? window.screen()->size() : QSize());
        platform::setFullScreen(window, isChecked);
        if (isChecked) {
            window.viewGrid().focusPlot();
        }
    });
    // A presentation remote sends Shift+F5 to start, so the shortcut must not toggle presentation mode off.
    auto* startAction = new QAction("Start presenting", &window);
    startAction->setShortcut(QKeySequence("Shift+F5"));
    QObject::connect(startAction, &QAction::triggered, presentAction,
                     [presentAction] { presentAction->setChecked(true); });
    window.addAction(startAction);
    auto* presenterBar = new PresenterBar(window, *presentAction);
    window.addCommand(MenuId::view, "Back", QKeySequence(Qt::Key_Escape),
                      [&window, presentAction, presenterBar] {
                          if (presenterBar->deselectTool()) {
                              return;
                          }
                          if (window.viewGrid().hasMaximizedPanel()) {
                              window.viewGrid().toggleMaximized();
                          } else {
                              presentAction->setChecked(false);
                          }
                      });
    window.topBar().addButton(makeButton("quiet", presentAction), ToolbarPriority::medium,
                              ToolbarScope::both);
}

} // namespace

void addViewCommands(MainWindowBase& window) {
    QMenu& menu = window.getMenu(MenuId::view);
    addTabCommands(window);
    menu.addSeparator();
    addLayerCommands(window);
    window.addCommand(MenuId::view, "Fill the window with this view", QKeySequence("Ctrl+F"),
                      [&window] { window.viewGrid().toggleMaximized(); });
    window.addCommand(MenuId::view, "Reset zoom", QKeySequence("Ctrl+Home"),
                      [&window] { window.document().edit("Reset zoom", bindPart(&Display::resetZoom)); });
    menu.addSeparator();
    addThemeCommands(window);
    menu.addSeparator();
    addPresentationCommands(window);
}

} // namespace basislab
