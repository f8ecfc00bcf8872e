#include "ui/lessons/homework_commands.h"

#include "core/io/homework/gradebook_text.h"
#include "core/io/homework/homework_copy.h"
#include "core/io/scenes/lesson_file.h"
#include "ui/controls/long_task.h"
#include "ui/export/export_task.h"
#include "ui/export/homework_export.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/workspace.h"
#include "ui/lessons/handout.h"
#include "ui/lessons/homework_bar.h"
#include "ui/lessons/playback_command.h"
#include "ui/lessons/widget_factories.h"
#include "ui/session/answer_key.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <format>

namespace basislab {
namespace {

bool hasSolutions(const LessonPlayback& playback) {
    return !playback.lesson().homework &&
           std::ranges::any_of(playback.lesson().steps,
                               [](const LessonStep& step) { return step.question.has_value(); });
}

/// Returns a new dialog with `widgets` in a column, and an accept button labelled `acceptText` unless that is
/// empty.
QDialog* makeHomeworkDialog(QWidget& window, const QString& title, const QList<QWidget*>& widgets,
                            const QString& acceptText) {
    auto* dialog = new QDialog(&window);
    dialog->setWindowTitle(title);
    auto* layout = new QVBoxLayout(dialog);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    auto* buttonBox = new QDialogButtonBox(QDialogButtonBox::Close);
    if (!acceptText.isEmpty()) {
        buttonBox->addButton(acceptText, QDialogButtonBox::AcceptRole)->setDefault(true);
    }
    layout->addWidget(buttonBox);
    QObject::connect(buttonBox, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttonBox, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return dialog;
}

/// Asks for a path, with the lesson's title and `noun` as the file name, and writes the result of `makePlan`.
void exportLessonFile(MainWindowBase& window, const QString& noun, const QString& suffix,
                      const std::function<ExportPlan(const Lesson&, Cache&, const QString& path)>& makePlan) {
    Document& document = window.document();
    const auto reportResult = [&window, noun](const QString& path, const QStringList& warnings) {
        const QString message = QString("Wrote the %1 to “%2”.").arg(noun, QFileInfo(path).fileName());
        if (warnings.isEmpty()) {
            window.document().status().postMessage(message);
        } else {
            showQuestion(window, (QStringList(message) + warnings).join('\n'), {{.button = QMessageBox::Ok}},
                         QMessageBox::Information);
        }
    };
    const QString name = makeFileName(document.playback().lesson().title, "lesson") + " - " + noun;
    promptForSavePath(
        window, "Save the " + noun, findUnusedPath(name, suffix), "BasisLab " + noun, suffix,
        [&window, &document, makePlan, reportResult](const QString& path) {
            if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(document.source().file.path)) {
                showError(window,
                          "This file is your lesson, whose solutions would be lost. Choose another name.");
                return;
            }
            startExport(
                window, path,
                [&document, makePlan, path, lesson = document.playback().lesson()] {
                    return makePlan(lesson, document.cache(), path);
                },
                std::bind_front(reportResult, path));
        });
}

void promptForHomework(MainWindowBase& window, bool hasVariableSteps) {
    QLabel* descriptionLabel = makeWrappedLabel(
        "homeworkDescription",
        "The students' copy has no solutions. Each student hands in a small file. To grade the files "
        "you need this lesson, so save it, and do not move or change its questions and their plots "
        "afterwards.\n"
        "Captions are handed out as you wrote them, except in a step that reveals a prediction.");
    auto* formatBox = new QComboBox;
    formatBox->setAccessibleName("Format");
    formatBox->addItem("Web page, which needs no program", QString(webPageSuffix));
    formatBox->addItem("Lesson file", QString(lessonSuffix));
    auto* variationBox = new QCheckBox("Other numbers for each student");
    variationBox->setEnabled(hasVariableSteps);
    QLabel* variationLabel = makeWrappedLabel(
        "caption", hasVariableSteps ? "Each student's name selects another random sample for the questions "
                                      "that ask for a number that the plot gives."
                                    : "To use this option, add a question of the kind “A number that the "
                                      "plot gives” to a step whose points are a random sample.");
    QDialog* dialog = makeHomeworkDialog(
        window, "Hand out as homework", {descriptionLabel, formatBox, variationBox, variationLabel}, "Save…");
    openDialog(dialog, [&window, formatBox, variationBox](bool isAccepted) {
        if (isAccepted) {
            exportLessonFile(window, "homework", formatBox->currentData().toString(),
                             [variesData = variationBox->isChecked()](const Lesson& lesson, Cache& cache,
                                                                      const QString& path) {
                                 return planHomeworkExport(lesson, variesData, path, cache);
                             });
        }
    });
}

void handOutHomework(MainWindowBase& window) {
    startLongTask(
        window, "Checking the questions…", [&window, lesson = window.document().playback().lesson()] {
            return
                [&window, hasVariableSteps = !findVariableSteps(lesson, window.document().cache()).empty()] {
                    promptForHomework(window, hasVariableSteps);
                };
        });
}

/// Returns a new scroll area with the problems, each question with its result, and the students' totals.
QScrollArea* makeResultsView(const MainWindowBase& window, const Gradebook& gradebook,
                             const PictureOptions& pictureOptions) {
    constexpr int sectionGap = 10;
    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    auto* column = new QVBoxLayout(page);
    const auto addSection = [column](const QString& text) {
        QLabel* label = makeWrappedLabel("", text);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
        column->addSpacing(sectionGap);
    };
    addSection(
        (gradebook.problems + QStringList(QString::fromStdString(formatMeanTotal(gradebook)))).join("\n\n"));
    for (std::size_t i = 0; !gradebook.students.empty() && i < gradebook.questions.size(); ++i) {
        const auto& [stepIndex, question] = gradebook.questions[i];
        RichTextLabel* questionLabel =
            makeRichTextLabel("gradedQuestion", std::format("**Step {}**\n{}", stepIndex + 1, question.text),
                              window.appearance());
        questionLabel->setPictureOptions(pictureOptions);
        column->addWidget(questionLabel);
        addSection(QString::fromStdString(formatQuestionResult(gradebook, i)));
    }
    addSection(formatStudentTotals(gradebook).trimmed());
    column->addStretch();
    auto* scrollArea = new QScrollArea;
    scrollArea->setAccessibleName("Results of the class");
    scrollArea->setWidgetResizable(true);
    scrollArea->setWidget(page);
    return scrollArea;
}

void showGradebook(MainWindowBase& window, const Gradebook& gradebook) {
    constexpr double maxPictureHeight = 100;
    QScrollArea* resultsView = makeResultsView(
        window, gradebook, {window.document().playback().lesson().pictures, maxPictureHeight});
    QDialog* dialog = makeHomeworkDialog(window, "Homework results", {resultsView},
                                         gradebook.students.empty() ? "" : "Save the grades as CSV…");
    dialog->resize(QSize(720, 480).boundedTo(window.size()));
    openDialog(dialog, [&window, csv = encodeGradebookCsv(gradebook)](bool isAccepted) {
        if (isAccepted) {
            exportLessonFile(window, "grades", ".csv", [csv](const Lesson&, Cache&, const QString&) {
                return ExportPlan{.bytes = std::make_shared<QByteArray>(csv)};
            });
        }
    });
}

void gradeFiles(MainWindowBase& window, const QStringList& paths) {
    if (!hasSolutions(window.document().playback())) {
        showError(window,
                  "To grade a file of answers, first open the original lesson, which has the solutions.");
        return;
    }
    startLongTask(window, "Grading…", [&window, paths, lesson = window.document().playback().lesson()] {
        return [&window, gradebook = gradeSubmissions(lesson, paths, window.document().cache())] {
            showGradebook(window, gradebook);
        };
    });
}

} // namespace

void addHomeworkCommands(MainWindowBase& window, Workspace& workspace, const QuizController& quiz) {
    window.getMenu(MenuId::lessons).addSeparator();
    addHandOutCommand(window, "Hand out as homework…", hasSolutions, [&window] { handOutHomework(window); });
    addHandOutCommand(window, "Grade homework…", hasSolutions, [&window] {
        platform::choosePathsToOpen(window,
                                    {.title = "Choose all the files of answers",
                                     .filter = "BasisLab answers (*" + submissionSuffix + ")"},
                                    [&window](const QStringList& paths) { gradeFiles(window, paths); });
    });
    addHandOutCommand(window, "Write the answer key…", hasSolutions, [&window] {
        exportLessonFile(window, "answer key", ".pdf",
                         [](const Lesson& lesson, Cache& cache, const QString&) {
                             return planHandout(makeAnswerKey(lesson, cache), {}, cache);
                         });
    });
    workspace.registerFileType(submissionSuffix,
                               [&window](const QString& path) { gradeFiles(window, {path}); });
    new HomeworkBar(window, quiz);
}

} // namespace basislab
