#pragma once

#include "core/base/cache.h"
#include "core/scene/lesson.h"
#include "ui/session/progress_entry_store.h"

#include <map>
#include <set>

namespace basislab {

/// The result of an attempt at a question or a practice problem.
enum class Outcome : std::uint8_t {
    unanswered,
    correct,
    incorrect,
    revealed, ///< The solution was shown before any response.
    skipped,  ///< The student went past the question without a response.
    ungraded, ///< There is a response without a verdict: free text or an unrevealed prediction.
};

/// The first attempts at the instances of one type of practice problem.
struct PracticeProgress {
    int correctCount = 0;
    int incorrectCount = 0;
    int revealedCount = 0;
    int skippedCount = 0;
    Outcome lastOutcome = Outcome::unanswered;

    bool operator==(const PracticeProgress&) const = default;
};

struct QuestionResult {
    Outcome firstOutcome = Outcome::unanswered; ///< A retry does not change it.
    Outcome latestOutcome = Outcome::unanswered;

    /// Whether the first attempt was incorrect, revealed or skipped, and no retry has been correct.
    bool isOpenMistake() const {
        return firstOutcome != Outcome::unanswered && firstOutcome != Outcome::ungraded &&
               firstOutcome != Outcome::correct && latestOutcome != Outcome::correct &&
               latestOutcome != Outcome::ungraded;
    }

    bool operator==(const QuestionResult&) const = default;
};

struct LessonProgress {
    std::optional<int> lastStepIndex; ///< Empty if the lesson has not been started.
    std::set<int> visitedSteps;
    bool isFinished = false; ///< Whether every step has been visited.
};

/// Stores the answers and the progress in any lesson. The keys (progress_keys.h) do not depend on the path of
/// its file.
class ProgressStore : public ProgressEntryStore {
public:
    using ProgressEntryStore::ProgressEntryStore;

    std::optional<Response> findResponse(const Lesson& lesson, int stepIndex) const;
    void setResponse(const Lesson& lesson, int stepIndex, const std::optional<Response>& response);
    /// Returns the response for each step of `lesson`, or nullopt for a step without one.
    std::vector<std::optional<Response>> listResponses(const Lesson& lesson) const;

    /// Records that the solution of the question at `stepIndex` was shown. A later response does not erase
    /// this.
    void recordReveal(const Lesson& lesson, int stepIndex);
    /// Whether the solution of the question at `stepIndex` was shown before the first response.
    bool wasRevealed(const Lesson& lesson, int stepIndex) const;

    /// Returns the result of each question of `lesson`, by step index.
    std::map<int, QuestionResult> listResults(const Lesson& lesson) const;
    /// Removes the responses, results and visited steps of `lesson`.
    void clearLesson(const Lesson& lesson);

    /// Counts the first attempt at one instance of the problem type `problemId`. Call it once per instance.
    /// Each attempt has its own entry, so merging two sets of entries preserves the attempts of both.
    void recordPracticeOutcome(const QString& problemId, Outcome outcome);
    PracticeProgress getPracticeProgress(const QString& problemId) const;

    LessonProgress getProgress(const Lesson& lesson) const;
    /// Marks the current step of `playback` as visited, and as the step at which to resume.
    void recordVisit(const LessonPlayback& playback);
    bool wasLastVisited(const Lesson& lesson) const;

private:
    struct QuestionKeys {
        QString key;
        QString contentKey; ///< The key that the question had before its lesson had an id.
        QString legacyKey;
    };

    /// Returns the keys of a question. They are cached for the last lesson, since a score needs them all.
    QuestionKeys getQuestionKeys(const Lesson& lesson, int stepIndex) const;
    /// Returns the entry at `keyPrefix` plus the question's key, or else plus its content key.
    QJsonValue findEntry(const QString& keyPrefix, const Lesson& lesson, int stepIndex) const;
    /// Returns the answer stored under any of the question's keys, or null if there is none.
    QJsonValue findAnswer(const Lesson& lesson, int stepIndex) const;
    /// Copies the answers of `lesson` from their content keys and legacy keys to their current keys. Marks
    /// the legacy entries as "migrated", so that a lesson with different scenes does not reuse them.
    void migrateAnswers(const Lesson& lesson);
    QString getFirstOutcomeKey(const Lesson& lesson, int stepIndex) const;
    QuestionResult computeResult(const Lesson& lesson, int stepIndex,
                                 const std::set<int>& visitedSteps) const;
    /// Stores the first outcome of a question if it is final, since it cannot be derived after a retry.
    void storeFirstOutcome(const Lesson& lesson, int stepIndex);

    Lesson migratedLesson_;
    mutable Lesson keyedLesson_;
    mutable std::map<int, QuestionKeys> keysByStep_;
    mutable Cache cache_;
};

} // namespace basislab
