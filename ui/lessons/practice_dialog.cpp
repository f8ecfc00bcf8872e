#include "ui/lessons/practice_dialog.h"

#include "core/base/number_text.h"
#include "core/report/answers.h"
#include "ui/controls/live_region.h"
#include "ui/lessons/widget_factories.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QTimer>

#include <algorithm>

namespace basislab {
namespace {

QString formatProblemTypeItem(const ProblemType& type, Outcome lastOutcome) {
    QString title = QString::fromStdString(type.title);
    if (lastOutcome == Outcome::unanswered) {
        return title;
    }
    return title + (lastOutcome == Outcome::correct ? "  ✓" : "  · try again");
}

QPushButton* makePracticeButton(const QString& text) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    return button;
}

} // namespace

PracticeDialog::PracticeDialog(MainWindowBase& window, ProgressStore& store, const QString& setTitle,
                               const std::function<void(const Scene&)>& showScene)
    : QDialog(&window), window_(window), store_(store), sets_(listPracticeSets(store)),
      setBox_(new QComboBox), typeBox_(new QComboBox), scrollArea_(makeVerticalScrollArea(Qt::StrongFocus)),
      statementLabel_(makeRichTextLabel("lessonCaption", "", window.appearance())),
      answerLayout_(new QGridLayout), hintLabel_(makeLiveRegionLabel("caption")),
      feedbackLabel_(makeRichTextLabel("feedback", "", window.appearance())),
      resultLabel_(makeWrappedLabel("caption")), checkButton_(makePracticeButton("Check")),
      solutionButton_(makePracticeButton("Show solution")),
      calculationButton_(makePracticeButton("Show the calculation in the window")),
      nextButton_(makePracticeButton("")) {
    const Theme& theme = window.appearance().theme();
    setWindowTitle("Practice");
    setBox_->setAccessibleName("Problem set");
    typeBox_->setAccessibleName("Problem");
    const bool isPortrait = window.appearance().getWindowLayout() == WindowLayout::portrait;
    auto* selectorLayout = new QBoxLayout(isPortrait ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    for (QComboBox* box : {setBox_, typeBox_}) {
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->setMaxVisibleItems(20);
        selectorLayout->addWidget(box);
    }
    for (const PracticeSet& set : sets_) {
        setBox_->addItem(set.title);
    }
    setBox_->setCurrentIndex(std::max(0, setBox_->findText(setTitle)));
    scrollArea_->setWidget(makeProblemPage());
    QPushButton* closeButton = makePracticeButton("Close");
    QPushButton* newNumbersButton = makePracticeButton("New numbers");
    auto* buttonLayout = new QHBoxLayout;
    buttonLayout->addWidget(closeButton);
    buttonLayout->addStretch();
    buttonLayout->addWidget(newNumbersButton);
    buttonLayout->addWidget(nextButton_);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(selectorLayout);
    layout->addWidget(scrollArea_, 1);
    layout->addLayout(buttonLayout);

    connect(setBox_, &QComboBox::activated, this, &PracticeDialog::startSet);
    connect(typeBox_, &QComboBox::activated, this, &PracticeDialog::startProblem);
    connect(newNumbersButton, &QPushButton::clicked, this, [this] { startProblem(session_->typeIndex()); });
    connect(nextButton_, &QPushButton::clicked, this, [this] {
        session_->startNextProblem();
        showProblem();
    });
    connect(checkButton_, &QPushButton::clicked, this, &PracticeDialog::submitResponses);
    connect(solutionButton_, &QPushButton::clicked, this, [this] {
        session_->revealSolution();
        showOutcome();
    });
    connect(calculationButton_, &QPushButton::clicked, this, [this, showScene] {
        accept();
        showScene(session_->problem().scene.value_or(window_.document().scene()));
    });
    connect(closeButton, &QPushButton::clicked, this, &QDialog::reject);
    resize(QSize(theme.toPixels(720), theme.toPixels(600)).boundedTo(window.size() * 0.94));
    startSet(setBox_->currentIndex());
}

QWidget* PracticeDialog::makeProblemPage() {
    markAsLiveRegion(*feedbackLabel_);
    hintLabel_->setWordWrap(true);
    answerLayout_->setColumnStretch(2, 1);
    auto* buttonLayout = new QHBoxLayout;
    for (QPushButton* button : {checkButton_, solutionButton_, calculationButton_}) {
        buttonLayout->addWidget(button);
    }
    buttonLayout->addStretch();
    auto* content = new QWidget;
    content->setObjectName("plain");
    auto* layout = new QVBoxLayout(content);
    layout->setSpacing(window_.appearance().theme().toPixels(10));
    layout->addWidget(statementLabel_);
    layout->addLayout(answerLayout_);
    layout->addWidget(hintLabel_);
    layout->addWidget(feedbackLabel_);
    layout->addLayout(buttonLayout);
    layout->addStretch();
    layout->addWidget(resultLabel_);
    return content;
}

void PracticeDialog::startSet(int setIndex) {
    session_ =
        std::make_unique<PracticeSession>(store_, sets_.at(setIndex), QRandomGenerator::global()->generate());
    showProblem();
}

void PracticeDialog::startProblem(int typeIndex) {
    session_->startProblem(typeIndex);
    showProblem();
}

void PracticeDialog::showProblem() {
    const Problem& problem = session_->problem();
    statementLabel_->setText(QString::fromStdString(problem.statement));
    for (const AnswerRow& row : std::exchange(answerRows_, {})) {
        for (QWidget* widget : std::initializer_list<QWidget*>{row.label, row.field}) {
            answerLayout_->removeWidget(widget);
            widget->hide();
            widget->deleteLater();
        }
    }
    QWidget* previousWidget = typeBox_;
    for (const ProblemAnswer& answer : problem.answers) {
        const int rowIndex = static_cast<int>(answerRows_.size());
        const AnswerRow row{
            .label = makeRichTextLabel("formula", "${" + answer.symbol + "}$", window_.appearance()),
            .field = new QLineEdit};
        row.field->setAccessibleName(richTextToSpeech(row.label->text()));
        row.field->setFixedWidth(window_.appearance().theme().toPixels(120));
        answerLayout_->addWidget(row.label, rowIndex, 0, Qt::AlignVCenter);
        answerLayout_->addWidget(row.field, rowIndex, 1);
        row.field->show();
        setTabOrder(std::exchange(previousWidget, row.field), row.field);
        answerRows_.push_back(row);
    }
    setTabOrder(previousWidget, checkButton_);
    setTabOrder(checkButton_, solutionButton_);
    hintLabel_->setText(QString::fromStdString(describeAnswerTolerance()));
    answerRows_.front().field->setFocus();
    scrollArea_->verticalScrollBar()->setValue(0);
    showOutcome();
}

void PracticeDialog::submitResponses() {
    Values responses;
    for (const AnswerRow& row : answerRows_) {
        const QString text = row.field->text().trimmed();
        if (const std::optional<double> response = parseTypedAnswer(text.toStdString())) {
            responses.push_back(*response);
            continue;
        }
        if (!text.isEmpty()) {
            hintLabel_->setText(
                hasAmbiguousComma(text.toStdString())
                    ? "The comma could mark thousands or decimals: omit it, or use a point."
                    : QString("“%1” is not a number. Type a decimal or a fraction, such as 1.17 or 7/6.")
                          .arg(sanitizeLine(text.toStdString(), 20)));
            notifyScreenReader(*hintLabel_, hintLabel_->text());
        }
        row.field->setFocus();
        row.field->selectAll();
        return;
    }
    session_->submit(responses);
    showOutcome();
}

void PracticeDialog::showOutcome() {
    const bool isOpen = session_->isOpen();
    const PracticeSet& set = session_->set();
    typeBox_->clear();
    for (const ProblemType* type : set.types) {
        typeBox_->addItem(formatProblemTypeItem(*type, getLastPracticeOutcome(store_, *type)));
    }
    typeBox_->setCurrentIndex(session_->typeIndex());
    feedbackLabel_->setText(QString::fromStdString(session_->formatFeedback()));
    feedbackLabel_->setVisible(!isOpen);
    nextButton_->setText(isOpen ? "Skip" : "Next problem");
    (isOpen ? checkButton_ : nextButton_)->setDefault(true);
    if (!isOpen) {
        nextButton_->setFocus();
        notifyScreenReader(*feedbackLabel_, richTextToSpeech(feedbackLabel_->text()));
        // Queued, so that the layout has set the position of `feedbackLabel_`.
        QTimer::singleShot(0, this,
                           [this] { scrollArea_->verticalScrollBar()->setValue(feedbackLabel_->y()); });
    }
    for (const AnswerRow& row : answerRows_) {
        row.field->setReadOnly(!isOpen);
    }
    for (QWidget* widget : std::initializer_list<QWidget*>{hintLabel_, checkButton_, solutionButton_}) {
        widget->setVisible(isOpen);
    }
    // During a lesson, the problem's scene would replace the scene of the step.
    calculationButton_->setVisible(!isOpen && session_->problem().scene &&
                                   !window_.document().playback().isActive());
    const QString results = formatPracticeResults(store_, set.types);
    resultLabel_->setText(QString("Solved in this set: %1 of %2.")
                              .arg(countSolvedProblemTypes(store_, set))
                              .arg(set.types.size()) +
                          (results.isEmpty() ? "" : " All attempts: " + results + "."));
}

void PracticeDialog::keyPressEvent(QKeyEvent* event) {
    // Without `autoDefault`, Enter on a button would trigger the default button instead.
    auto* button = qobject_cast<QPushButton*>(focusWidget());
    if (button != nullptr && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        button->click();
    } else {
        QDialog::keyPressEvent(event);
    }
}

} // namespace basislab
