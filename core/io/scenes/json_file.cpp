#include "core/io/scenes/json_file.h"

#include "core/base/input_error.h"
#include "core/io/file_io.h"

#include <QJsonDocument>

#include <algorithm>
#include <cctype>
#include <format>
#include <ranges>

namespace basislab {
namespace {

/// Doubles each backslash that starts no JSON escape, as in a hand-written \lambda. Qt's parser would drop
/// the backslash.
QByteArray escapeStrayBackslashes(const QByteArray& json) {
    QByteArray escapedJson;
    qsizetype copiedCount = 0;
    for (qsizetype index = json.indexOf('\\'); index >= 0; index = json.indexOf('\\', index + 2)) {
        const QByteArray sequence = json.mid(index + 1, 5);
        const bool isCodeUnit = sequence.size() == 5 && sequence.front() == 'u' &&
                                std::ranges::all_of(sequence.sliced(1), [](unsigned char digit) {
                                    return std::isxdigit(digit) != 0;
                                });
        if (!isCodeUnit && !QByteArray(R"("\/bfnrt)").contains(sequence.left(1))) {
            escapedJson += json.sliced(copiedCount, index - copiedCount) + '\\';
            copiedCount = index;
        }
    }
    return escapedJson.isEmpty() ? json : escapedJson + json.sliced(copiedCount);
}

} // namespace

QByteArray JsonFormat::write(QJsonObject content) const {
    content["format"] = name;
    content["version"] = version;
    QByteArray bytes = QJsonDocument(content).toJson();
    if (bytes.size() > maxFileBytes) {
        throw InputError(
            std::format("The {} file would have {} bytes, but the limit is 200 MB. Remove points to save it.",
                        displayName, bytes.size()));
    }
    return bytes;
}

JsonFile JsonFormat::read(const QByteArray& bytes) const {
    QJsonParseError error{};
    const QByteArray json = escapeStrayBackslashes(bytes);
    QJsonObject content = QJsonDocument::fromJson(json, &error).object();
    if (error.error != QJsonParseError::NoError) {
        const qsizetype line = json.left(error.offset).count('\n') + 1;
        throw InputError(std::format("The {} is damaged at line {}: {}.", displayName, line,
                                     error.errorString().toStdString()));
    }
    if (content.take("format") != name) {
        throw InputError(std::format("This is not a BasisLab {}: “format” must be “{}”.", displayName, name));
    }
    const auto fileVersion =
        static_cast<int>(JsonNode(content.take("version"), "version").toInteger(1, 1'000'000));
    if (fileVersion > version) {
        throw InputError(
            std::format("The {} has version {}, from a newer BasisLab. The maximum supported version is {}.",
                        displayName, fileVersion, version));
    }
    return {JsonNode(content), fileVersion};
}

const QJsonValue& JsonNode::requireType(QJsonValue::Type type, const char* typeName) const {
    if (exists() && value_.type() != type) {
        throwError(QString("must be %1").arg(typeName));
    }
    return value_;
}

JsonNode JsonNode::operator[](const QString& key) const {
    return JsonNode(toObject().value(key), path_.isEmpty() ? key : path_ + "." + key);
}

void JsonNode::checkKeys(const QStringList& keys) const {
    for (const QString& key : getKeys()) {
        if (!keys.contains(key)) {
            (*this)[key].throwError("is not a known key");
        }
    }
}

std::vector<JsonNode> JsonNode::getItems() const {
    std::vector<JsonNode> nodes;
    for (const auto& item : toArray()) {
        nodes.emplace_back(item, QString("%1[%2]").arg(path_, QString::number(nodes.size())));
    }
    return nodes;
}

Values JsonNode::toNumbers() const {
    Values values;
    values.reserve(toArray().size());
    for (const auto& item : toArray()) {
        if (!item.isDouble()) {
            throwError("must contain only numbers");
        }
        values.push_back(item.toDouble());
    }
    return values;
}

double JsonNode::toNumber() const {
    if (!value_.isDouble()) {
        throwError("must be a number");
    }
    return value_.toDouble();
}

qint64 JsonNode::toInteger(qint64 minimum, qint64 maximum) const {
    const qint64 value = value_.toInteger(minimum - 1);
    if (value < minimum || value > maximum) {
        throwError(QString("must be an integer from %1 to %2").arg(minimum).arg(maximum));
    }
    return value;
}

void JsonNode::checkMaxCount(qsizetype count, qsizetype maxCount, const char* unit) const {
    if (count > maxCount) {
        throwError(QString("must have at most %1 %2, not %3").arg(maxCount).arg(unit).arg(count));
    }
}

void JsonNode::throwError(const QString& cause) const {
    throw InputError(QString("The file is damaged: “%1” %2.").arg(path_, cause).toStdString());
}

QJsonArray toJsonArray(std::span<const double> numbers) {
    return std::ranges::to<QJsonArray>(numbers);
}

QJsonArray toJsonArray(std::span<const std::string> texts) {
    return texts | std::views::transform(QString::fromStdString) | std::ranges::to<QJsonArray>();
}

} // namespace basislab
