#include "ui/session/lesson_editor.h"

#include "core/base/input_error.h"
#include "core/io/scenes/lesson_pictures.h"
#include "core/report/feedback.h"
#include "ui/session/catalog.h"
#include "ui/session/step_transfer.h"

#include <QUuid>

#include <algorithm>
#include <format>
#include <ranges>
#include <set>
#include <span>

namespace basislab {
namespace {

/// A longer pause in typing starts a new undo step.
constexpr std::chrono::seconds typingMergeTimeout(2);

std::string generateUniqueId() {
    return QUuid::createUuid().toString(QUuid::Id128).toStdString();
}

LessonStep makeSceneStep(const Scene& scene, StepLayout layout) {
    LessonStep step{.scene = scene, .layout = layout, .id = generateUniqueId()};
    if (!step.isTextOnly()) {
        step.controlKeys = {"order"};
    }
    return step;
}

/// Returns the index of the first step of the group at `index`. A group consists of consecutive predictions
/// and the step that reveals the last of them, or else of one step.
int findGroupStart(const Lesson& lesson, int index) {
    while (lesson.isPrediction(index - 1)) {
        --index;
    }
    return index;
}

/// Returns the index after the last step of the group at `index`.
int findGroupEnd(const Lesson& lesson, int index) {
    while (lesson.isPrediction(index)) {
        ++index;
    }
    return index + 1;
}

/// Returns the indices of the predictions in `lesson` whose next step is not the one that it was in
/// `previousLesson`. A pair in which both steps are new is not listed.
std::vector<int> findChangedPredictions(const Lesson& previousLesson, const Lesson& lesson) {
    std::set<std::string> previousIds;
    std::set<std::pair<std::string, std::string>> previousPairs;
    for (int index = 0; index < std::ssize(previousLesson.steps); ++index) {
        previousIds.insert(previousLesson.steps[index].id);
        if (previousLesson.isPrediction(index)) {
            previousPairs.emplace(previousLesson.steps[index].id, previousLesson.steps[index + 1].id);
        }
    }
    std::vector<int> indices;
    for (int index = 0; index + 1 < std::ssize(lesson.steps); ++index) {
        const std::pair ids(lesson.steps[index].id, lesson.steps[index + 1].id);
        if (lesson.isPrediction(index) && !previousPairs.contains(ids) &&
            (previousIds.contains(ids.first) || previousIds.contains(ids.second))) {
            indices.push_back(index);
        }
    }
    return indices;
}

} // namespace

LessonEditor::LessonEditor(SaveTracker& tracker, QObject* parent)
    : QObject(parent), tracker_(tracker), document_(tracker.document()),
      selection_{document_.playback().stepIndex()} {
    connect(&document_, &Document::stateReplaced, this,
            [this] { selection_ = {document_.playback().stepIndex()}; });
}

bool LessonEditor::open() {
    if (isOpen()) {
        return true;
    }
    LessonPlayback playback = document_.playback();
    if (playback.lesson().homework) {
        document_.status().postMessage("Homework cannot be edited. Edit the lesson that it was made from.");
        return false;
    }
    if (!playback.isActive()) {
        return false;
    }
    if (tracker_.isBundledLesson()) {
        playback.setTitle(playback.lesson().title + " (copy)");
        playback.setId(generateUniqueId());
        document_.replaceDocument("Copy the lesson", document_.scene(), playback, {});
    } else if (listLessonIds().contains(QString::fromStdString(playback.lesson().id))) {
        // A file that was saved from a built-in lesson would otherwise share its stored answers.
        document_.editPlayback("Copy the lesson",
                               [](LessonPlayback& copy, Scene&) { copy.setId(generateUniqueId()); });
    }
    document_.setEditingLesson(true);
    return true;
}

void LessonEditor::startLesson() {
    const Scene scene = document_.scene();
    LessonStep titleStep = makeSceneStep(scene, StepLayout::title);
    titleStep.title = "My lesson";
    const Lesson lesson{.title = titleStep.title,
                        .steps = {titleStep, makeSceneStep(scene, StepLayout::plot)},
                        .id = generateUniqueId()};
    document_.replaceDocument("New lesson", scene, {lesson, 0}, {});
    document_.setEditingLesson(true);
}

void LessonEditor::setSelection(std::vector<int> indices, int currentIndex) {
    if (currentIndex != document_.playback().stepIndex()) {
        document_.selectStep(currentIndex);
    }
    std::ranges::sort(indices);
    selection_ = indices.empty() ? std::vector{currentIndex} : std::move(indices);
    emit selectionChanged();
}

void LessonEditor::editStepList(const QString& undoText, std::size_t selectedCount,
                                const std::function<int(LessonPlayback&, Scene&)>& change) {
    const Lesson previousLesson = document_.playback().lesson();
    const bool isApplied =
        document_.editPlayback(undoText, [&](LessonPlayback& playback, Scene& currentScene) {
            playback.goToStep(change(playback, currentScene), currentScene);
            playback.revealAllLines();
            // Throws if there are too many pictures. Unused pictures are retained, because the text that
            // refers to them may be pasted again.
            collectUsedPictures(playback.lesson());
        });
    if (isApplied) {
        const int firstIndex = document_.playback().stepIndex();
        setSelection(std::views::iota(firstIndex, firstIndex + static_cast<int>(selectedCount)) |
                         std::ranges::to<std::vector>(),
                     firstIndex);
        if (const std::vector<int> indices =
                findChangedPredictions(previousLesson, document_.playback().lesson());
            !indices.empty()) {
            document_.status().postMessage(QString::fromStdString(std::format(
                "The prediction in {} has a new next step, which now reveals it. Check its answer, or undo.",
                formatStepList(indices))));
        }
    }
}

void LessonEditor::addStep(StepLayout layout) {
    LessonStep step = makeSceneStep(document_.scene(), layout);
    if (!document_.playback().isActive()) {
        const Lesson lesson{.title = "My lesson", .steps = {step}, .id = generateUniqueId()};
        document_.replaceDocument("Add step", step.scene, {lesson, 0}, {});
        document_.setEditingLesson(true);
    } else if (open()) {
        if (const LessonStep& currentStep = document_.playback().currentStep();
            !step.isTextOnly() && !currentStep.isTextOnly()) {
            step.controlKeys = currentStep.controlKeys;
            step.quantityKeys = currentStep.quantityKeys;
        }
        editStepList("Add step", 1, [&](LessonPlayback& playback, Scene& currentScene) {
            // Edits that were made outside the editor move to the new step.
            currentScene = playback.currentStep().scene;
            playback.goToStep(selection_.back(), currentScene);
            playback.insertStep(step);
            currentScene = step.scene;
            return playback.stepIndex();
        });
    }
}

void LessonEditor::insertSteps(const QString& undoText, const Lesson& source) {
    editStepList(undoText, source.steps.size(), [&](LessonPlayback& playback, Scene& currentScene) {
        validateStepSource(source);
        Pictures pictures = playback.lesson().pictures;
        const int firstIndex = findGroupEnd(playback.lesson(), selection_.back());
        playback.goToStep(firstIndex - 1, currentScene);
        for (LessonStep step : source.steps) {
            step.id = generateUniqueId();
            copyStepPictures(step, source.pictures, pictures);
            playback.insertStep(step);
            currentScene = step.scene;
        }
        playback.setPictures(pictures);
        return firstIndex;
    });
}

Lesson LessonEditor::copySelection() const {
    return extractSteps(document_.capturePlayback(), selection_);
}

void LessonEditor::removeSelection() {
    const QString undoText = selection_.size() == 1 ? "Delete step" : "Delete steps";
    editStepList(undoText, 1, [this](LessonPlayback& playback, Scene& currentScene) {
        if (std::ssize(selection_) == playback.stepCount()) {
            throw InputError("A lesson must have at least one step. Add another step first.");
        }
        for (const int index : selection_ | std::views::reverse) {
            playback.goToStep(index, currentScene);
            playback.removeStep(currentScene);
        }
        return playback.stepIndex();
    });
}

std::vector<int> LessonEditor::listStepsToMove() const {
    const Lesson& lesson = document_.playback().lesson();
    std::vector<int> indices;
    for (const int index : selection_) {
        if (indices.empty() || index > indices.back()) {
            indices.append_range(
                std::views::iota(findGroupStart(lesson, index), findGroupEnd(lesson, index)));
        }
    }
    return indices;
}

void LessonEditor::moveSelection(int targetIndex) {
    const std::vector<int> indices = listStepsToMove();
    const Lesson& lesson = document_.playback().lesson();
    if (lesson.isPrediction(targetIndex - 1)) {
        targetIndex = targetIndex > indices.front() ? findGroupEnd(lesson, targetIndex)
                                                    : findGroupStart(lesson, targetIndex);
    }
    const QString undoText = indices.size() == 1 ? "Move step" : "Move steps";
    editStepList(undoText, indices.size(), [&](LessonPlayback& playback, Scene& currentScene) {
        // The steps that have been moved so far have the indices from `firstIndex` to `endIndex` - 1.
        int firstIndex = std::clamp(targetIndex, 0, playback.stepCount());
        int endIndex = firstIndex;
        const auto firstLater = std::ranges::lower_bound(indices, firstIndex);
        for (const int index : std::span(indices.begin(), firstLater) | std::views::reverse) {
            playback.goToStep(index, currentScene);
            playback.moveStep(--firstIndex);
        }
        for (const int index : std::span(firstLater, indices.end())) {
            playback.goToStep(index, currentScene);
            playback.moveStep(endIndex++);
        }
        return firstIndex;
    });
}

void LessonEditor::editStep(const QString& undoText, const StepChange& change) {
    document_.editPlayback(undoText, [&](LessonPlayback& playback, Scene&) {
        LessonStep step = playback.currentStep();
        change(step);
        playback.replaceStep(step);
    });
}

void LessonEditor::typeText(const QString& fieldName, const std::function<void(LessonPlayback&)>& change) {
    if (std::exchange(lastFieldName_, fieldName) != fieldName || mergeDeadline_.hasExpired()) {
        document_.history().endMerging();
    }
    mergeDeadline_.setRemainingTime(typingMergeTimeout);
    document_.editLessonText("Typing", change);
}

void LessonEditor::typeInStep(const QString& fieldName, const StepChange& change) {
    typeText(fieldName, [&](LessonPlayback& playback) {
        LessonStep step = playback.currentStep();
        const bool namesLesson = playback.stepIndex() == 0 && step.layout == StepLayout::title &&
                                 step.title == playback.lesson().title;
        change(step);
        if (namesLesson) {
            playback.setTitle(step.title);
        }
        playback.replaceStep(step);
    });
}

void LessonEditor::typeLessonTitle(const std::string& title) {
    typeText("Lesson title", [&](LessonPlayback& playback) { playback.setTitle(title); });
}

void LessonEditor::insertPicture(const std::string& name, const Shared<std::string>& png,
                                 std::size_t offset) {
    editStepList("Add a picture", 1, [&](LessonPlayback& playback, Scene&) {
        LessonStep step = playback.currentStep();
        // The picture is inserted as a separate paragraph, after the line that contains `offset`.
        const std::size_t lineEnd = std::min(step.caption.find('\n', offset), step.caption.size());
        step.caption.insert(lineEnd, std::format("{}![Picture]({})\n", lineEnd > 0 ? "\n\n" : "", name));
        if (step.layout == StepLayout::plot) {
            step.layout = StepLayout::textBesidePlot;
        }
        Pictures pictures = playback.lesson().pictures;
        pictures[name] = png;
        playback.setPictures(pictures);
        playback.replaceStep(step);
        return playback.stepIndex();
    });
}

} // namespace basislab
