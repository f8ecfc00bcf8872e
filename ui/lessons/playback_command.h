#pragma once

#include "ui/panels/main_window_base.h"

#include <QAction>

namespace basislab {

using PlaybackCondition = std::function<bool(const LessonPlayback&)>;

/// Adds a command to the Lessons menu that is enabled while `isEnabled` returns true.
inline QAction* addPlaybackCommand(MainWindowBase& window, const QString& text, const QString& shortcut,
                                   const PlaybackCondition& isEnabled, const std::function<void()>& handler) {
    QAction* action = window.addCommand(MenuId::lessons, text, shortcut, handler);
    window.document().observeChanges(action, [action, isEnabled, &window] {
        action->setEnabled(isEnabled(window.document().playback()));
    });
    return action;
}

/// The property of the actions that the editor lists in its Hand out menu.
inline constexpr const char* handOutProperty = "isHandOutCommand";

/// Like addPlaybackCommand(), but the command also appears in the editor's Hand out menu.
inline QAction* addHandOutCommand(MainWindowBase& window, const QString& text,
                                  const PlaybackCondition& isEnabled, const std::function<void()>& handler) {
    QAction* action = addPlaybackCommand(window, text, "", isEnabled, handler);
    action->setProperty(handOutProperty, true);
    return action;
}

} // namespace basislab
