#include "ui/platform/windowing.h"

#include "core/base/work_budget.h"
#include "ui/platform/web/bridge.h"
#include "ui/platform/web/page_integration.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace basislab::platform {
namespace {

/// Converts `payload`, a JavaScript object {path} or {text, pasted}, to MIME data.
std::unique_ptr<QMimeData> makeMimeData(const JsValue& payload) {
    auto data = std::make_unique<QMimeData>();
    if (payload["path"].isString()) {
        data->setUrls({QUrl::fromLocalFile(fromJsString(payload["path"]))});
    } else if (const QString text = fromJsString(payload["text"]); !text.isEmpty()) {
        data->setText(text);
    }
    return data;
}

void sendDropEvents(QWidget& window, const QMimeData& data) {
    if (QApplication::activeModalWidget() == nullptr) {
        QDragEnterEvent enterEvent({}, Qt::CopyAction, &data, {}, {});
        QDropEvent dropEvent({}, Qt::CopyAction, &data, {}, {});
        QApplication::sendEvent(&window, &enterEvent);
        QApplication::sendEvent(&window, &dropEvent);
    }
}

/// Inserts pasted text into the focused field if pasteIntoField accepts it. Otherwise sends `payload` to
/// `window` as a drop.
void handleDropOrPaste(QWidget& window, const JsValue& payload) {
    const auto data = makeMimeData(payload);
    const bool isPastedText = data->hasText() && !data->hasUrls() && payload["pasted"].isTrue();
    if (!isPastedText || !pasteIntoField(data->text())) {
        sendDropEvents(window, *data);
    }
}

void hideSplashWhenIdle(QWidget& window, const std::function<bool()>& hasPendingWork) {
    auto* pollTimer = new QTimer(&window);
    QObject::connect(pollTimer, &QTimer::timeout, pollTimer,
                     [pollTimer, hasPendingWork, pollCount = 0]() mutable {
                         // After 20 polls the splash screen is hidden even if work is pending, so that the
                         // progress of a slow analysis is visible.
                         if (!hasPendingWork() || ++pollCount > 20) {
                             pollTimer->stop();
                             getHost().call<void>("uncover");
                         }
                     });
    pollTimer->start(5);
}

} // namespace

void prepareDisplay(DisplayRequirement /*requirement*/) {
    // Work budgets are reduced, since a single thread does both computation and input handling.
    setWorkBudgetDivisor(4);
}

void runWindow(QWidget& window, const std::function<bool()>& hasPendingWork,
               const std::shared_ptr<void>& owner) {
    static const std::shared_ptr<void> permanentOwner = owner;
    installWindowManager(window);
    registerInspectionHooks(hasPendingWork);
    connectTextInput();
    connectTouchScrolling();
    getHost().call<void>("onBeforeUnload", makeJsFunction([](const JsValue& event) {
                             if (hasDialogWithTypedText()) {
                                 event.call<void>("preventDefault");
                             }
                         }));
    getHost().call<void>("whenGiven", makeJsFunction([&window](const JsValue& payload) {
                             handleDropOrPaste(window, payload);
                         }));
    window.showFullScreen();
    window.activateWindow();
    hideSplashWhenIdle(window, hasPendingWork);
}

void setFullScreen(QWidget& /*window*/, bool isFullScreen) {
    getHost().call<void>("setFullScreen", isFullScreen);
}

} // namespace basislab::platform
