#include "core/base/input_error.h"
#include "core/io/homework/goal_settings.h"
#include "core/io/homework/submission.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/lesson_pictures.h"
#include "core/io/scenes/scene_file.h"
#include "core/scene/sampling.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace {

/// Checks that `bytes` either throws InputError, or yields a submission that round-trips exactly and whose
/// goals yield valid scenes.
void checkSubmission(const QByteArray& bytes) {
    using namespace basislab;
    const Submission submission = decodeSubmission(bytes);
    if (decodeSubmission(encodeSubmission(submission)) != submission) {
        std::abort();
    }
    Cache cache;
    const LessonStep step{
        .controlKeys = {"order"},
        .question =
            Question{.kind = QuestionKind::goal, .quantityKey = "own.train", .allowsDataEdits = true}};
    for (const SubmittedAnswer& answer : submission.answers | std::views::values) {
        applyGoalSettings(step, answer.goalSettings, cache);
    }
}

} // namespace

/// Checks that parsing `data` either throws InputError, or yields a scene whose points can be generated and
/// that round-trips exactly.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace basislab;
    const QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    Lesson lesson;
    try {
        if (bytes.contains("basislab-answers")) {
            checkSubmission(bytes);
            return 0;
        }
        if (bytes.contains("basislab-lesson")) {
            lesson = decodeLesson(bytes);
        } else {
            lesson.steps.append({decodeScene(bytes)});
        }
        const Scene& scene = lesson.steps.back().scene;
        if (scene.data.getPointCount() < 1000 &&
            generateAllPoints(scene.data).size() != scene.data.getPointCount()) {
            std::abort();
        }
    } catch (const InputError&) {
        return 0;
    }
    const Scene scene = lesson.steps.back().scene;
    lesson.steps.append({scene});
    lesson.pictures = collectUsedPictures(lesson);
    const Scene savedScene = decodeScene(encodeScene(scene));
    const Lesson savedLesson = decodeLesson(encodeLesson(lesson));
    // A file omits removed table rows, so such a scene is unchanged only from its second saving on.
    const bool hasRemovedPoints = std::ranges::any_of(
        lesson.steps, [](const LessonStep& step) { return !step.scene.data.removedIndices->empty(); });
    if (savedScene.data.getPointCount() != scene.data.getPointCount() ||
        decodeScene(encodeScene(savedScene)) != savedScene ||
        decodeLesson(encodeLesson(savedLesson)) != savedLesson ||
        (!hasRemovedPoints && (savedScene != scene || savedLesson != lesson))) {
        std::abort();
    }
    return 0;
}
