#pragma once

// The keys of progress.json. Stored progress is looked up by key, so the computed values must never change.

#include "core/base/cache.h"
#include "core/scene/lesson.h"

#include <QString>

namespace basislab {

QString makeBuiltInLessonKey(const QString& lessonId);

/// Returns the key of a built-in lesson, which contains its id. For any other lesson, returns a hash of its
/// title and its first step's scene.
QString computeLessonKey(const Lesson& lesson, Cache& cache);

/// Returns the key of the question at `stepIndex`, which is independent of the question's text if the lesson
/// and the step have ids. In a built-in lesson, it has those ids and the grading rule. In an author's lesson,
/// it is a hash of the ids, the choices, the solution and the scenes. Without ids, and in a homework copy or
/// a modified built-in lesson, it is the content key.
QString computeQuestionKey(const Lesson& lesson, int stepIndex, Cache& cache);

/// Returns a hash of the lesson title, the question without its feedback, the step's scene (and the next
/// step's for a prediction), and the question's repetition index and count.
QString computeContentQuestionKey(const Lesson& lesson, int stepIndex, Cache& cache);

/// These two functions return the keys of earlier versions, which hash a caption but no scene.
QString computeLegacyLessonKey(const Lesson& lesson);
QString computeLegacyQuestionKey(const Lesson& lesson, int stepIndex);

} // namespace basislab
