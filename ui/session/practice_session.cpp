#include "ui/session/practice_session.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace basislab {
namespace {

std::vector<const ProblemType*> filterProblemTypes(const std::function<bool(const ProblemType&)>& predicate) {
    std::vector<const ProblemType*> types;
    for (const ProblemType& type : getProblemTypes()) {
        if (predicate(type)) {
            types.push_back(&type);
        }
    }
    return types;
}

std::vector<const ProblemType*> listTaughtProblemTypes(const QStringList& lessonIds) {
    return filterProblemTypes([&](const ProblemType& type) {
        return std::ranges::any_of(type.lessonIds, [&](const std::string& id) {
            return lessonIds.contains(QString::fromStdString(id));
        });
    });
}

std::string formatResponseVerdict(const ProblemAnswer& answer, double response) {
    const std::string equation = std::format("${} = {}$", answer.symbol, formatProblemResult(answer.value));
    if (answer.isCorrect(response)) {
        return std::format("**Right:** {}.\n", equation);
    }
    const TypicalMistake* mistake = answer.findMistake(response);
    return std::format("**Wrong:** you typed ${}$.{} The right answer is {}.\n",
                       formatProblemNumber(response), mistake != nullptr ? " " + mistake->explanation : "",
                       equation);
}

} // namespace

PracticeSet makePracticeSet(const QString& title, const QStringList& lessonIds) {
    PracticeSet set{.title = title, .types = listTaughtProblemTypes(lessonIds)};
    if (set.types.empty()) {
        QStringList reviewedIds;
        for (const CoursePath& path : getCoursePaths()) {
            if (std::ranges::find_first_of(path.lessonIds, lessonIds) != path.lessonIds.end()) {
                reviewedIds += path.lessonIds;
            }
        }
        set.types = listTaughtProblemTypes(reviewedIds.isEmpty() ? listLessonIds() : reviewedIds);
    }
    return set;
}

PracticeSet makeMistakePracticeSet(const ProgressStore& store) {
    return {.title = "My mistakes", .types = filterProblemTypes([&](const ProblemType& type) {
                                        const Outcome outcome = getLastPracticeOutcome(store, type);
                                        return outcome != Outcome::unanswered && outcome != Outcome::correct;
                                    })};
}

std::vector<PracticeSet> listPracticeSets(const ProgressStore& store) {
    std::vector<PracticeSet> sets{makePracticeSet("All problems", listLessonIds())};
    for (const CoursePart& part : getCourseParts()) {
        sets.push_back(makePracticeSet(part.title, part.lessonIds));
    }
    for (const CoursePath& path : getCoursePaths()) {
        sets.push_back(makePracticeSet(path.title, path.lessonIds));
    }
    if (PracticeSet mistakes = makeMistakePracticeSet(store); !mistakes.types.empty()) {
        sets.push_back(std::move(mistakes));
    }
    return sets;
}

Outcome getLastPracticeOutcome(const ProgressStore& store, const ProblemType& type) {
    return store.getPracticeProgress(QString::fromStdString(type.id)).lastOutcome;
}

int countSolvedProblemTypes(const ProgressStore& store, const PracticeSet& set) {
    return static_cast<int>(std::ranges::count(set.types, Outcome::correct, [&](const ProblemType* type) {
        return getLastPracticeOutcome(store, *type);
    }));
}

QString formatPracticeResults(const ProgressStore& store, const std::vector<const ProblemType*>& types) {
    QStringList parts;
    for (const auto& [member, label] : {std::pair(&PracticeProgress::correctCount, "right"),
                                        std::pair(&PracticeProgress::incorrectCount, "wrong"),
                                        std::pair(&PracticeProgress::revealedCount, "revealed"),
                                        std::pair(&PracticeProgress::skippedCount, "skipped")}) {
        int problemCount = 0;
        for (const ProblemType* type : types) {
            problemCount += store.getPracticeProgress(QString::fromStdString(type->id)).*member;
        }
        if (problemCount > 0) {
            parts << QString("%1 %2").arg(problemCount).arg(label);
        }
    }
    return parts.join(", ");
}

PracticeSession::PracticeSession(ProgressStore& store, PracticeSet set, std::uint32_t seed)
    : store_(store), set_(std::move(set)), seed_(seed) {
    startProblem(findNextTypeIndex());
}

std::string PracticeSession::formatFeedback() const {
    std::string text;
    for (const auto& [answer, response] : std::views::zip(problem_.answers, responses_)) {
        text += formatResponseVerdict(answer, response);
    }
    return isOpen() ? text : text + "**Solution.** " + problem_.solution;
}

void PracticeSession::submit(const Values& responses) {
    if (isOpen()) {
        responses_ = responses;
        const bool isCorrect =
            std::ranges::equal(problem_.answers, responses, std::mem_fn(&ProblemAnswer::isCorrect));
        finishProblem(isCorrect ? Outcome::correct : Outcome::incorrect);
    }
}

void PracticeSession::startProblem(int index) {
    const std::string previousStatement = problem_.statement;
    typeIndex_ = index;
    while (problem_.statement == previousStatement) {
        problem_ = set_.types.at(index)->generate(seed_++);
    }
    outcome_ = Outcome::unanswered;
    responses_.clear();
}

void PracticeSession::startNextProblem() {
    finishProblem(Outcome::skipped);
    startProblem(findNextTypeIndex());
}

int PracticeSession::findNextTypeIndex() const {
    const int typeCount = static_cast<int>(set_.types.size());
    for (int offset = 1; offset <= typeCount; ++offset) {
        if (const int index = (typeIndex_ + offset) % typeCount;
            getLastPracticeOutcome(store_, *set_.types[index]) != Outcome::correct) {
            return index;
        }
    }
    return typeIndex_ + 1 < typeCount ? typeIndex_ + 1 : 0;
}

void PracticeSession::finishProblem(Outcome outcome) {
    if (isOpen()) {
        outcome_ = outcome;
        store_.recordPracticeOutcome(QString::fromStdString(set_.types[typeIndex_]->id), outcome);
    }
}

} // namespace basislab
