// The commands that act on a whole lesson: handouts, homework, grading and the list of lessons.

#include "app/application.h"
#include "app/commands.h"
#include "app/scene_source.h"
#include "core/base/number_text.h"
#include "core/io/file_io.h"
#include "core/io/homework/gradebook_text.h"
#include "core/io/scenes/lesson_file.h"
#include "ui/export/homework_export.h"
#include "ui/lessons/handout.h"
#include "ui/session/answer_key.h"
#include "ui/session/catalog.h"
#include "ui/session/course.h"
#include "ui/session/document.h"
#include "ui/session/progress_store.h"

#include <QFileInfo>

#include <algorithm>
#include <format>
#include <iostream>

namespace basislab {
namespace {

/// Returns the lesson of --lesson, or else that of the first file.
Lesson loadOriginalLesson(const CommandLine& commandLine) {
    if (!commandLine.isSet("lesson") && !isLessonFile(commandLine.getFilePath())) {
        throw UsageError("Homework needs a lesson: a .basislesson file, or --lesson ID.");
    }
    Lesson lesson = commandLine.isSet("lesson") ? loadBuiltInLesson(commandLine.getValue("lesson"))
                                                : openLesson(commandLine.getFilePath());
    validateForWindow(lesson.steps.front().scene, LessonPlayback(lesson, 0));
    return lesson;
}

void runGrade(const CommandLine& commandLine) {
    commandLine.rejectOtherOptions({"lesson", "o", "output"}, "grading");
    const QString path = commandLine.getValue("output");
    if (!path.endsWith(".csv", Qt::CaseInsensitive)) {
        throw UsageError("The command grade requires a CSV file as its output: -o OUT.csv.");
    }
    const Lesson lesson = loadOriginalLesson(commandLine);
    const QStringList submissionPaths = commandLine.getFilePaths().mid(commandLine.isSet("lesson") ? 0 : 1);
    if (submissionPaths.isEmpty()) {
        throw UsageError("The command grade requires at least one .basisanswers file after the lesson.");
    }
    Cache cache;
    const Gradebook gradebook = gradeSubmissions(lesson, submissionPaths, cache);
    std::ranges::for_each(gradebook.problems, printNotice);
    if (gradebook.students.empty()) {
        throw InputError("No file could be graded, so the CSV file was not written.");
    }
    writeAtomically(path, encodeGradebookCsv(gradebook));
    std::cout << formatClassResults(gradebook).toStdString();
}

void runLessons(const CommandLine& commandLine) {
    if (commandLine.hasOptions() || !commandLine.getFilePath().isEmpty()) {
        throw UsageError("The command lessons takes no arguments. To start one, give --lesson ID.");
    }
    for (const QString& id : listLessonIds()) {
        const Lesson lesson = loadBuiltInLesson(id);
        std::cout << id.toStdString() << '\t' << lesson.steps.size() << '\t' << lesson.title << '\n';
    }
}

} // namespace

QList<QCommandLineOption> makeHandoutOptions() {
    return {{"handout", "Write a lesson as a PDF, with a page for each step."},
            {"answers", "Put the answers that you have given, and their feedback, in the handout."},
            {"no-answers", "Leave your answers out of the handout. This is the default."},
            {"answer-key", "Put the solution of each question in the handout."}};
}

void writeHandout(const CommandLine& commandLine) {
    const QString path = commandLine.getValue("output");
    commandLine.rejectOtherOptions(
        {"handout", "answers", "no-answers", "answer-key", "lesson", "o", "output"},
        "a handout, which shows each step as written");
    QStringList answerOptions{"answers", "no-answers", "answer-key"};
    answerOptions.removeIf([&](const QString& option) { return !commandLine.isSet(option); });
    if (answerOptions.size() > 1) {
        throw UsageError(
            QString("Specify either --%1 or --%2, not both.").arg(answerOptions[0], answerOptions[1]));
    }
    if (!path.endsWith(".pdf", Qt::CaseInsensitive)) {
        throw UsageError(QString("--handout requires a PDF file, -o OUT.pdf, not “%1”.").arg(path));
    }
    Cache cache;
    const DocumentSnapshot source = loadSource(commandLine, cache);
    if (!source.playback.isActive()) {
        throw UsageError("--handout needs a lesson: a .basislesson file, or --lesson ID.");
    }
    validateForWindow(source.scene, source.playback);
    const auto application = startApplication(DisplayRequirement::none);
    const Lesson lesson = commandLine.isSet("answer-key") ? makeAnswerKey(source.playback.lesson(), cache)
                                                          : source.playback.lesson();
    const auto responses = commandLine.isSet("answers")
                               ? ProgressStore(getDefaultProgressDirectory()).listResponses(lesson)
                               : std::vector<std::optional<Response>>();
    runExportPlan(planHandout(lesson, responses, cache), path);
    if (commandLine.isSet("answers")) {
        const auto answerCount =
            std::ranges::count_if(responses, [](const auto& response) { return response.has_value(); });
        printNotice(
            answerCount > 0
                ? std::format("The handout contains your {}.", formatCount(answerCount, "answer"))
                : "You have answered no question of this lesson, so the handout contains no answers.");
    }
}

QList<QCommandLineOption> makeHomeworkOptions() {
    return {
        {"homework", "Write the students' copy of a lesson, without solutions, as .html or .basislesson."},
        {"own-numbers",
         "With --homework, seed the generated data of number questions by each student's name."}};
}

void writeHomework(const CommandLine& commandLine) {
    commandLine.rejectOtherOptions({"homework", "own-numbers", "lesson", "o", "output"},
                                   "homework, which has each step as written");
    const QString path = commandLine.getValue("output");
    const bool isWebPage = path.endsWith(webPageSuffix, Qt::CaseInsensitive);
    if (!isWebPage && !isLessonFile(path)) {
        throw UsageError(
            QString("--homework requires -o OUT.html or -o OUT.basislesson, not “%1”.").arg(path));
    }
    if (commandLine.isSet("lesson") && !commandLine.getFilePath().isEmpty()) {
        throw UsageError("Specify either a lesson file or --lesson, not both.");
    }
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(commandLine.getFilePath())) {
        throw UsageError(
            QString("The output file “%1” is the lesson, whose solutions would be lost.").arg(path));
    }
    const Lesson lesson = loadOriginalLesson(commandLine);
    const auto application = isWebPage ? startApplication(DisplayRequirement::none) : nullptr;
    Cache cache;
    runExportPlan(planHomeworkExport(lesson, commandLine.isSet("own-numbers"), path, cache), path);
}

Command makeGradeCommand() {
    return {.name = "grade",
            .usage = "LESSON FILE.basisanswers… -o OUT.csv",
            .summary =
                "Grade homework against the original lesson, and print how the class did on each question.",
            .options = {{{"o", "output"},
                         "The CSV file to write, with a row for each student and a column for each question.",
                         "OUT.csv"}},
            .run = runGrade,
            .acceptsSeveralFiles = true};
}

Command makeLessonsCommand() {
    return {"lessons", "", "List the lessons, a line each: id, steps and title.", {}, runLessons};
}

} // namespace basislab
