#pragma once

#include "core/io/homework/grading.h"

namespace basislab {

/// Returns a row for each student, with the name, a column for each question and the total. A cell is 1 for a
/// correct answer and otherwise 0. Free text is copied, and is not part of the total.
QByteArray encodeGradebookCsv(const Gradebook& gradebook);

/// Returns a sentence with the number of students and their mean total.
std::string formatMeanTotal(const Gradebook& gradebook);

/// Returns the class's result on the question at index `column`. `gradebook` must have a student.
std::string formatQuestionResult(const Gradebook& gradebook, std::size_t column);

/// Returns plain text with the mean total, and the class's result on each question.
QString formatClassResults(const Gradebook& gradebook);

/// Returns plain text with a line for each student: the total, and the steps without a correct answer.
QString formatStudentTotals(const Gradebook& gradebook);

} // namespace basislab
