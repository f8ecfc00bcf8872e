#include "ui/platform/web/bridge.h"

#include <emscripten/bind.h>

#include <deque>

namespace basislab::platform {
namespace {

auto& getJsCallbacks() {
    static std::deque<std::function<void(const JsValue&)>> functions;
    return functions;
}

void invokeCallback(int callbackIndex, const JsValue& argument) {
    getJsCallbacks().at(callbackIndex)(argument);
}

} // namespace

EMSCRIPTEN_BINDINGS(bridge) {
    emscripten::function("callBack", &invokeCallback);
}

JsValue getHost() {
    return JsValue::module_property("host");
}

JsValue makeJsFunction(std::function<void(const JsValue&)> function) {
    const int callbackIndex = static_cast<int>(getJsCallbacks().size());
    getJsCallbacks().push_back(std::move(function));
    return JsValue::module_property("callBack").call<JsValue>("bind", JsValue::null(), callbackIndex);
}

JsValue toJsString(const QString& text) {
    return JsValue(text.toStdString());
}

QString fromJsString(const JsValue& text) {
    return QString::fromStdString(text.as<std::string>());
}

} // namespace basislab::platform
