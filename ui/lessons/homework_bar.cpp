#include "ui/lessons/homework_bar.h"

#include "core/base/number_text.h"
#include "core/io/file_io.h"
#include "core/io/homework/homework_copy.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/long_task.h"
#include "ui/files/file_dialogs.h"
#include "ui/lessons/widget_factories.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>

#include <algorithm>

namespace basislab {
namespace {

int countLessonQuestions(const Lesson& lesson) {
    return static_cast<int>(std::ranges::count_if(
        lesson.steps, [](const LessonStep& step) { return step.question.has_value(); }));
}

} // namespace

HomeworkBar::HomeworkBar(MainWindowBase& window, const QuizController& quiz)
    : window_(window), document_(window.document()), store_(quiz.homeworkStore()),
      statusLabel_(makeWrappedLabel("homeworkStatus")), nameEdit_(new QLineEdit),
      startButton_(makeButton("primary", "Start")), questionsButton_(makeButton("quiet", "Questions ▾")),
      handInButton_(makeButton("offer", "Hand in…")) {
    setObjectName("card");
    statusLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    nameEdit_->setAccessibleName("Your name");
    nameEdit_->setPlaceholderText("Your full name");
    nameEdit_->setMaxLength(maxStudentNameLength);
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins(14, 5, 10, 5);
    rowLayout->addWidget(statusLabel_, 1);
    rowLayout->addWidget(nameEdit_, 1);
    for (QToolButton* button : {startButton_, questionsButton_, handInButton_}) {
        rowLayout->addWidget(button);
    }

    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { populateQuestionMenu(*menu); });
    attachMenu(*questionsButton_, *menu);
    connect(nameEdit_, &QLineEdit::returnPressed, startButton_, &QToolButton::click);
    connect(startButton_, &QToolButton::clicked, this, [this] {
        if (normalizeStudentName(nameEdit_->text()).isEmpty()) {
            nameEdit_->setFocus();
        } else {
            selectStudent(makePrintable(nameEdit_->text()));
        }
    });
    connect(handInButton_, &QToolButton::clicked, this, &HomeworkBar::confirmHandIn);
    connect(&quiz, &QuizController::changed, this, &HomeworkBar::updateContent);
    window.addBottomPanel(this);
    updateContent();
}

void HomeworkBar::updateContent() {
    const Lesson& lesson = document_.playback().lesson();
    setVisible(lesson.homework.has_value());
    if (!lesson.homework) {
        return;
    }
    const Submission& submission = store_.submission();
    const bool hasStudent = !submission.studentName.isEmpty();
    statusLabel_->setText(
        hasStudent ? QString("%1: %2 of %3 answered")
                         .arg(submission.studentName, QString::number(submission.answers.size()),
                              QString::fromStdString(formatCount(countLessonQuestions(lesson), "question")))
                   : QString("This is homework. Enter your name to start, or to continue."));
    nameEdit_->setVisible(!hasStudent);
    startButton_->setVisible(!hasStudent);
    questionsButton_->setVisible(hasStudent);
    handInButton_->setVisible(hasStudent);
}

void HomeworkBar::populateQuestionMenu(QMenu& menu) {
    menu.clear();
    const Lesson& lesson = document_.playback().lesson();
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        if (!lesson.steps[index].question) {
            continue;
        }
        menu.addAction(
            QString("Step %1: %2").arg(index + 1).arg(store_.findAnswer(index) ? "answered" : "not answered"),
            this, [this, index] {
                document_.editPlayback("Go to step", [index](LessonPlayback& playback, Scene& scene) {
                    playback.goToStep(index, scene);
                    playback.revealAllLines();
                });
            });
    }
    menu.addSeparator();
    menu.addAction("Change student", this, [this] { selectStudent({}); });
}

void HomeworkBar::selectStudent(const QString& name) {
    window_.viewGrid().focusPlot();
    nameEdit_->clear();
    DocumentSource source = document_.source();
    source.lesson = assignStudent(document_.playback().lesson(), name);
    // Save must not write the student's name into the file that was handed out.
    source.needsSaveAs = true;
    // The reset clears the history, so that Undo cannot return to another student's answers.
    document_.reset(source.lesson.steps.front().scene, LessonPlayback(source.lesson, 0), source);
}

void HomeworkBar::confirmHandIn() {
    const int unansweredCount = countLessonQuestions(document_.playback().lesson()) -
                                static_cast<int>(store_.submission().answers.size());
    if (unansweredCount == 0) {
        saveSubmission();
        return;
    }
    showQuestion(window_,
                 QString::fromStdString("You have not answered " + formatCount(unansweredCount, "question") +
                                        ". Save your answers anyway?"),
                 {{.button = QMessageBox::Cancel},
                  {.button = QMessageBox::Save, .continuation = [this] { saveSubmission(); }}});
}

void HomeworkBar::saveSubmission() {
    const auto reportSaved = [this](const QString& path) {
        confirmSaved(window_, path, [this, path] {
            document_.status().postMessage("Saved your answers as “" + QFileInfo(path).fileName() +
                                           "”. Send this file to your lecturer.");
        });
    };
    const Submission& submission = store_.submission();
    const QString name =
        makeFileName((submission.studentName + " - " + submission.lessonTitle).toStdString(), "answers");
    promptForSavePath(window_, "Hand in", findUnusedPath(name, submissionSuffix), "BasisLab answers",
                      submissionSuffix, [this, submission, reportSaved](const QString& path) {
                          startLongTask(window_, "Saving…", [submission, reportSaved, path] {
                              writeAtomically(path, encodeSubmission(submission));
                              return [reportSaved, path] { reportSaved(path); };
                          });
                      });
}

} // namespace basislab
