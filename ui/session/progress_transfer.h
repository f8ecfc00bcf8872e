#pragma once

// The progress file, which transfers a student's answers, progress and edited lesson steps to another browser
// or computer.

#include "ui/session/course.h"
#include "ui/session/quiz_controller.h"

#include <QJsonObject>

namespace basislab {

inline constexpr QLatin1StringView progressSuffix(".basisprogress");

struct StepEdit {
    std::string lessonTitle;
    int stepIndex = 0;
    std::string lessonId; ///< Empty unless the lesson is built in.
    std::string stepId;
    Scene scene;

    /// Whether `other` edits the same step.
    bool hasSameStep(const StepEdit& other) const {
        return lessonId == other.lessonId &&
               (lessonId.empty() ? lessonTitle == other.lessonTitle && stepIndex == other.stepIndex
                                 : stepId == other.stepId);
    }
};

struct ProgressArchive {
    QJsonObject entries; ///< The value of ProgressStore::entries().
    std::vector<StepEdit> edits;
};

void saveProgress(const ProgressArchive& archive, const QString& path);
/// Reads the progress file at `path`. Throws InputError if it is invalid.
ProgressArchive openProgress(const QString& path);

/// Counts the answers and step edits that exist in both `first` and `second` with different values.
int countConflicts(const ProgressArchive& first, const ProgressArchive& second);

enum class ConflictPolicy : std::uint8_t { keepLocal, useImported };

/// Returns the entries and edits of `importedArchive` to apply over `localArchive` under `policy`. A lesson's
/// visited steps are the union of those in the two archives.
ProgressArchive selectUpdates(const ProgressArchive& localArchive, ProgressArchive importedArchive,
                              ConflictPolicy policy);

ProgressArchive collectProgress(const Document& document, Course& course, const QuizController& quiz);

/// Applies `updates` to the document and the stores. Returns an error message if `updates` has edits to a
/// lesson that is neither built in nor open. All other updates are still applied.
std::expected<void, QString> applyProgress(ProgressArchive updates, Document& document, Course& course,
                                           QuizController& quiz);

} // namespace basislab
