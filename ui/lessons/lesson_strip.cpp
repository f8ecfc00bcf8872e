#include "ui/lessons/lesson_strip.h"

#include "core/base/number_text.h"
#include "core/report/quantities.h"
#include "ui/controls/fading.h"
#include "ui/controls/live_region.h"
#include "ui/export/slide.h"
#include "ui/lessons/widget_factories.h"
#include "ui/panels/hint_label.h"
#include "ui/session/changes.h"
#include "ui/session/lesson_navigation.h"
#include "ui/session/lesson_score.h"
#include "ui/tex/rich_text.h"
#include "ui/views/pens.h"

#include <QAction>
#include <QBoxLayout>

namespace basislab {
namespace {

constexpr int maxInlineControlCount = 2;
constexpr int maxDotCount = 14;

QString formatStepNumber(const LessonPlayback& playback) {
    return QString("step %1 of %2").arg(playback.stepIndex() + 1).arg(playback.stepCount());
}

QString formatProgressDots(const LessonPlayback& playback) {
    const int stepNumber = playback.stepIndex() + 1;
    return playback.stepCount() > maxDotCount
               ? formatStepNumber(playback)
               : QString(stepNumber, u'●') + QString(playback.stepCount() - stepNumber, u'○');
}

QString formatHint(const Course& course, const LessonPlayback& playback) {
    const LessonStep& step = playback.currentStep();
    if (!hasGoalQuestion(step) && isModified(step.scene, playback.getStepScene(playback.stepIndex()))) {
        return "The text describes this step before your changes.";
    }
    if (hasNextStep(playback) || !course.isActive()) {
        return {};
    }
    const CoursePath* path = course.findCurrentPath();
    if (const Lesson* nextLesson = course.findAdjacentLesson(1)) {
        const QString prefix =
            path ? QString("Next (%1 of %2): ")
                       .arg(path->lessonIds.indexOf(QString::fromStdString(nextLesson->id)) + 1)
                       .arg(path->lessonIds.size())
                 : QString("Next: ");
        return prefix + sanitizeLine(nextLesson->title);
    }
    return path ? "This is the last lesson of the path. “Lessons” lists all the others."
                : "This is the last lesson of the course.";
}

/// Returns the color role that the plots use for `quantity`.
ColorRole getQuantityColorRole(const Quantity& quantity) {
    if (quantity.color != QuantityColor::method) {
        return quantity.color == QuantityColor::bias ? ColorRole::bias : ColorRole::variance;
    }
    return quantity.method ? pens::getMethodPen(*quantity.method).colorRole : ColorRole::text;
}

} // namespace

LessonStrip::LessonStrip(MainWindowBase& window, const Course& course, const QuizController& quiz,
                         const Commands& commands)
    : window_(window), document_(window.document()), appearance_(window.appearance()), course_(course),
      quiz_(quiz), nextAction_(*commands.nextAction), contentWidget_(new QWidget),
      controlLayout_(new QHBoxLayout(contentWidget_)),
      captionLabel_(makeRichTextLabel("lessonCaption", "", appearance_)),
      formulaLabel_(makeRichTextLabel("formula", "", appearance_)),
      quantityBar_(new QuantityBar(appearance_)), titleButton_(makeButton("small", "")),
      progressLabel_(makeLabel("hint")), scoreLabel_(makeWrappedLabel("caption")),
      hintLabel_(new HintLabel(appearance_)), commitButton_(makeButton("offer", commands.commitAction)),
      resetStepButton_(makeButton("offer", commands.resetStepAction)),
      resetLessonButton_(makeButton("offer", commands.resetLessonAction)),
      allControlsButton_(makeButton("small", "All controls")),
      retryButton_(makeButton("offer", commands.retryAction)),
      practiceButton_(makeButton("offer", commands.practiceAction)),
      pager_(new StepPager(window, quiz, *commands.nextAction)), actionBar_(new QWidget),
      navigationBar_(new QWidget) {
    commands.previousAction->setIconText("◀ Back");
    commands.resetStepAction->setIconText("Reset step");
    setObjectName("card");
    markAsLiveRegion(*captionLabel_);
    titleButton_->setToolTip("Go to any step or lesson (F3)");
    allControlsButton_->setCheckable(true);

    auto* textLayout = new QVBoxLayout;
    textLayout->setSpacing(2);
    textLayout->addWidget(captionLabel_);
    textLayout->addWidget(formulaLabel_);
    textLayout->addStretch();
    textLayout->addWidget(quantityBar_);
    textLayout->addWidget(scoreLabel_);
    controlLayout_->setContentsMargins({});
    controlLayout_->addLayout(textLayout, 1);
    // Navigation is at the bottom, so that the position of Next does not depend on the caption's length.
    auto* actionLayout = new QHBoxLayout(actionBar_);
    for (QToolButton* button : {practiceButton_, retryButton_, commitButton_, resetStepButton_,
                                resetLessonButton_, allControlsButton_}) {
        actionLayout->addWidget(button);
    }
    auto* navigationLayout = new QHBoxLayout(navigationBar_);
    navigationLayout->addWidget(titleButton_);
    navigationLayout->addWidget(progressLabel_);
    navigationLayout->addStretch();
    navigationLayout->addWidget(makeButton("back", commands.previousAction));
    navigationLayout->addWidget(pager_);
    for (QHBoxLayout* row : {actionLayout, navigationLayout}) {
        row->setContentsMargins({});
        row->setSpacing(5);
    }
    (new QVBoxLayout(this))->addWidget(contentWidget_);
    for (QToolButton* button : navigationBar_->findChildren<QToolButton*>() << allControlsButton_) {
        fadeWithChrome(*button, appearance_);
    }

    connect(titleButton_, &QToolButton::clicked, commands.overviewAction, &QAction::trigger);
    connect(allControlsButton_, &QToolButton::toggled, this, [this](bool showsAll) {
        allControlsButton_->setText(showsAll ? "Fewer controls" : "All controls");
        pager_->setShowsAllControls(showsAll);
        updateControls();
    });
    connect(&appearance_, &Appearance::changed, this, &LessonStrip::updateLayout);
    connect(&quiz, &QuizController::changed, this, &LessonStrip::updateContent);
    connect(&quiz, &QuizController::stepValuesChanged, this, &LessonStrip::updateQuantities);
    connect(&course, &Course::lessonOrderChanged, this, &LessonStrip::updateContent);
    connect(&document_, &Document::changed, this, &LessonStrip::updateEditButtons);
    window.addBottomPanel(this);
    updateLayout();
    updateContent();
}

void LessonStrip::arrangeBars(bool isCompact) {
    auto* outerLayout = static_cast<QBoxLayout*>(layout());
    auto* navigationLayout = static_cast<QBoxLayout*>(navigationBar_->layout());
    if (isCompact) {
        outerLayout->addWidget(hintLabel_);
        outerLayout->addWidget(actionBar_, 0, Qt::AlignRight);
        window_.getPinnedLayout().addWidget(navigationBar_);
    } else {
        navigationLayout->insertWidget(2, hintLabel_, 1);
        navigationLayout->insertWidget(4, actionBar_);
        outerLayout->addWidget(navigationBar_);
    }
    navigationBar_->setVisible(document_.playback().isActive());
    controlLayout_->setDirection(isCompact ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void LessonStrip::updateLayout() {
    const Theme& theme = appearance_.theme();
    layout()->setContentsMargins(theme.toPixels(14), theme.toPixels(8), theme.toPixels(10),
                                 theme.toPixels(6));
    layout()->setSpacing(theme.toPixels(3));
    const bool isCompact = appearance_.isCompact();
    if (std::exchange(isCompact_, isCompact) != isCompact) {
        arrangeBars(isCompact);
        updateControls();
    }
    controlLayout_->setSpacing(theme.toPixels(isCompact ? 4 : 18));
    // The minimum height fits most steps' content, so that a step change does not resize the plots.
    const int minContentHeight = theme.toPixels(appearance_.isPresenting() ? 66 : 96);
    minContentHeight_ = isCompact || appearance_.areCaptionsHidden() ? 0 : minContentHeight;
    // The maximum heights do not grow with the zoom, so that the text shrinks before the plots do.
    const double zoom = std::max(1.0, appearance_.zoom());
    captionLabel_->setMaximumHeight(isCompact ? QWIDGETSIZE_MAX : qRound(theme.toPixels(130) / zoom));
    formulaLabel_->setMaximumHeight(isCompact ? QWIDGETSIZE_MAX : qRound(theme.toPixels(70) / zoom));
    captionLabel_->setHidden(appearance_.areCaptionsHidden());
    pager_->updateButtons();
    updateScore();
    updateEditButtons();
    if (document_.playback().isActive()) {
        updateText();
    }
}

void LessonStrip::updateEditButtons() {
    const LessonPlayback playback = document_.capturePlayback();
    const bool isEditable = playback.isActive() && !appearance_.isPresenting();
    const bool isEdited = isEditable && playback.currentStep().scene != document_.scene();
    commitButton_->setVisible(isEdited && !course_.isActive() && !playback.lesson().homework);
    resetStepButton_->setVisible(isEdited);
    const auto isOtherStep = [&](int stepIndex) { return stepIndex != playback.stepIndex(); };
    const std::vector<int> modifiedSteps =
        isEditable && course_.isActive() ? findModifiedSteps(playback) : std::vector<int>();
    resetLessonButton_->setVisible(std::ranges::any_of(modifiedSteps, isOtherStep));
    hintLabel_->setText(isEditable ? formatHint(course_, playback) : QString());
    hintLabel_->setVisible(!appearance_.isCompact() || !hintLabel_->text().isEmpty());
}

void LessonStrip::updateScore() {
    const LessonPlayback& playback = document_.playback();
    const ProgressStore& store = quiz_.progressStore();
    const int lastIndex = playback.stepCount() - 1;
    const bool hasScore = playback.isActive() && !document_.isEditingLesson() &&
                          !appearance_.isPresenting() &&
                          store.getProgress(playback.lesson()).visitedSteps.contains(lastIndex);
    const LessonScore score = hasScore ? computeLessonScore(store, playback.lesson()) : LessonScore();
    const QString text = formatScore(score);
    scoreLabel_->setText("Questions in this lesson: " + text + ".");
    scoreLabel_->setVisible(!text.isEmpty() && playback.stepIndex() == lastIndex);
    const bool isAsking =
        quiz_.questionState() && !quiz_.questionState()->isRevealed && !quiz_.questionState()->response;
    retryButton_->setVisible(!score.mistakeIndices.empty() && !isAsking);
    practiceButton_->setVisible(course_.isActive() && playback.stepIndex() == lastIndex &&
                                course_.findAdjacentLesson(1) == nullptr && !appearance_.isPresenting());
}

void LessonStrip::updateContent() {
    const bool isActive = document_.playback().isActive();
    setVisible(isActive);
    navigationBar_->setVisible(isActive);
    pager_->scrollToNewContent();
    updateControls();
    updateScore();
    updateEditButtons();
    if (isActive) {
        updateText();
        updateQuantities();
        nextAction_.setIconText(getNextButtonText());
    }
}

void LessonStrip::updateControls() {
    const LessonPlayback& playback = document_.playback();
    const bool showsAllControls = !playback.isActive() || allControlsButton_->isChecked();
    window_.topBar().setScope(showsAllControls ? ToolbarScope::scene : ToolbarScope::lesson);
    if (showsAllControls) {
        window_.restrictControls(std::nullopt);
        return;
    }
    const LessonStep& step = playback.currentStep();
    const ControlKeys keys =
        step.isTextOnly() ? ControlKeys() : ControlKeys(step.controlKeys.begin(), step.controlKeys.end());
    const bool fitsInStrip =
        keys.size() <= maxInlineControlCount && !keys.contains("results") && !pager_->areControlsBelowGoal();
    window_.restrictControls(keys, fitsInStrip ? controlLayout_ : nullptr);
}

QString LessonStrip::getNextButtonText() const {
    const LessonPlayback& playback = document_.playback();
    if (quiz_.hasUnrevealedItems()) {
        return playback.hasHiddenLines() ? "Next line ▶" : "Show answer";
    }
    if (playback.stepIndex() + 1 == playback.stepCount()) {
        return course_.findAdjacentLesson(1) ? "Next lesson ▶" : "The end";
    }
    return playback.lesson().isPrediction(playback.stepIndex()) ? "Reveal ▶" : "Next ▶";
}

void LessonStrip::updateText() {
    const LessonPlayback& playback = document_.playback();
    const LessonStep& step = playback.currentStep();
    const QString title = titleButton_->fontMetrics().elidedText(
        sanitizeLine(playback.lesson().title), Qt::ElideRight, appearance_.theme().toPixels(270));
    const bool isCompact = appearance_.isCompact();
    const QString stepNumber =
        QString("Step %1 of %2").arg(playback.stepIndex() + 1).arg(playback.stepCount());
    titleButton_->setText((isCompact ? stepNumber : QString(title).replace('&', "&&")) + " ▾");
    progressLabel_->setVisible(!isCompact);
    progressLabel_->setText(formatProgressDots(playback));
    progressLabel_->setAccessibleName(formatStepNumber(playback));
    formulaLabel_->setText(QString::fromStdString(step.formula));
    formulaLabel_->setVisible(!step.formula.empty() && !step.isCaptionOnSlide() &&
                              !appearance_.areCaptionsHidden());
    captionLabel_->setPictureOptions({playback.lesson().pictures});
    formulaLabel_->setPictureOptions({playback.lesson().pictures});
    contentWidget_->setMinimumHeight(step.isCaptionOnSlide() ? 0 : minContentHeight_);
    const QString caption = QString::fromStdString(step.isCaptionOnSlide() ? "" : step.caption) +
                            (step.asksForPrediction && !step.question ? "  Predict!" : "");
    const QString spokenTitle = step.title.empty() || step.isTextOnly()
                                    ? QString()
                                    : richTextToSpeech(makeTitleText(step).source) + '\n';
    const QString spokenText =
        title + " · " + formatStepNumber(playback) + ". " + spokenTitle + richTextToSpeech(caption);
    if (caption != captionLabel_->text() || spokenText != captionLabel_->accessibleName()) {
        captionLabel_->setText(caption);
        notifyScreenReader(*captionLabel_, spokenText);
    }
}

void LessonStrip::updateQuantities() {
    const LessonPlayback& playback = document_.playback();
    const Redaction& redaction = document_.redaction().current();
    const Values& values = quiz_.stepValues().quantityValues;
    std::vector<QuantityBar::Entry> entries;
    for (std::size_t i = 0; playback.isActive() && i < playback.currentStep().quantityKeys.size(); ++i) {
        const Quantity& quantity = getQuantity(playback.currentStep().quantityKeys[i]);
        const std::string value = i < values.size() ? formatRounded(values[i]) : "";
        entries.push_back({QString::fromStdString(quantity.formatName(document_.scene())),
                           QString::fromStdString(redaction.redactQuantity(quantity.key, value)),
                           getQuantityColorRole(quantity)});
    }
    quantityBar_->setEntries(entries);
}

} // namespace basislab
