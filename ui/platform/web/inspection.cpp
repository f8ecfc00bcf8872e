#include "ui/platform/web/page_integration.h"

#include "ui/platform/web/bridge.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>

namespace basislab::platform {
namespace {

void appendWidgetEntry(JsValue& entries, const QWidget& widget, const QString& kind, const QString& name,
                       const QString& text, QRect bounds) {
    bounds.moveTopLeft(widget.mapToGlobal(bounds.topLeft()));
    JsValue entry = JsValue::object();
    entry.set("kind", toJsString(kind));
    entry.set("name", toJsString(name));
    entry.set("text", toJsString(QString(text).remove('&')));
    entry.set("description", toJsString(widget.accessibleDescription()));
    entry.set("x", bounds.x());
    entry.set("y", bounds.y());
    entry.set("width", bounds.width());
    entry.set("height", bounds.height());
    entries.call<void>("push", entry);
}

template <class Menu>
void appendMenuEntries(JsValue& entries, QWidget* candidate) {
    if (const auto* menu = qobject_cast<Menu*>(candidate)) {
        for (QAction* action : menu->actions()) {
            appendWidgetEntry(entries, *menu, "entry", {}, action->text(), menu->actionGeometry(action));
        }
    }
}

void listWidgets(JsValue entries) {
    for (QWidget* widget : QApplication::allWidgets()) {
        if (widget->isVisible() && !widget->visibleRegion().isEmpty()) {
            appendWidgetEntry(entries, *widget, widget->metaObject()->className(), widget->accessibleName(),
                              widget->property("text").toString(), widget->rect());
            appendMenuEntries<QMenu>(entries, widget);
            appendMenuEntries<QMenuBar>(entries, widget);
        }
    }
}

} // namespace

void registerInspectionHooks(const std::function<bool()>& hasPendingWork) {
    getHost().set("listWidgets", makeJsFunction(listWidgets));
    getHost().set("askIsBehind",
                  makeJsFunction([hasPendingWork](const JsValue& reply) { reply(hasPendingWork()); }));
}

} // namespace basislab::platform
