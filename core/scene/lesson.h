#pragma once

#include "core/scene/question.h"
#include "core/scene/scene.h"

#include <map>

namespace basislab {

constexpr int maxLessonStepCount = 500;

constexpr int maxDerivationLineCount = 40;
constexpr int maxStepQuantityCount = 4;

enum class StepLayout : std::uint8_t { plot, textBesidePlot, text, title };

/// One step of a lesson. Its texts are rich text, with TeX between dollar signs.
struct LessonStep {
    Scene scene;
    std::string caption;
    std::string formula;
    std::vector<std::string> controlKeys; ///< The parameters whose controls are shown.
    bool asksForPrediction = false;       ///< Students predict what the next step reveals.
    std::vector<std::string> derivation;
    std::vector<std::string> quantityKeys; ///< The quantities that are displayed.
    std::optional<Question> question;
    StepLayout layout = StepLayout::plot;
    std::string title;
    std::string id; ///< Identifies the step within its lesson, whatever its texts and index; may be empty.

    bool isTextOnly() const { return layout == StepLayout::text || layout == StepLayout::title; }
    /// Returns whether the caption and the formula are the slide's text, rather than a caption below it.
    bool isCaptionOnSlide() const {
        const bool isUntitledExercise = title.empty() && (!derivation.empty() || question);
        return layout == StepLayout::text ? !isUntitledExercise : layout != StepLayout::plot;
    }

    bool operator==(const LessonStep&) const = default;
};

/// The settings of a homework copy, which is the students' copy of a lesson and has no solutions.
struct HomeworkSettings {
    std::string version;                ///< A digest of the copy's content, which each submission repeats.
    std::vector<int> variedStepIndices; ///< The steps whose data is seeded by the student's name.
    std::string studentName;            ///< Empty until a student has entered a name.

    bool operator==(const HomeworkSettings&) const = default;
};

struct Lesson {
    std::string title;
    ChunkedList<LessonStep> steps;
    std::string id; ///< Identifies the lesson, whatever its title; may be empty.
    /// The PNG bytes of each picture, by the name that the steps' texts use.
    std::map<std::string, Shared<std::string>> pictures;
    std::optional<HomeworkSettings> homework; ///< Set only in a homework copy.

    /// Returns whether the question of the step at `index` is a prediction, which the next step answers.
    bool isPrediction(int index) const;
    /// Returns the number of derivation lines that are initially visible: those shared with the previous
    /// step, plus one.
    int countInitialLines(int index) const;

    bool operator==(const Lesson&) const = default;
};

/// The playback state of a lesson. The document owns the scene of the current step, and passes it as
/// `currentScene`.
class LessonPlayback {
public:
    LessonPlayback() = default;
    LessonPlayback(const Lesson& lesson, int index);

    bool isActive() const { return stepCount() > 0; }
    const Lesson& lesson() const { return *lesson_; }
    int stepCount() const { return static_cast<int>(lesson_->steps.size()); }
    int stepIndex() const { return stepIndex_; }
    const LessonStep& currentStep() const { return lesson_->steps.at(stepIndex_); }
    /// Returns the edited scene of the step at `index`, or else the lesson's original.
    const Scene& getStepScene(int index) const;

    /// Returns the derivation lines revealed so far. A step reveals its derivation line by line, and then the
    /// answer to its question.
    std::vector<std::string> getVisibleLines() const;
    bool hasHiddenLines() const { return revealedCount_ < countInitiallyHiddenLines(); }
    bool isAnswerShown() const { return revealedCount_ > countInitiallyHiddenLines(); }
    bool hasRevealedItems() const { return revealedCount_ > 0; }
    void revealNext() { ++revealedCount_; }
    void hideLastItem() { --revealedCount_; }
    /// Reveals every line, but not the answer.
    void revealAllLines() { revealedCount_ = countInitiallyHiddenLines(); }

    /// Stores `scene` as the edited scene of the step at `index`.
    void saveStepEdits(int index, const Scene& scene);
    /// Writes the edited scene of the step at `index` into the lesson.
    void commitStepEdits(int index);
    /// Stores `currentScene` as the edits of the current step, and replaces it with the scene of the step at
    /// `index`.
    void goToStep(int index, Scene& currentScene);
    void setTitle(const std::string& title);
    void setId(const std::string& id);
    void setPictures(const decltype(Lesson::pictures)& pictures);
    /// Inserts `step` after the current step, and makes it current.
    void insertStep(const LessonStep& step);
    void replaceStep(const LessonStep& step);
    void removeStep(Scene& currentScene);
    void moveStep(int targetIndex);

    bool operator==(const LessonPlayback&) const = default;

private:
    /// Empty for an unedited step.
    using EditedScene = Shared<std::optional<Scene>>;

    /// Calls `mutate` with the steps and their edited scenes.
    template <class Mutation>
    void modifySteps(Mutation mutate);

    int countInitiallyHiddenLines() const;

    Shared<Lesson> lesson_;
    Shared<ChunkedList<EditedScene>> editedScenes_;
    int stepIndex_ = 0;
    int revealedCount_ = 0; ///< The number of lines and answers revealed since the step became current.
};

} // namespace basislab
