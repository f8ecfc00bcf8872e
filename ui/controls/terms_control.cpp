#include "ui/controls/terms_control.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/features/term_text.h"
#include "ui/controls/buttons.h"
#include "ui/controls/live_region.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QTextBlock>

#include <algorithm>
#include <format>

namespace basislab {
namespace {

constexpr int typingPauseMilliseconds = 600;

QString formatTermCount(const Data& data, const Model& model) {
    const std::vector<InputColumn> inputs = data.getInputs();
    const std::string example = inputs.size() == 1 ? "sin(x) or x^2" : "x1^2 or x1*x2";
    const std::string instruction = std::format("Type one term on each line, such as {}.", example);
    if (model.featureSettings.terms.empty()) {
        return QString::fromStdString(instruction);
    }
    const FeatureMap featureMap = makeFeatureMap(data, model);
    const bool hasIntercept = featureMap.hasIntercept();
    return QString::fromStdString(std::format("{} and {} intercept. {}",
                                              formatCount(featureMap.size() - (hasIntercept ? 1 : 0), "term"),
                                              hasIntercept ? "the" : "no", instruction));
}

} // namespace

TermsControl::TermsControl(const Parameter& parameter, Document& document, const Appearance& appearance)
    : Control(parameter, document, appearance), appearance_(appearance), countLabel_(makeLabel("hint")),
      messageLabel_(makeLiveRegionLabel("termError")) {
    editor_.setObjectName("termsEditor");
    editor_.setAccessibleName(getLabel());
    editor_.setTabChangesFocus(true);
    editor_.installEventFilter(this);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins(0, 1, 0, 2);
    columnLayout->setSpacing(3);
    columnLayout->addWidget(&editor_);
    for (QLabel* label : {messageLabel_, countLabel_}) {
        label->setWordWrap(true);
        columnLayout->addWidget(label);
    }
    messageLabel_->hide();

    pauseTimer_.setSingleShot(true);
    pauseTimer_.setInterval(typingPauseMilliseconds);
    connect(&pauseTimer_, &QTimer::timeout, this, &TermsControl::finishTyping);
    connect(&editor_, &QPlainTextEdit::textChanged, this, &TermsControl::applyText);
    connect(&document, &Document::stateReplaced, this, &TermsControl::discardTyping);
}

void TermsControl::syncFromDocument() {
    if (const std::string& terms = scene().model.featureSettings.terms; terms != syncedTerms_) {
        syncedTerms_ = terms;
        const QSignalBlocker blocker(editor_);
        editor_.setPlainText(QString::fromStdString(joinText(splitTerms(terms), "\n")));
        clearError();
    }
    countLabel_->setText(formatTermCount(scene().data, scene().model));
    updateEditorHeight();
}

QString TermsControl::getErrorText() const {
    return messageLabel_->text();
}

bool TermsControl::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusOut && pauseTimer_.isActive()) {
        finishTyping();
    }
    if (event->type() == QEvent::Hide) {
        discardTyping();
    }
    if (event->type() == QEvent::ShortcutOverride) {
        // The document's history records every valid edit, so the window handles Undo and Redo if the typed
        // terms equal the scene's terms.
        const auto* keyEvent = static_cast<QKeyEvent*>(event);
        if ((keyEvent->matches(QKeySequence::Undo) || keyEvent->matches(QKeySequence::Redo)) &&
            splitTerms(getTypedTerms()) == splitTerms(scene().model.featureSettings.terms)) {
            event->ignore();
            return true;
        }
    }
    return Control::eventFilter(watched, event);
}

QString TermsControl::findError(const std::string& terms) const {
    if (terms.empty() && !scene().model.featureSettings.terms.empty()) {
        return "Type at least one term, or choose a basis from the list.";
    }
    try {
        validateScene(withParameter(scene(), parameter().key, terms));
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

std::string TermsControl::getTypedTerms() const {
    return joinText(splitTerms(editor_.toPlainText().toStdString()), "; ");
}

void TermsControl::applyText() {
    pauseTimer_.start();
    updateEditorHeight();
    const std::string terms = getTypedTerms();
    if (!findError(terms).isEmpty()) {
        return;
    }
    clearError();
    if (!gesture_) {
        gesture_.emplace(document());
    }
    syncedTerms_ = terms;
    commitValue(terms);
}

void TermsControl::finishTyping() {
    pauseTimer_.stop();
    gesture_.reset();
    QString message = findError(getTypedTerms());
    if (message.isEmpty()) {
        return;
    }
    // Underline the first line that is invalid by itself. An error such as too many weights underlines no
    // line.
    QList<QTextEdit::ExtraSelection> underlines;
    for (QTextBlock line = editor_.document()->begin(); line.isValid() && underlines.isEmpty();
         line = line.next()) {
        const std::string lineText = line.text().trimmed().toStdString();
        if (const QString lineError = lineText.empty() ? QString() : findError(lineText);
            !lineError.isEmpty()) {
            QTextEdit::ExtraSelection underline{.cursor = QTextCursor(line), .format = {}};
            underline.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            underline.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            underline.format.setUnderlineColor(appearance_.theme().getColor(ColorRole::ml));
            underline.format.setBackground(appearance_.theme().getTint(ColorRole::ml, 0.15));
            underlines << underline;
            message = QString("Line %1: %2").arg(QString::number(line.blockNumber() + 1), lineError);
        }
    }
    editor_.setExtraSelections(underlines);
    messageLabel_->setText(message + " The plots show the last valid terms.");
    messageLabel_->show();
    countLabel_->hide();
    notifyScreenReader(*messageLabel_, messageLabel_->text());
}

void TermsControl::discardTyping() {
    pauseTimer_.stop();
    gesture_.reset();
    syncedTerms_.reset();
}

void TermsControl::clearError() {
    editor_.setExtraSelections({});
    messageLabel_->clear();
    messageLabel_->hide();
    countLabel_->show();
}

void TermsControl::updateEditorHeight() {
    editor_.ensurePolished();
    const int lineCount = std::clamp(editor_.blockCount(), 3, 6);
    const int marginHeight = 2 * (qRound(editor_.document()->documentMargin()) + editor_.frameWidth()) + 2;
    editor_.setFixedHeight(lineCount * (editor_.fontMetrics().lineSpacing() + 1) + marginHeight);
}

} // namespace basislab
