#pragma once

// Versioned JSON for scenes and lessons. Every read error names the path of the invalid value.

#include "core/base/samples.h"

#include <QJsonArray>
#include <QJsonObject>

namespace basislab {

/// A JSON value and its path in the document. The getters throw InputError if the value has another type.
class JsonNode {
public:
    explicit JsonNode(QJsonValue value, QString path = {})
        : value_(std::move(value)), path_(std::move(path)) {}

    bool exists() const { return !value_.isUndefined(); }
    const QJsonValue& value() const { return value_; }
    JsonNode operator[](const QString& key) const;
    /// Throws InputError for any key outside `keys`, which would otherwise be dropped silently.
    void checkKeys(const QStringList& keys) const;

    /// getKeys, getItems, toNumbers and toString return an empty list or string if the value is absent.
    QStringList getKeys() const { return toObject().keys(); }
    std::vector<JsonNode> getItems() const;
    Values toNumbers() const;
    std::string toString() const {
        return requireType(QJsonValue::String, "a string").toString().toStdString();
    }
    double toNumber() const;
    /// Returns false if the value is absent.
    bool toBool() const { return requireType(QJsonValue::Bool, "true or false").toBool(); }
    qint64 toInteger(qint64 minimum, qint64 maximum) const;

    /// Throws InputError if `count` exceeds `maxCount`. `unit` is a plural noun for the message.
    void checkMaxCount(qsizetype count, qsizetype maxCount, const char* unit) const;
    [[noreturn]] void throwError(const QString& cause) const;

private:
    /// Returns the value, which must be absent or have `type`. `typeName` names `type` in the error message.
    const QJsonValue& requireType(QJsonValue::Type type, const char* typeName) const;
    QJsonObject toObject() const { return requireType(QJsonValue::Object, "an object").toObject(); }
    QJsonArray toArray() const { return requireType(QJsonValue::Array, "an array").toArray(); }

    QJsonValue value_;
    QString path_;
};

struct JsonFile {
    JsonNode content;
    int version; ///< The format version that the file was written in.
};

struct JsonFormat {
    const char* name;        ///< The value of the file's "format" key.
    const char* displayName; ///< The file type's name in error messages.
    int version;

    /// Serializes `content` with the format's name and version. Throws InputError if the result would exceed
    /// `maxFileBytes`, the limit for reading.
    QByteArray write(QJsonObject content) const;
    /// Parses `bytes`. Throws InputError if `bytes` is invalid JSON, or has another format or a later
    /// version.
    JsonFile read(const QByteArray& bytes) const;
};

QJsonArray toJsonArray(std::span<const double> numbers);
QJsonArray toJsonArray(std::span<const std::string> texts);

} // namespace basislab
