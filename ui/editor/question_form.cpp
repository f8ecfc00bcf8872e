#include "ui/editor/question_form.h"

#include "core/base/number_text.h"
#include "core/report/feedback.h"
#include "ui/controls/buttons.h"
#include "ui/session/question_state.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

#include <utility>

namespace basislab {
namespace {

constexpr int minChoiceCount = 2;

/// Returns the number in `field`, or nullopt if it has no finite number.
std::optional<double> parseFieldNumber(const QLineEdit& field) {
    const std::optional<double> number = parseNumber(field.text().trimmed().toStdString());
    return number && std::isfinite(*number) ? number : std::nullopt;
}

QString describeCurrentValue(const Question& question, double value, bool isPrediction) {
    const QString sceneName = isPrediction ? "the next step" : "this step";
    if (std::isnan(value)) {
        return QString("This quantity is undefined in %1.").arg(sceneName);
    }
    const bool isMet = question.kind == QuestionKind::goal && question.isGoalMet(value);
    return QString("Its value in %1 is %2.").arg(sceneName, QString::fromStdString(formatRounded(value))) +
           (isMet ? " That already meets the goal, so the student has nothing to do." : "");
}

} // namespace

QuestionForm::QuestionForm(LessonEditor& editor)
    : StepForm(editor), kindComboBox_(new QComboBox), textField_(new TextField("Type the question here.", 2)),
      correctChoiceGroup_(new QButtonGroup(this)),
      severalCorrectCheckBox_(new QCheckBox("Several choices are correct")), quantityComboBox_(new QComboBox),
      currentValueLabel_(makeMessageLabel("hint")), answerEdit_(new QLineEdit), toleranceEdit_(new QLineEdit),
      directionComboBox_(new QComboBox), thresholdEdit_(new QLineEdit),
      dataEditsCheckBox_(new QCheckBox("Students may edit the data")),
      explanationField_(new TextField("This is shown with the answer.", 2)),
      predictionCheckBox_(new QCheckBox("Ask for a prediction of the next step")),
      warningLabel_(makeMessageLabel("termError")) {
    using enum Kind;
    kindComboBox_->addItems({"No question", "Multiple choice", "A number that the plot gives",
                             "A number that you supply", "A goal to reach", "Free text"});
    directionComboBox_->addItems({"Below the threshold", "Above the threshold"});
    toleranceEdit_->setPlaceholderText("The allowed error, such as 0.05");
    addRow(column(), "Kind of question", kindComboBox_);
    column().addWidget(warningLabel_);
    rows_ = {{addTextRow(column(), "Question", textField_),
              {choice, computedNumber, suppliedNumber, goal, freeText}},
             {makeChoiceEditor(), {choice}},
             {addRow(column(), "Quantity", quantityComboBox_), {computedNumber, goal}},
             {addRow(column(), "Correct answer", answerEdit_), {suppliedNumber}},
             {addRow(column(), "Tolerance", toleranceEdit_), {computedNumber, suppliedNumber}},
             {addRow(column(), "Goal", directionComboBox_), {goal}},
             {addRow(column(), "Threshold", thresholdEdit_), {goal}},
             {addTextRow(column(), "Explanation or model answer", explanationField_),
              {computedNumber, suppliedNumber, goal, freeText}},
             {dataEditsCheckBox_, {goal}},
             {predictionCheckBox_, {none, choice, computedNumber, suppliedNumber}}};
    quantityComboBox_->parentWidget()->layout()->addWidget(currentValueLabel_);
    column().addWidget(dataEditsCheckBox_);
    column().addWidget(predictionCheckBox_);
    column().addStretch();
    connectFields();
}

QWidget* QuestionForm::makeChoiceEditor() {
    auto* choiceEditor = new QWidget;
    auto* choiceColumn = new QVBoxLayout(choiceEditor);
    choiceColumn->setContentsMargins({});
    for (int choiceIndex = 0; choiceIndex < Question::maxChoiceCount; ++choiceIndex) {
        const QString letter = QString::fromStdString(formatChoiceLetter(choiceIndex));
        const ChoiceRow row{.widget = new QWidget,
                            .textField = new TextField(choiceIndex < minChoiceCount ? "" : "Optional", 1),
                            .explanationField = new TextField("Why it is correct or incorrect", 1),
                            .correctCheckBox = new QCheckBox(letter + " is correct")};
        auto* rowColumn = new QVBoxLayout(row.widget);
        rowColumn->setContentsMargins({});
        rowColumn->setSpacing(3);
        addTextRow(*rowColumn, "Choice " + letter, row.textField);
        addTextRow(*rowColumn, "Feedback " + letter, row.explanationField)
            ->findChild<QLabel*>("caption")
            ->hide();
        rowColumn->addWidget(row.correctCheckBox);
        row.correctCheckBox->setAccessibleName(row.correctCheckBox->text());
        correctChoiceGroup_->addButton(row.correctCheckBox);
        choiceColumn->addWidget(row.widget);
        choiceRows_.push_back(row);
    }
    choiceColumn->addWidget(severalCorrectCheckBox_);
    column().addWidget(choiceEditor);
    return choiceEditor;
}

void QuestionForm::connectFields() {
    const auto applyEdit = [this] {
        editStep("Question", [this](LessonStep& step) { writeQuestion(step); });
        updateRowVisibility();
    };
    const auto makeTypingHandler = [this](const QWidget* field) {
        return [this, field] {
            typeInStep(*field, [this](LessonStep& step) { writeQuestion(step); });
            updateRowVisibility();
        };
    };
    for (QComboBox* comboBox : {kindComboBox_, quantityComboBox_, directionComboBox_}) {
        comboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        ignoreWheelWithoutFocus(*comboBox);
        connect(comboBox, &QComboBox::currentIndexChanged, this, applyEdit);
    }
    for (const QCheckBox* checkBox : findChildren<QCheckBox*>()) {
        connect(checkBox, &QCheckBox::clicked, this, applyEdit);
    }
    for (const TextField* field : findChildren<TextField*>()) {
        connect(field, &TextField::textChanged, this, makeTypingHandler(field));
    }
    for (QLineEdit* field : {answerEdit_, toleranceEdit_, thresholdEdit_}) {
        forwardUndoShortcuts(*field);
        connect(field, &QLineEdit::textChanged, this, makeTypingHandler(field));
    }
    connect(severalCorrectCheckBox_, &QCheckBox::toggled, this, [this](bool allowsSeveral) {
        bool isFirstCorrect = true;
        for (const ChoiceRow& row : choiceRows_) {
            if (!allowsSeveral && row.correctCheckBox->isChecked() && !std::exchange(isFirstCorrect, false)) {
                row.correctCheckBox->setChecked(false);
            }
        }
        correctChoiceGroup_->setExclusive(!allowsSeveral);
    });
}

QuestionForm::Kind QuestionForm::classifyQuestion(const std::optional<Question>& question) {
    if (!question) {
        return Kind::none;
    }
    switch (question->kind) {
    case QuestionKind::choice:
        return Kind::choice;
    case QuestionKind::number:
        return question->quantityKey.empty() ? Kind::suppliedNumber : Kind::computedNumber;
    case QuestionKind::goal:
        return Kind::goal;
    default:
        return Kind::freeText;
    }
}

QuestionForm::Kind QuestionForm::getKind() const {
    return static_cast<Kind>(kindComboBox_->currentIndex());
}

void QuestionForm::loadStep(const LessonStep& step) {
    const Question question = step.question.value_or(Question());
    const Kind kind = classifyQuestion(step.question);
    const auto showNumber = [](QLineEdit* field, bool isUsed, double number) {
        field->setText(isUsed ? QString::fromStdString(formatExact(number)) : QString());
    };
    kindComboBox_->setCurrentIndex(std::to_underlying(kind));
    textField_->showText(QString::fromStdString(question.text));
    loadChoices(question.choices);
    quantityComboBox_->clear();
    for (const Quantity* quantity : availableQuantities()) {
        quantityComboBox_->addItem(QString::fromStdString(quantity->formatName(step.scene)),
                                   QString::fromStdString(quantity->key));
    }
    quantityComboBox_->setCurrentIndex(
        std::max(0, quantityComboBox_->findData(QString::fromStdString(question.quantityKey))));
    showNumber(answerEdit_, kind == Kind::suppliedNumber, question.suppliedAnswer.value_or(0));
    showNumber(toleranceEdit_, question.kind == QuestionKind::number, question.tolerance);
    showNumber(thresholdEdit_, kind == Kind::goal, question.threshold);
    directionComboBox_->setCurrentIndex(question.isGoalAbove ? 1 : 0);
    dataEditsCheckBox_->setChecked(question.allowsDataEdits);
    explanationField_->showText(QString::fromStdString(question.explanation));
    predictionCheckBox_->setChecked(step.asksForPrediction);
    updateRowVisibility();
}

void QuestionForm::loadChoices(const std::vector<QuestionChoice>& choices) {
    severalCorrectCheckBox_->setChecked(true);
    for (std::size_t i = 0; i < choiceRows_.size(); ++i) {
        const QuestionChoice choice = i < choices.size() ? choices[i] : QuestionChoice{.isCorrect = i == 0};
        choiceRows_[i].textField->showText(QString::fromStdString(choice.text));
        choiceRows_[i].explanationField->showText(QString::fromStdString(choice.explanation));
        choiceRows_[i].correctCheckBox->setChecked(choice.isCorrect);
    }
    severalCorrectCheckBox_->setChecked(std::ranges::count_if(choices, &QuestionChoice::isCorrect) > 1);
}

std::vector<QuestionChoice> QuestionForm::buildChoices() const {
    std::vector<QuestionChoice> choices;
    for (const ChoiceRow& row : choiceRows_) {
        const QuestionChoice choice{.text = row.textField->getStoredText(),
                                    .explanation = row.explanationField->getStoredText(),
                                    .isCorrect = row.correctCheckBox->isChecked()};
        if (choice != QuestionChoice()) {
            choices.push_back(choice);
        }
    }
    choices.resize(std::max<std::size_t>(choices.size(), minChoiceCount));
    if (std::ranges::none_of(choices, &QuestionChoice::isCorrect)) {
        choices.front().isCorrect = true;
    }
    return choices;
}

std::optional<Question> QuestionForm::buildQuestion() const {
    const std::string text = textField_->getStoredText();
    const std::string explanation = explanationField_->getStoredText();
    const std::string quantityKey = quantityComboBox_->currentData().toString().toStdString();
    const double tolerance = std::max(0.0, parseFieldNumber(*toleranceEdit_).value_or(0));
    switch (getKind()) {
    case Kind::choice:
        return Question{.text = text, .choices = buildChoices()};
    case Kind::computedNumber:
        return Question{.kind = QuestionKind::number,
                        .text = text,
                        .quantityKey = quantityKey,
                        .tolerance = tolerance,
                        .explanation = explanation};
    case Kind::suppliedNumber:
        return Question{.kind = QuestionKind::number,
                        .text = text,
                        .tolerance = tolerance,
                        .explanation = explanation,
                        .suppliedAnswer = parseFieldNumber(*answerEdit_).value_or(0)};
    case Kind::goal:
        return Question{.kind = QuestionKind::goal,
                        .text = text,
                        .quantityKey = quantityKey,
                        .threshold = parseFieldNumber(*thresholdEdit_).value_or(0),
                        .isGoalAbove = directionComboBox_->currentIndex() == 1,
                        .explanation = explanation,
                        .allowsDataEdits = dataEditsCheckBox_->isChecked()};
    case Kind::freeText:
        return Question{.kind = QuestionKind::freeText, .text = text, .explanation = explanation};
    default:
        return std::nullopt;
    }
}

void QuestionForm::writeQuestion(LessonStep& step) const {
    step.question = buildQuestion();
    step.asksForPrediction =
        predictionCheckBox_->isChecked() && getKind() != Kind::goal && getKind() != Kind::freeText;
}

void QuestionForm::updateRowVisibility() {
    for (const auto& [row, kinds] : rows_) {
        row->setVisible(std::ranges::contains(kinds, getKind()));
    }
    // One empty row follows the last choice.
    bool isLaterRowUsed = false;
    for (int choiceIndex = Question::maxChoiceCount - 1; choiceIndex >= minChoiceCount; --choiceIndex) {
        const ChoiceRow& row = choiceRows_[choiceIndex];
        isLaterRowUsed = isLaterRowUsed || !row.textField->getText().isEmpty() ||
                         !row.explanationField->getText().isEmpty() || row.correctCheckBox->isChecked();
        row.widget->setVisible(isLaterRowUsed ||
                               !choiceRows_[choiceIndex - 1].textField->getText().isEmpty());
    }
    showMessage(*warningLabel_, findIncompleteField());
}

QString QuestionForm::findIncompleteField() const {
    const Kind kind = getKind();
    if (kind == Kind::choice &&
        std::ranges::none_of(choiceRows_, &QCheckBox::isChecked, &ChoiceRow::correctCheckBox)) {
        return "Select the correct choice. Until you do, the first choice is correct.";
    }
    if (kind == Kind::suppliedNumber && !parseFieldNumber(*answerEdit_)) {
        return "Type a number as the correct answer. Until you do, it is 0.";
    }
    if ((kind == Kind::computedNumber || kind == Kind::suppliedNumber) &&
        parseFieldNumber(*toleranceEdit_).value_or(-1) < 0) {
        return "Type a number that is not negative as the tolerance. Until you do, it is 0.";
    }
    return kind == Kind::goal && !parseFieldNumber(*thresholdEdit_)
               ? "Type a number as the threshold. Until you do, it is 0."
               : "";
}

void QuestionForm::updateComputedValues() {
    const LessonPlayback& playback = document().playback();
    const Question question = playback.currentStep().question.value_or(Question());
    if (question.quantityKey.empty()) {
        evaluationJob_.cancel();
        return;
    }
    evaluationJob_.start(
        [this, question, &cache = document().cache(),
         isPrediction = playback.lesson().isPrediction(playback.stepIndex()),
         scene = getGradingScene(playback.lesson(), playback.stepIndex(), playback.currentStep().scene)] {
            const double value = getQuantity(question.quantityKey).evaluate(scene, cache);
            return [this, text = describeCurrentValue(question, value, isPrediction)] {
                showMessage(*currentValueLabel_, text);
            };
        });
}

} // namespace basislab
