#include "core/io/homework/submission.h"

#include "core/base/input_error.h"
#include "core/io/file_io.h"
#include "core/io/scenes/json_file.h"
#include "core/scene/lesson.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <format>

namespace basislab {
namespace {

constexpr JsonFormat submissionFormat{
    .name = "basislab-answers", .displayName = "file of answers", .version = 1};

void checkSubmissionSize(qint64 byteCount) {
    if (byteCount > maxSubmissionBytes) {
        throw InputError(std::format("The file of answers has {} bytes, but the limit is 1 MB.", byteCount));
    }
}

QString parseBoundedText(const JsonNode& json, int maxLength) {
    QString text = QString::fromStdString(json.toString());
    json.checkMaxCount(text.size(), maxLength, "characters");
    return text;
}

QJsonObject answerToJson(int stepIndex, const SubmittedAnswer& answer) {
    QJsonObject json{{"step", stepIndex + 1}};
    if (answer.response.text.empty()) {
        json["answer"] = answer.response.answer;
    } else {
        json["text"] = QString::fromStdString(answer.response.text);
    }
    if (!answer.goalSettings.isEmpty()) {
        json["goal"] = answer.goalSettings;
    }
    if (answer.isLocked) {
        json["locked"] = true;
    }
    return json;
}

SubmittedAnswer answerFromJson(const JsonNode& json) {
    json.checkKeys({"step", "answer", "text", "goal", "locked"});
    json["goal"].checkKeys({"settings", "own_weights", "points"});
    const std::string text = parseBoundedText(json["text"], maxFreeTextLength).toStdString();
    return {.response = {.answer = text.empty() ? json["answer"].toNumber() : 0, .text = text},
            .goalSettings = json["goal"].value().toObject(),
            .isLocked = json["locked"].toBool()};
}

} // namespace

QString makePrintable(QString text) {
    static const QRegularExpression controls(R"([\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}])");
    return text.replace(controls, " ").simplified();
}

QString normalizeStudentName(const QString& name) {
    static const QRegularExpression invisibleCharacters(R"(\p{Cf})");
    return makePrintable(name.normalized(QString::NormalizationForm_KC).remove(invisibleCharacters))
        .toCaseFolded();
}

QByteArray encodeSubmission(const Submission& submission) {
    QJsonArray answers;
    for (const auto& [stepIndex, answer] : submission.answers) {
        answers << answerToJson(stepIndex, answer);
    }
    QByteArray bytes = submissionFormat.write({{"lesson", submission.lessonTitle},
                                               {"homework", submission.homeworkVersion},
                                               {"student", submission.studentName},
                                               {"answers", answers}});
    checkSubmissionSize(bytes.size());
    return bytes;
}

Submission decodeSubmission(const QByteArray& bytes) {
    checkSubmissionSize(bytes.size());
    const JsonNode json = submissionFormat.read(bytes).content;
    json.checkKeys({"lesson", "homework", "student", "answers"});
    Submission submission{.lessonTitle = QString::fromStdString(json["lesson"].toString()),
                          .homeworkVersion = QString::fromStdString(json["homework"].toString()),
                          .studentName =
                              makePrintable(parseBoundedText(json["student"], maxStudentNameLength))};
    if (normalizeStudentName(submission.studentName).isEmpty()) {
        json["student"].throwError("must be a name");
    }
    for (const JsonNode& answer : json["answers"].getItems()) {
        const auto stepIndex = static_cast<int>(answer["step"].toInteger(1, maxLessonStepCount)) - 1;
        if (!submission.answers.emplace(stepIndex, answerFromJson(answer)).second) {
            answer["step"].throwError("repeats an earlier step");
        }
    }
    return submission;
}

Submission openSubmission(const QString& path) {
    checkSubmissionSize(QFileInfo(path).size());
    return decodeSubmission(readFileBytes(path));
}

} // namespace basislab
