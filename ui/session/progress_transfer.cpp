#include "ui/session/progress_transfer.h"

#include "core/io/file_io.h"
#include "core/io/scenes/json_file.h"
#include "core/io/scenes/scene_file.h"
#include "ui/session/catalog.h"
#include "ui/session/changes.h"
#include "ui/session/progress_migration.h"

#include <QJsonDocument>

namespace basislab {
namespace {

constexpr JsonFormat archiveFormat{
    .name = "basislab-progress-archive", .displayName = "progress file", .version = 2};

bool isAnswerEntry(const QJsonValue& entry) {
    return entry.toObject().contains("given");
}

bool hasConflictingAnswer(const ProgressArchive& archive, const QString& key, const QJsonValue& entry) {
    return isAnswerEntry(entry) && isAnswerEntry(archive.entries[key]) && archive.entries[key] != entry;
}

bool hasConflictingEdit(const ProgressArchive& archive, const StepEdit& edit) {
    return std::ranges::any_of(archive.edits, [&](const StepEdit& other) {
        return edit.hasSameStep(other) && other.scene != edit.scene;
    });
}

QJsonObject addVisitedSteps(QJsonObject entry, const QJsonArray& steps) {
    QJsonArray visitedSteps = entry.value("seen").toArray();
    for (const QJsonValue step : steps) {
        if (!visitedSteps.contains(step)) {
            visitedSteps << step;
        }
    }
    entry["seen"] = visitedSteps;
    return entry;
}

StepEdit stepEditFromJson(const JsonNode& json, int version) {
    StepEdit edit{.lessonTitle = json["lesson"].toString(),
                  .stepIndex = static_cast<int>(json["step"].toInteger(0, maxLessonStepCount - 1)),
                  .lessonId = json["lesson-id"].toString(),
                  .stepId = json["step-id"].toString(),
                  .scene = decodeScene(QJsonDocument(json["scene"].value().toObject()).toJson())};
    validateForWindow(edit.scene);
    if (version == 1) {
        edit.lessonId = findReleasedLessonId(edit.lessonTitle);
        edit.stepId = edit.lessonId.empty() ? "" : getReleasedStepId(edit.stepIndex);
    }
    return edit;
}

/// Whether importing `entry` over `localEntry` would erase local progress: a null entry is a cleared one, and
/// a first outcome other than "correct" is final.
bool erasesLocalEntry(const QString& key, const QJsonValue& entry, const QJsonValue& localEntry) {
    return (entry.isNull() && !localEntry.isUndefined()) ||
           (key.startsWith("first/") && localEntry.isString() && localEntry != "correct");
}

/// Returns the index of the step of `lesson` that `edit` belongs to, if any.
std::optional<int> findEditedStep(const StepEdit& edit, const Lesson& lesson) {
    if (isBuiltInLesson(lesson)) {
        return edit.lessonId == lesson.id ? findStepIndex(lesson, edit.stepId) : std::nullopt;
    }
    // A copy of a released lesson has no id, and a version 1 file does not distinguish it from the original.
    if (edit.lessonTitle != lesson.title || (!edit.lessonId.empty() && !lesson.id.empty())) {
        return std::nullopt;
    }
    return findStepIndex(lesson, edit.stepId).or_else([&] {
        return edit.stepIndex < std::ssize(lesson.steps) ? std::optional(edit.stepIndex) : std::nullopt;
    });
}

/// Moves the edits that belong to the playback's lesson from `edits` into `playback`.
void takeEdits(std::vector<StepEdit>& edits, LessonPlayback& playback) {
    std::erase_if(edits, [&playback](const StepEdit& edit) {
        const std::optional<int> stepIndex = findEditedStep(edit, playback.lesson());
        if (stepIndex) {
            playback.saveStepEdits(*stepIndex, edit.scene);
        }
        return stepIndex.has_value();
    });
}

} // namespace

void saveProgress(const ProgressArchive& archive, const QString& path) {
    QJsonArray edits;
    for (const StepEdit& edit : archive.edits) {
        edits << QJsonObject{{"lesson", QString::fromStdString(edit.lessonTitle)},
                             {"step", edit.stepIndex},
                             {"lesson-id", QString::fromStdString(edit.lessonId)},
                             {"step-id", QString::fromStdString(edit.stepId)},
                             {"scene", QJsonDocument::fromJson(encodeScene(edit.scene)).object()}};
    }
    writeAtomically(path, archiveFormat.write({{"entries", archive.entries}, {"edits", edits}}));
}

ProgressArchive openProgress(const QString& path) {
    const auto [json, version] = archiveFormat.read(readFileBytes(path));
    json.checkKeys({"entries", "edits"});
    ProgressArchive archive;
    for (const QString& key : json["entries"].getKeys()) {
        archive.entries[key] = json["entries"][key].value();
    }
    archive.entries = migrateProgressEntries(archive.entries);
    for (const JsonNode& edit : json["edits"].getItems()) {
        archive.edits.push_back(stepEditFromJson(edit, version));
    }
    return archive;
}

int countConflicts(const ProgressArchive& first, const ProgressArchive& second) {
    const auto isAnswerConflict = [&](const QString& key) {
        return hasConflictingAnswer(first, key, second.entries[key]);
    };
    const auto isEditConflict = [&](const StepEdit& edit) { return hasConflictingEdit(first, edit); };
    return static_cast<int>(std::ranges::count_if(second.entries.keys(), isAnswerConflict) +
                            std::ranges::count_if(second.edits, isEditConflict));
}

ProgressArchive selectUpdates(const ProgressArchive& localArchive, ProgressArchive importedArchive,
                              ConflictPolicy policy) {
    const bool prefersLocal = policy == ConflictPolicy::keepLocal;
    for (const QString& key : importedArchive.entries.keys()) {
        const QJsonValue entry = importedArchive.entries.value(key);
        const QJsonValue localEntry = localArchive.entries[key];
        if ((prefersLocal && hasConflictingAnswer(localArchive, key, entry)) ||
            erasesLocalEntry(key, entry, localEntry)) {
            importedArchive.entries.remove(key);
        } else if (entry["seen"].isArray()) {
            importedArchive.entries[key] = addVisitedSteps(entry.toObject(), localEntry["seen"].toArray());
        }
    }
    std::erase_if(importedArchive.edits, [&](const StepEdit& edit) {
        return prefersLocal && hasConflictingEdit(localArchive, edit);
    });
    return importedArchive;
}

ProgressArchive collectProgress(const Document& document, Course& course, const QuizController& quiz) {
    ProgressArchive archive{.entries = quiz.progressStore().entries()};
    const auto addEdits = [&archive](const LessonPlayback& playback) {
        for (const int stepIndex : findModifiedSteps(playback)) {
            archive.edits.push_back(
                {.lessonTitle = playback.lesson().title,
                 .stepIndex = stepIndex,
                 .lessonId = isBuiltInLesson(playback.lesson()) ? playback.lesson().id : "",
                 .stepId = playback.lesson().steps[stepIndex].id,
                 .scene = playback.getStepScene(stepIndex)});
        }
    };
    for (int lessonIndex = 0; lessonIndex < std::ssize(getBuiltInLessons()); ++lessonIndex) {
        addEdits(course.stateStore().loadPlayback(lessonIndex));
    }
    if (!course.isActive()) {
        addEdits(document.capturePlayback());
    }
    return archive;
}

std::expected<void, QString> applyProgress(ProgressArchive updates, Document& document, Course& course,
                                           QuizController& quiz) {
    quiz.importProgressEntries(updates.entries);
    if (document.playback().isActive()) {
        document.editPlayback("Restore progress", [&](LessonPlayback& playback, Scene& scene) {
            playback.saveStepEdits(playback.stepIndex(), scene);
            takeEdits(updates.edits, playback);
            scene = playback.getStepScene(playback.stepIndex());
            playback.goToStep(quiz.progressStore().getProgress(playback.lesson()).lastStepIndex.value_or(0),
                              scene);
        });
    }
    for (int lessonIndex = 0; lessonIndex < std::ssize(getBuiltInLessons()); ++lessonIndex) {
        LessonPlayback playback = course.stateStore().loadPlayback(lessonIndex);
        takeEdits(updates.edits, playback);
        course.stateStore().storePlayback(lessonIndex, playback);
    }
    if (updates.edits.empty()) {
        return {};
    }
    if (const StepEdit& edit = updates.edits.front(); !edit.lessonId.empty()) {
        return std::unexpected(
            QString("The answers were restored, but the edits to step %1 of the lesson “%2” were not, "
                    "because the lesson no longer has that step.")
                .arg(edit.stepIndex + 1)
                .arg(QString::fromStdString(edit.lessonTitle)));
    }
    return std::unexpected(QString("The answers were restored, but the edits to the lesson “%1” were not, "
                                   "because it is not open. Open that lesson, and restore the file again.")
                               .arg(QString::fromStdString(updates.edits.front().lessonTitle)));
}

} // namespace basislab
