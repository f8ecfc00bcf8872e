#include "core/io/homework/grading.h"

#include "core/base/input_error.h"
#include "core/base/parallel_map.h"
#include "core/io/homework/goal_settings.h"
#include "core/io/homework/homework_copy.h"
#include "core/io/homework/submission.h"
#include "core/io/scenes/lesson_file.h"
#include "core/report/answers.h"
#include "core/report/feedback.h"

#include <QDir>

#include <algorithm>
#include <cmath>
#include <expected>
#include <format>

namespace basislab {
namespace {

struct GradedFile {
    StudentGrades grades;
    bool hasIndividualData = false;
    QStringList warnings;
};

class Grader {
public:
    Grader(const Lesson& lesson, Cache& cache)
        : lesson_(decodeLesson(encodeLesson(lesson))), cache_(cache),
          variableStepIndices_(findVariableSteps(lesson_, cache)),
          commonVersion_(computeHomeworkVersion(lesson_, {})),
          variedVersion_(computeHomeworkVersion(lesson_, variableStepIndices_)) {}

    GradedFile gradeSubmission(const Submission& submission) const {
        validateSubmission(submission);
        GradedFile file{.grades = {.studentName = submission.studentName},
                        .hasIndividualData = submission.homeworkVersion.toStdString() != commonVersion_};
        for (int index = 0; index < std::ssize(lesson_.steps); ++index) {
            if (const auto it = submission.answers.find(index); it != submission.answers.end()) {
                file.grades.answers.push_back(gradeAnswer(index, it->second, file));
            } else if (lesson_.steps[index].question) {
                file.grades.answers.emplace_back();
            }
        }
        return file;
    }

private:
    void validateSubmission(const Submission& submission) const {
        if (const std::string version = submission.homeworkVersion.toStdString();
            version != commonVersion_ && version != variedVersion_) {
            throw InputError(submission.lessonTitle.toStdString() == lesson_.title
                                 ? "It is for another version of this lesson, with other questions or scenes."
                                 : std::format("It is for another lesson, “{}”.",
                                               submission.lessonTitle.left(80).toStdString()));
        }
        for (const auto& [index, answer] : submission.answers) {
            if (index >= std::ssize(lesson_.steps) || !lesson_.steps[index].question ||
                !isValidResponse(lesson_.steps[index].question.value(), answer.response)) {
                throw InputError(std::format(
                    "The file is damaged: its answer to step {} does not fit the lesson.", index + 1));
            }
        }
    }

    GradedAnswer gradeAnswer(int index, const SubmittedAnswer& answer, GradedFile& file) const {
        const LessonStep& step = lesson_.steps[index];
        const Question& question = step.question.value();
        Scene scene = getQuestionScene(lesson_, index);
        if (question.kind == QuestionKind::goal) {
            scene = applyGoalSettings(step, answer.goalSettings, cache_);
        } else if (file.hasIndividualData && std::ranges::contains(variableStepIndices_, index)) {
            scene = withStudentSeed(scene, file.grades.studentName);
        }
        Response response = answer.response;
        response.quantityValue = evaluateQuestion(question, scene, cache_);
        const bool isDefined = std::isfinite(response.quantityValue);
        if (!isDefined && question.kind == QuestionKind::number) {
            file.warnings
                << QString("The answer of step %1 is undefined for this student's data, and has 0 points.")
                       .arg(index + 1);
        }
        return {.response = response, .isCorrect = isDefined && isCorrectResponse(question, response)};
    }

    Lesson lesson_;
    Cache& cache_;
    std::vector<int> variableStepIndices_;
    std::string commonVersion_; ///< The version of the copy in which all students have the same data.
    std::string variedVersion_;
};

} // namespace

int StudentGrades::countCorrectAnswers() const {
    return static_cast<int>(std::ranges::count(answers, true, &GradedAnswer::isCorrect));
}

Gradebook gradeSubmissions(const Lesson& lesson, const QStringList& paths, Cache& cache) {
    requireSolutions(lesson);
    if (paths.size() > maxSubmissionCount) {
        throw InputError(
            std::format("At most {} files can be graded at once, not {}.", maxSubmissionCount, paths.size()));
    }
    const Grader grader(lesson, cache);
    const auto files =
        parallelMap(static_cast<int>(paths.size()), [&](int i) -> std::expected<GradedFile, QString> {
            try {
                return grader.gradeSubmission(openSubmission(paths[i]));
            } catch (const InputError& error) {
                return std::unexpected(QString::fromUtf8(error.what()).left(300));
            }
        });
    Gradebook gradebook;
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        if (const std::optional<Question>& question = lesson.steps[index].question) {
            gradebook.questions.push_back({.stepIndex = index, .question = *question});
        }
    }
    const auto formatPath = [&](qsizetype i) {
        return "“" + makePrintable(QDir::toNativeSeparators(paths[i])) + "”";
    };
    std::map<QString, qsizetype> fileIndicesByName;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        if (!files[i]) {
            gradebook.problems << formatPath(i) + " is not graded. " + makePrintable(files[i].error());
        } else if (const auto [it, isNew] =
                       fileIndicesByName.emplace(normalizeStudentName(files[i]->grades.studentName), i);
                   !isNew) {
            gradebook.problems
                << QString("%1 is not graded. It is a duplicate: %2, which is graded, is also from “%3”.")
                       .arg(formatPath(i), formatPath(it->second), files[i]->grades.studentName);
        } else if (!files[i]->warnings.isEmpty()) {
            gradebook.problems << formatPath(i) + ": " + files[i]->warnings.join(' ');
        }
    }
    QStringList commonDataPaths;
    for (const auto& [name, i] : fileIndicesByName) {
        gradebook.students.push_back(files[i]->grades);
        if (!files[i]->hasIndividualData) {
            commonDataPaths << formatPath(i);
        }
    }
    if (!commonDataPaths.isEmpty() && commonDataPaths.size() < std::ssize(gradebook.students)) {
        gradebook.problems
            << "Unlike the other files, these are from a copy with the same data for all students: " +
                   commonDataPaths.join(", ") + ".";
    }
    return gradebook;
}

} // namespace basislab
