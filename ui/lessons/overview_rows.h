#pragma once

// The order and the texts of the rows in the overview of lessons.

#include "ui/session/catalog.h"
#include "ui/session/progress_store.h"

namespace basislab {

struct LessonGroup {
    QString heading;
    std::vector<const Lesson*> lessons;
};

/// Returns the lessons of `path` unless it is null, and then the other lessons of each part of the course.
std::vector<LessonGroup> groupBuiltInLessons(const CoursePath* path);

/// Returns the title of `lesson` with the student's score or last step, as plain text.
QString formatLessonRow(const Lesson& lesson, const ProgressStore& progressStore);
/// Returns the rich text for the step at `index`. It omits the result of an unrevealed prediction.
QString formatStepRow(const Lesson& lesson, int index, const LessonProgress& progress);

} // namespace basislab
