#include "ui/lessons/step_card.h"

#include "ui/controls/live_region.h"
#include "ui/export/slide.h"
#include "ui/lessons/question_box.h"
#include "ui/lessons/widget_factories.h"
#include "ui/tex/rich_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QScrollBar>

#include <span>

namespace basislab {

StepCard::StepCard(ViewGrid& viewGrid, Document& document, const Appearance& appearance, QuizController& quiz)
    : QFrame(&viewGrid), viewGrid_(viewGrid), document_(document), appearance_(appearance), quiz_(quiz),
      scrollArea_(makeVerticalScrollArea(Qt::NoFocus)),
      headingLabel_(makeRichTextLabel("stepTitle", "", appearance)) {
    setObjectName("card");
    hide();
    headingLabel_->setParent(&viewGrid);
    headingLabel_->hide();
    auto* outerLayout = new QVBoxLayout(this);
    outerLayout->setContentsMargins(2, 6, 2, 6);
    outerLayout->addWidget(scrollArea_);
    connect(scrollArea_->verticalScrollBar(), &QScrollBar::rangeChanged, this, &StepCard::scrollToNewContent);
    connect(&quiz, &QuizController::changed, this, &StepCard::updateContent);
    connect(&quiz, &QuizController::stepValuesChanged, this, &StepCard::showStepValues);
    connect(&appearance, &Appearance::changed, this, &StepCard::rebuildWidgets);
    document.observeChanges(this, [this] { updateContent(); });
}

StepCard::Content StepCard::computeContent() const {
    const LessonPlayback& playback = document_.playback();
    if (!playback.isActive()) {
        return {};
    }
    const LessonStep& step = playback.currentStep();
    // Show the plots once the user has edited the scene.
    const bool isEdited = step.isTextOnly() && step.scene != document_.scene();
    Content content{.layout = isEdited ? StepLayout::textBesidePlot : step.layout,
                    .previousPrediction = quiz_.predictionState(),
                    .currentQuestion = playback.hasHiddenLines() ? std::nullopt : quiz_.questionState(),
                    .pictures = playback.lesson().pictures};
    if (!content.isFullPage()) {
        content.heading = makeTitleText(step);
    } else if (!step.title.empty()) {
        content.texts.push_back(makeTitleText(step));
    }
    if (step.isCaptionOnSlide()) {
        content.texts.append_range(listBodyTexts(step));
    }
    content.firstLineIndex = content.texts.size();
    content.visibleTextCount = content.texts.size() + playback.getVisibleLines().size();
    for (const std::string& line : step.derivation) {
        content.texts.push_back({QString::fromStdString(line)});
    }
    return content;
}

void StepCard::updateContent() {
    if (Content content = computeContent(); content != content_) {
        content_ = std::move(content);
        rebuildWidgets();
    }
}

SidePlacement StepCard::choosePlacement() const {
    constexpr std::size_t maxNarrowTextLength = 260;
    if (content_.layout != StepLayout::plot) {
        return content_.isFullPage() ? SidePlacement::cover : SidePlacement::left;
    }
    std::size_t textLength = 0;
    for (const std::optional<QuestionState>& state :
         {content_.previousPrediction, content_.currentQuestion}) {
        if (state) {
            textLength += state->question.text.size();
            for (const QuestionChoice& choice : state->question.choices) {
                textLength += choice.text.size();
            }
        }
    }
    const bool hasTwoQuestions = content_.previousPrediction && content_.currentQuestion;
    return content_.texts.empty() && !hasTwoQuestions && textLength <= maxNarrowTextLength
               ? SidePlacement::narrowRight
               : SidePlacement::right;
}

void StepCard::updateHeading() {
    const Theme& theme = appearance_.theme();
    const double presentingSize = appearance_.isPresenting() ? 26 / std::max(1.0, appearance_.zoom()) : 21;
    headingLabel_->setTextFont(
        theme.makeFont(appearance_.isCompact() ? 15 : presentingSize, QFont::DemiBold));
    headingLabel_->setContentsMargins(theme.toPixels(12), 0, theme.toPixels(12), theme.toPixels(5));
    headingLabel_->setText(content_.heading.source);
    headingLabel_->setVisible(!content_.heading.source.isEmpty());
    viewGrid_.setHeading(content_.heading.source.isEmpty() ? nullptr : headingLabel_);
}

void StepCard::rebuildWidgets() {
    if (isAncestorOf(QApplication::focusWidget())) {
        viewGrid_.focusPlot();
    }
    // Deletion is deferred, because the click handler of a button in `oldPage` may be on the call stack.
    if (QWidget* oldPage = scrollArea_->takeWidget()) {
        oldPage->deleteLater();
    }
    predictionBox_ = questionBox_ = nullptr;
    textLabels_.clear();
    updateHeading();
    const bool isShown = !content_.isEmpty() || content_.isFullPage();
    viewGrid_.setSideWidget(isShown ? this : nullptr, choosePlacement());
    if (!isShown) {
        return;
    }
    // setWidget() lays out every text, so the fonts are set first. The style sheet applies through the
    // parent.
    QWidget* page = makePage();
    page->setParent(scrollArea_->viewport());
    page->ensurePolished();
    showStepValues();
    fitTexts(*page);
    scrollArea_->setWidget(page);
    scrollToNewContent();
    if (!textLabels_.empty()) {
        const bool isLineRevealed = document_.playback().hasRevealedItems();
        QStringList spokenText;
        for (const RichTextLabel* label :
             std::span(textLabels_).last(isLineRevealed ? 1 : textLabels_.size())) {
            spokenText << richTextToSpeech(label->text());
        }
        markAsLiveRegion(*textLabels_.back());
        notifyScreenReader(*textLabels_.back(), spokenText.join('\n'));
    }
}

QWidget* StepCard::makePage() {
    const bool isTitleSlide = content_.layout == StepLayout::title;
    auto* page = new QWidget;
    page->setObjectName(content_.isFullPage() ? "slide" : "beside");
    page->setBackgroundRole(QPalette::Base);
    auto* pageLayout = new QVBoxLayout(page);
    if (isTitleSlide) {
        pageLayout->addStretch(9);
    }
    if (content_.previousPrediction) {
        predictionBox_ = new QuestionBox(*content_.previousPrediction, appearance_);
        pageLayout->addWidget(predictionBox_);
    }
    for (std::size_t i = 0; i < content_.visibleTextCount; ++i) {
        const ColumnText& text = content_.texts[i];
        const char* bodyRole = text.colorRole == ColorRole::muted ? "subtitle" : "slideText";
        const char* lineRole = i + 1 == content_.visibleTextCount ? "newestLine" : "earlierLine";
        textLabels_.push_back(makeRichTextLabel(i < content_.firstLineIndex ? bodyRole : lineRole,
                                                text.source.toStdString(), appearance_));
        textLabels_.back()->setAlignment(isTitleSlide ? Qt::AlignHCenter : Qt::AlignLeft);
        pageLayout->addWidget(textLabels_.back());
    }
    if (content_.currentQuestion) {
        questionBox_ = new QuestionBox(*content_.currentQuestion, appearance_);
        pageLayout->addWidget(questionBox_);
        connect(questionBox_, &QuestionBox::answered, &quiz_, &QuizController::submitAnswer);
        connect(questionBox_, &QuestionBox::responseTyped, this,
                [this](const std::optional<Response>& response) {
                    // A homework field already displays `response`, and a rebuild would take its focus.
                    if (content_.currentQuestion && content_.currentQuestion->isHomework) {
                        content_.currentQuestion->response = response;
                    }
                    quiz_.storeTypedResponse(response);
                });
        connect(questionBox_, &QuestionBox::retryRequested, &quiz_, &QuizController::retryQuestion);
    }
    pageLayout->addStretch(11);
    return page;
}

void StepCard::resizeEvent(QResizeEvent* /*event*/) {
    if (const QWidget* page = scrollArea_->widget()) {
        fitTexts(*page);
    }
}

void StepCard::scrollToNewContent() {
    const bool isAnswered = content_.currentQuestion && content_.currentQuestion->isRevealed;
    if (content_.firstLineIndex == 0 || isAnswered || document_.playback().hasRevealedItems()) {
        scrollArea_->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
    }
}

void StepCard::fitTexts(const QWidget& page) {
    const Theme& theme = appearance_.theme();
    const int horizontalMargin = std::max(theme.toPixels(13), content_.isFullPage() ? width() / 16 : 0);
    const int topMargin = std::max(theme.toPixels(7), content_.isFullPage() ? height() / 24 : 0);
    const QMargins margins(horizontalMargin, topMargin, horizontalMargin, theme.toPixels(4));
    page.layout()->setContentsMargins(margins);
    // In the details pane the card's height follows its content, so the window limits the pictures instead.
    const bool isInPane = parentWidget() != &viewGrid_;
    QSize availableSize = QSize(width(), isInPane ? window()->height() : height())
                              .shrunkBy(margins + layout()->contentsMargins() + contentsMargins() + 1);
    const double smallestSize = theme.toPixels(appearance_.isCompact() ? 15 : 17);
    ColumnStyle style{smallestSize, content_.layout == StepLayout::title, {content_.pictures}};
    if (content_.layout != StepLayout::plot && !isInPane) {
        const double windowLimit = theme.toPixels(content_.isFullPage() ? 27 : 21);
        const double slideSize = computeMaxFontSize(content_.layout, size()) * appearance_.zoom();
        style.fontSize =
            std::max(smallestSize, appearance_.isPresenting() ? slideSize : std::min(slideSize, windowLimit));
    }
    for (const QuestionBox* box : {predictionBox_, questionBox_}) {
        if (box != nullptr) {
            for (RichTextLabel* label : box->findChildren<RichTextLabel*>()) {
                label->setPictureOptions({content_.pictures, window()->height() / 5.0});
            }
            availableSize.rheight() -= box->heightForWidth(availableSize.width()) + style.getGap();
        }
    }
    style = fitColumnStyle(content_.texts, availableSize.expandedTo({1, window()->height() / 5}), style,
                           isInPane ? smallestSize : theme.toPixels(15));
    page.layout()->setSpacing(style.getGap());
    for (std::size_t i = 0; i < textLabels_.size(); ++i) {
        textLabels_[i]->setTextFont(style.makeFont(content_.texts[i]));
        textLabels_[i]->setPictureOptions(style.pictureOptions);
    }
}

void StepCard::showStepValues() {
    if (predictionBox_) {
        predictionBox_->setQuantityValue(quiz_.stepValues().predictionValue);
    }
    if (questionBox_) {
        questionBox_->setQuantityValue(quiz_.stepValues().questionValue);
    }
}

} // namespace basislab
