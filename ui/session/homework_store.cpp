#include "ui/session/homework_store.h"

#include "core/base/input_error.h"
#include "core/io/file_io.h"
#include "core/report/answers.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>

namespace basislab {
namespace {

constexpr int homeworkWriteDelayMs = 200;

/// Replaces the answers of `submission` by those in the file at `path`, if it exists. An invalid file is
/// renamed, so that it neither blocks a write nor is overwritten. Returns a message about that, or else an
/// empty string. Throws InputError if the file can be neither read nor renamed.
QString loadStoredAnswers(const QString& path, Submission& submission) {
    try {
        if (QFile::exists(path)) {
            submission.answers = openSubmission(path).answers;
        }
        return {};
    } catch (const InputError& error) {
        return QString("The file with your earlier answers cannot be read. %1\nIt was renamed to “%2”, and "
                       "your answers are now saved in a new file.")
            .arg(QString::fromUtf8(error.what()), QDir::toNativeSeparators(renameDamagedFile(path)));
    }
}

void updateAnswer(Submission& submission, int stepIndex, const std::optional<SubmittedAnswer>& answer) {
    if (answer) {
        submission.answers[stepIndex] = *answer;
    } else {
        submission.answers.erase(stepIndex);
    }
}

} // namespace

HomeworkStore::HomeworkStore(QString directory) : directory_(std::move(directory)) {
    connect(&writer_, &DebouncedWriter::failed, this, &HomeworkStore::failed);
}

// NOLINTNEXTLINE(bugprone-exception-escape): the std::function objects that flush() calls are never empty.
HomeworkStore::~HomeworkStore() {
    blockSignals(true);
    writer_.flush();
}

void HomeworkStore::selectLesson(const Lesson& lesson) {
    const HomeworkSettings settings = lesson.homework.value_or(HomeworkSettings());
    const QString name = QString::fromStdString(settings.studentName);
    const QString version = QString::fromStdString(settings.version);
    if (name == submission_.studentName && version == submission_.homeworkVersion) {
        return;
    }
    writer_.flush();
    changedAnswers_.clear();
    path_.clear();
    submission_ = {
        .lessonTitle = QString::fromStdString(lesson.title), .homeworkVersion = version, .studentName = name};
    if (name.isEmpty()) {
        return;
    }
    const QByteArray key = (version + "\n" + normalizeStudentName(name)).toUtf8();
    path_ = directory_ + "/" + QCryptographicHash::hash(key, QCryptographicHash::Sha256).toHex().left(32) +
            submissionSuffix;
    try {
        if (const QString warning = loadStoredAnswers(path_, submission_); !warning.isEmpty()) {
            emit failed(warning);
        }
    } catch (const InputError& error) {
        emit failed("Cannot read your earlier answers. " + QString::fromUtf8(error.what()));
    }
    std::erase_if(submission_.answers, [&](const auto& entry) {
        const auto& [index, answer] = entry;
        return index >= std::ssize(lesson.steps) || !lesson.steps[index].question ||
               !isValidResponse(lesson.steps[index].question.value(), answer.response);
    });
}

std::optional<SubmittedAnswer> HomeworkStore::findAnswer(int stepIndex) const {
    const auto it = submission_.answers.find(stepIndex);
    return it == submission_.answers.end() ? std::nullopt : std::optional(it->second);
}

void HomeworkStore::setAnswer(int stepIndex, const std::optional<SubmittedAnswer>& answer) {
    if (const auto previousAnswer = findAnswer(stepIndex);
        path_.isEmpty() || (previousAnswer && previousAnswer->isLocked)) {
        return;
    }
    updateAnswer(submission_, stepIndex, answer);
    changedAnswers_[stepIndex] = answer;
    writer_.scheduleWrite(homeworkWriteDelayMs);
}

void HomeworkStore::lockPredictions(const LessonPlayback& playback) {
    for (int stepIndex = 0; stepIndex < playback.stepIndex(); ++stepIndex) {
        if (std::optional<SubmittedAnswer> answer = findAnswer(stepIndex);
            answer && playback.lesson().isPrediction(stepIndex)) {
            answer->isLocked = true;
            setAnswer(stepIndex, answer);
        }
    }
}

DebouncedWriter::WriteTask HomeworkStore::makeWriteTask() {
    return [this, directory = directory_, path = path_, submission = submission_,
            changedAnswers = changedAnswers_] {
        QString warning;
        if (!changedAnswers.empty()) {
            Submission mergedSubmission = submission;
            warning = loadStoredAnswers(path, mergedSubmission);
            for (const auto& [stepIndex, answer] : changedAnswers) {
                updateAnswer(mergedSubmission, stepIndex, answer);
            }
            createPrivateDirectory(directory);
            writeAtomically(path, encodeSubmission(mergedSubmission));
        }
        return [this, path, changedAnswers, warning] {
            if (path == path_ && changedAnswers == changedAnswers_) {
                changedAnswers_.clear();
            }
            if (!warning.isEmpty()) {
                emit failed(warning);
            }
        };
    };
}

} // namespace basislab
