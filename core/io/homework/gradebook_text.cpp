#include "core/io/homework/gradebook_text.h"

#include "core/base/number_text.h"
#include "core/io/csv_cell.h"
#include "core/io/homework/submission.h"
#include "core/report/feedback.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace basislab {
namespace {

std::string formatGradeCell(const Question& question, const GradedAnswer& answer) {
    if (question.kind != QuestionKind::freeText) {
        return answer.isCorrect ? "1" : "0";
    }
    QStringList lines = QString::fromStdString(answer.response ? answer.response->text : "").split('\n');
    std::ranges::transform(lines, lines.begin(), makePrintable);
    return escapeCsvCell(lines.join('\n').trimmed().toStdString());
}

} // namespace

QByteArray encodeGradebookCsv(const Gradebook& gradebook) {
    std::string csv = "student";
    for (const Gradebook::Column& column : gradebook.questions) {
        csv += std::format(",step {}{}", column.stepIndex + 1,
                           column.question.kind == QuestionKind::freeText ? " (free text)" : "");
    }
    csv += ",total\n";
    for (const StudentGrades& student : gradebook.students) {
        csv += escapeCsvCell(student.studentName.toStdString());
        for (const auto& [column, answer] : std::views::zip(gradebook.questions, student.answers)) {
            csv += "," + formatGradeCell(column.question, answer);
        }
        csv += std::format(",{}\n", student.countCorrectAnswers());
    }
    return QByteArray::fromStdString(csv);
}

std::string formatQuestionResult(const Gradebook& gradebook, std::size_t column) {
    const auto countAnswers = [&](const auto& predicate) {
        return std::ranges::count_if(gradebook.students, [&](const StudentGrades& student) {
            return predicate(student.answers[column]);
        });
    };
    const Question& question = gradebook.questions[column].question;
    const auto studentCount = std::ssize(gradebook.students);
    const auto answerCount =
        countAnswers([](const GradedAnswer& answer) { return answer.response.has_value(); });
    if (question.kind == QuestionKind::freeText) {
        return std::format("{} answered, {} unanswered. The texts are in the CSV file, for you to mark.",
                           answerCount, studentCount - answerCount);
    }
    const auto correctCount = countAnswers([](const GradedAnswer& answer) { return answer.isCorrect; });
    std::string text = std::format(
        "{} correct ({}%), {} incorrect, {} unanswered.", correctCount,
        std::lround(100.0 * static_cast<double>(correctCount) / static_cast<double>(studentCount)),
        answerCount - correctCount, studentCount - answerCount);
    std::vector<std::string> choiceCounts;
    for (int choiceIndex = 0; choiceIndex < std::ssize(question.choices); ++choiceIndex) {
        const auto matchCount = countAnswers([&](const GradedAnswer& answer) {
            return answer.response && answer.response->answer == choiceIndex;
        });
        choiceCounts.push_back(std::format("{}{}: {}", formatChoiceLetter(choiceIndex),
                                           question.choices[choiceIndex].isCorrect ? " (correct)" : "",
                                           matchCount));
    }
    if (!choiceCounts.empty()) {
        text += " Choices: " + joinText(choiceCounts, ", ") + ".";
    }
    return text;
}

std::string formatMeanTotal(const Gradebook& gradebook) {
    if (gradebook.students.empty()) {
        return "No file could be graded.";
    }
    double totalSum = 0;
    for (const StudentGrades& student : gradebook.students) {
        totalSum += student.countCorrectAnswers();
    }
    const auto maxTotal = std::ranges::count_if(gradebook.questions, [](const Gradebook::Column& column) {
        return column.question.kind != QuestionKind::freeText;
    });
    return std::format("Graded {}. The mean total is {} out of {}.",
                       formatCount(std::ssize(gradebook.students), "student"),
                       formatRounded(totalSum / static_cast<double>(gradebook.students.size())), maxTotal);
}

QString formatClassResults(const Gradebook& gradebook) {
    std::string text = formatMeanTotal(gradebook) + "\n";
    for (std::size_t column = 0; !gradebook.students.empty() && column < gradebook.questions.size();
         ++column) {
        const auto& [stepIndex, question] = gradebook.questions[column];
        text += std::format("\nStep {}: {}\n    {}\n", stepIndex + 1,
                            makePrintable(QString::fromStdString(question.text)).toStdString(),
                            formatQuestionResult(gradebook, column));
    }
    return QString::fromStdString(text);
}

QString formatStudentTotals(const Gradebook& gradebook) {
    std::string text;
    for (const StudentGrades& student : gradebook.students) {
        std::vector<int> missedStepIndices;
        for (const auto& [column, answer] : std::views::zip(gradebook.questions, student.answers)) {
            if (!answer.isCorrect && column.question.kind != QuestionKind::freeText) {
                missedStepIndices.push_back(column.stepIndex);
            }
        }
        const int correctCount = student.countCorrectAnswers();
        text += std::format("{}: {} out of {}.{}\n", makePrintable(student.studentName).toStdString(),
                            correctCount, correctCount + std::ssize(missedStepIndices),
                            missedStepIndices.empty()
                                ? ""
                                : " Incorrect or unanswered: " + formatStepList(missedStepIndices) + ".");
    }
    return QString::fromStdString(text);
}

} // namespace basislab
