#include "ui/lessons/question_box.h"

#include "core/base/number_text.h"
#include "core/io/homework/submission.h"
#include "core/report/answers.h"
#include "core/report/feedback.h"
#include "ui/controls/live_region.h"
#include "ui/lessons/widget_factories.h"
#include "ui/tex/rich_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>

namespace basislab {
namespace {

/// A button whose height fits its wrapped text.
class ChoiceButton : public QToolButton {
public:
    ChoiceButton(const QString& prefix, const std::string& source, const Appearance& appearance) {
        const Theme& theme = appearance.theme();
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setAccessibleName(prefix + ": " + richTextToSpeech(QString::fromStdString(source)));
        auto* rowLayout = new QHBoxLayout(this);
        rowLayout->setContentsMargins(theme.toPixels(10), theme.toPixels(6), theme.toPixels(8),
                                      theme.toPixels(6));
        rowLayout->setSpacing(theme.toPixels(9));
        QWidget* textLabel = makeRichTextLabel("choiceText", source, appearance);
        textLabel->setAttribute(Qt::WA_TransparentForMouseEvents);
        rowLayout->addWidget(makeLabel("choiceLetter", prefix));
        rowLayout->addWidget(textLabel, 1);
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
    QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

/// Returns the style sheet role, and a symbol that conveys the same state to color-blind users.
std::pair<QString, QString> getChoiceStyle(QuestionState::ChoiceGrade grade) {
    switch (grade) {
    case QuestionState::ChoiceGrade::correct:
        return {"rightChoice", " ✓"};
    case QuestionState::ChoiceGrade::incorrect:
        return {"wrongChoice", " ✗"};
    case QuestionState::ChoiceGrade::guessed:
        return {"guessedChoice", ""};
    case QuestionState::ChoiceGrade::unmarked:
        break;
    }
    return {"choice", ""};
}

QString formatPredictionPrompt(const QuestionState& state) {
    if (!state.response) {
        return "Make a guess. The next step reveals the answer.";
    }
    const std::string summary = state.question.kind == QuestionKind::freeText
                                    ? "Your guess is saved"
                                    : "Your guess is " + formatResponse(state.question, *state.response);
    return QString::fromStdString(summary + (state.isLocked
                                                 ? ". It cannot be changed, because you have seen the result."
                                                 : ". Press Reveal to see the answer."));
}

QString formatHomeworkPrompt(const QuestionState& state) {
    if (state.needsStudentName) {
        return "Enter your name below to answer this question.";
    }
    if (state.isLocked) {
        return formatPredictionPrompt(state);
    }
    if (state.question.kind == QuestionKind::goal) {
        return QString::fromStdString(
            "Only this step's controls count. " +
            (state.response ? "Your saved settings give " + formatRounded(state.response->answer) + "."
                            : "Your settings are saved when you change them."));
    }
    QString text = state.response ? "Your answer is saved." : "No answer is saved yet.";
    if (state.isPrediction) {
        text += " It is final once you go to the next step.";
    } else if (isComputedNumber(state.question)) {
        text += " The question is about the data and settings with which this step begins.";
    }
    return text;
}

QString formatNumberPlaceholder(const QuestionState& state) {
    if (state.isHomework) {
        return "Your number, as precisely as you can";
    }
    return state.question.tolerance > 0
               ? "To within " + QString::fromStdString(formatRounded(state.question.tolerance))
               : QString("Your number");
}

} // namespace

QuestionBox::QuestionBox(QuestionState state, const Appearance& appearance)
    : state_(std::move(state)), appearance_(appearance), layout_(new QVBoxLayout(this)) {
    layout_->setContentsMargins({});
    layout_->setSpacing(appearance.theme().toPixels(6));
    layout_->addWidget(makeRichTextLabel("question", state_.question.text, appearance));
    if (state_.question.kind == QuestionKind::choice) {
        addChoices();
    } else if (state_.question.kind == QuestionKind::goal) {
        goalLabel_ = makeWrappedLabel("goal");
        goalLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        layout_->addWidget(goalLabel_);
    } else if (state_.question.kind == QuestionKind::freeText) {
        addTextField();
    } else if (state_.acceptsResponse()) {
        addNumberField();
    }
    if (state_.isRevealed) {
        addFeedback();
    } else if (state_.isPrediction || state_.isHomework) {
        promptLabel_ = makeWrappedLabel("caption", state_.isHomework ? formatHomeworkPrompt(state_)
                                                                     : formatPredictionPrompt(state_));
        layout_->addWidget(promptLabel_);
    }
    setQuantityValue(NAN);
}

void QuestionBox::addChoices() {
    for (int choiceIndex = 0; choiceIndex < std::ssize(state_.question.choices); ++choiceIndex) {
        const QuestionState::ChoiceGrade grade = state_.gradeChoice(choiceIndex);
        // Omit the unmarked choices of a revealed prediction, to leave space for the current step's content.
        if (state_.isRevealed && state_.isPrediction && grade == QuestionState::ChoiceGrade::unmarked) {
            continue;
        }
        const auto [role, symbol] = getChoiceStyle(grade);
        const QString letter = QString::fromStdString(formatChoiceLetter(choiceIndex));
        auto* button =
            new ChoiceButton(letter + symbol, state_.question.choices[choiceIndex].text, appearance_);
        button->setObjectName(role);
        layout_->addWidget(button);
        if (!state_.acceptsResponse()) {
            button->setAttribute(Qt::WA_TransparentForMouseEvents);
            button->setFocusPolicy(Qt::NoFocus);
            continue;
        }
        connect(button, &QToolButton::clicked, this, [this, choiceIndex] { emit answered(choiceIndex); });
        auto* shortcut = new QShortcut(button);
        shortcut->setKeys({QKeySequence(letter), QKeySequence(QString::number(choiceIndex + 1))});
        connect(shortcut, &QShortcut::activated, button, &QToolButton::click);
    }
}

void QuestionBox::addNumberField() {
    auto* field = new QLineEdit;
    field->setObjectName("guess");
    field->setAccessibleName("Your number");
    field->setPlaceholderText(formatNumberPlaceholder(state_));
    if (state_.isHomework) {
        field->setText(state_.response ? QString::fromStdString(formatExact(state_.response->answer))
                                       : QString());
        layout_->addWidget(field);
        connect(field, &QLineEdit::textChanged, this, [this](const QString& text) {
            updateDraft(
                state_.parseAnswer(text).transform([](double number) { return Response{.answer = number}; }));
            if (!state_.response && !text.isEmpty()) {
                promptLabel_->setText("No answer is saved. Type a number, such as 0.25 or 1/4.");
            }
        });
        return;
    }
    QToolButton* submitButton = makeButton("primary", state_.isPrediction ? "Guess" : "Check");
    QLabel* errorLabel = makeLiveRegionLabel("fault");
    errorLabel->setWordWrap(true);
    auto* rowLayout = new QHBoxLayout;
    rowLayout->addWidget(field, 1);
    rowLayout->addWidget(submitButton);
    layout_->addLayout(rowLayout);
    layout_->addWidget(errorLabel);
    errorLabel->hide();
    connect(field, &QLineEdit::returnPressed, submitButton, &QToolButton::click);
    connect(submitButton, &QToolButton::clicked, this, [this, field, errorLabel] {
        if (const std::optional<double> number = state_.parseAnswer(field->text())) {
            emit answered(*number);
        } else {
            errorLabel->setText("Type a number, such as 0.25, 1/4 or 1000.");
            errorLabel->show();
            notifyScreenReader(*errorLabel, errorLabel->text());
        }
    });
}

void QuestionBox::addTextField() {
    if (!state_.acceptsResponse() && !state_.response) {
        return;
    }
    auto* field =
        new QPlainTextEdit(state_.response ? QString::fromStdString(state_.response->text) : QString());
    field->setObjectName("guess");
    field->setAccessibleName("Your answer");
    field->setPlaceholderText("Your answer");
    field->setTabChangesFocus(true);
    field->setReadOnly(!state_.acceptsResponse());
    field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    field->setFixedHeight(appearance_.theme().toPixels(110));
    layout_->addWidget(field);
    const auto readResponse = [field] {
        const QString text = field->toPlainText().trimmed().left(maxFreeTextLength);
        return text.isEmpty() ? std::nullopt : std::optional(Response{.text = text.toStdString()});
    };
    if (state_.isHomework) {
        connect(field, &QPlainTextEdit::textChanged, this, [this, field, readResponse] {
            updateDraft(readResponse());
            if (field->toPlainText().trimmed().size() > maxFreeTextLength) {
                promptLabel_->setText(
                    QString("Only the first %1 characters are saved.").arg(maxFreeTextLength));
            }
        });
    } else if (state_.acceptsResponse()) {
        QToolButton* submitButton = makeButton("primary", "Done");
        layout_->addWidget(submitButton, 0, Qt::AlignRight);
        connect(submitButton, &QToolButton::clicked, this,
                [this, readResponse] { emit responseTyped(readResponse()); });
    }
}

void QuestionBox::updateDraft(const std::optional<Response>& response) {
    state_.response = response;
    promptLabel_->setText(formatHomeworkPrompt(state_));
    emit responseTyped(response);
}

void QuestionBox::addFeedback() {
    feedbackLabel_ = makeRichTextLabel("feedback", "", appearance_);
    markAsLiveRegion(*feedbackLabel_);
    layout_->addWidget(feedbackLabel_);
    if (!state_.isPrediction && !appearance_.isPresenting()) {
        QToolButton* retryButton = makeButton("small", "Try again");
        layout_->addWidget(retryButton, 0, Qt::AlignRight);
        connect(retryButton, &QToolButton::clicked, this, &QuestionBox::retryRequested);
    }
}

void QuestionBox::setQuantityValue(double value) {
    if (goalLabel_) {
        goalLabel_->setText(QString::fromStdString("Goal: " + state_.quantityName + " " +
                                                   formatGoal(state_.question) +
                                                   "\nNow: " + formatRounded(value)));
    }
    if (!feedbackLabel_) {
        return;
    }
    const QString feedbackText =
        QString::fromStdString(formatFeedback(state_.question, state_.response, value));
    if (feedbackText != feedbackLabel_->text()) {
        feedbackLabel_->setText(feedbackText);
        notifyScreenReader(*feedbackLabel_, richTextToSpeech(feedbackText));
    }
}

} // namespace basislab
