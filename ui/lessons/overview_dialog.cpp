#include "ui/lessons/overview_dialog.h"

#include "ui/lessons/overview_rows.h"
#include "ui/lessons/widget_factories.h"
#include "ui/session/glossary.h"
#include "ui/session/lesson_navigation.h"
#include "ui/session/lesson_score.h"
#include "ui/tex/rich_text.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace basislab {
namespace {

constexpr int richTextRole = Qt::UserRole;

/// Paints a row's rich text. The row's plain text is for screen readers.
class RichTextDelegate : public QStyledItemDelegate {
public:
    RichTextDelegate(QListWidget& list, const Theme& theme)
        : QStyledItemDelegate(&list), list_(list), theme_(theme) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {1, qCeil(makeRichText(index).size().height()) + 2 * theme_.toPixels(7)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if ((option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) != 0) {
            const bool isSelected = (option.state & QStyle::State_Selected) != 0;
            painter->fillRect(option.rect,
                              theme_.getTint(isSelected ? ColorRole::map : ColorRole::muted, 0.13));
        }
        makeRichText(index).paint(*painter,
                                  option.rect.topLeft() + QPoint(theme_.toPixels(10), theme_.toPixels(7)),
                                  theme_.getColor(ColorRole::text));
    }

private:
    RichText makeRichText(const QModelIndex& index) const {
        return {index.data(richTextRole).toString(), theme_.makeFont(), theme_,
                std::max(1.0, list_.viewport()->width() - 20 * theme_.scale)};
    }

    const QListWidget& list_;
    const Theme& theme_;
};

void addRichTextRow(QListWidget& list, const QString& source) {
    (new QListWidgetItem(richTextToSpeech(source), &list))->setData(richTextRole, source);
}

} // namespace

OverviewDialog::OverviewDialog(MainWindowBase& window, Course& course, QuizController& quiz)
    : QDialog(&window), window_(window), course_(course), quiz_(quiz), progressStore_(quiz.progressStore()),
      playback_(window.document().playback()),
      searchField_(makeSearchField("Search the lessons and the glossary")),
      descriptionLabel_(makeWrappedLabel("caption")), scoreLabel_(makeWrappedLabel("caption")),
      lessonList_(new QListWidget), stepList_(new QListWidget) {
    const Theme& theme = window.appearance().theme();
    setWindowTitle("Lessons");
    lessonList_->setObjectName("lessons");
    lessonList_->setAccessibleName("Lessons");
    stepList_->setObjectName("steps");
    stepList_->setAccessibleName("Steps");
    stepList_->setItemDelegate(new RichTextDelegate(*stepList_, theme));
    stepList_->setResizeMode(QListView::Adjust);
    stepList_->setMouseTracking(true);
    const bool isPortrait = window.appearance().getWindowLayout() == WindowLayout::portrait;
    auto* listLayout = new QBoxLayout(isPortrait ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    for (QListWidget* list : {lessonList_, stepList_}) {
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        listLayout->addWidget(list, 1);
    }
    auto* buttons = makeButtonBox(*this, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    acceptButton_ = buttons->button(QDialogButtonBox::Ok);
    auto* footerLayout = new QBoxLayout(listLayout->direction());
    footerLayout->addWidget(scoreLabel_, 1);
    footerLayout->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeFilterButtons());
    layout->addWidget(searchField_);
    layout->addWidget(descriptionLabel_);
    layout->addLayout(listLayout, 1);
    layout->addLayout(footerLayout);

    connect(searchField_, &QLineEdit::textChanged, this, &OverviewDialog::populateLessonList);
    connect(lessonList_, &QListWidget::currentRowChanged, this, &OverviewDialog::populateStepList);
    connect(lessonList_, &QListWidget::itemDoubleClicked, acceptButton_, &QAbstractButton::click);
    connect(stepList_, &QListWidget::itemClicked, this, &OverviewDialog::accept);
    resize(QSize(theme.toPixels(940), theme.toPixels(700)).boundedTo(window.size() * 0.94));
    populateLessonList();
    lessonList_->setFocus();
}

QLayout* OverviewDialog::makeFilterButtons() {
    const int columnCount = window_.appearance().getWindowLayout() == WindowLayout::portrait ? 2 : 5;
    auto* layout = new QGridLayout;
    auto* group = new QButtonGroup(this);
    const auto addButton = [&](const QString& text, const std::optional<QString>& pathId) {
        QToolButton* button = makeButton("filter", text);
        button->setCheckable(true);
        button->setChecked(pathId == pathId_);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        layout->addWidget(button, layout->count() / columnCount, layout->count() % columnCount);
        group->addButton(button);
        connect(button, &QToolButton::clicked, this, [this, pathId] {
            showsMistakes_ = !pathId;
            pathId_ = pathId.value_or(Course::getPathId());
            populateLessonList();
        });
    };
    addButton("All lessons", QString());
    for (const CoursePath& path : getCoursePaths()) {
        addButton(path.title, path.id);
    }
    addButton("My mistakes", std::nullopt);
    return layout;
}

bool OverviewDialog::isActiveLesson(const Lesson& lesson) const {
    return course_.isActive() ? lesson == playback_.lesson() : &lesson == &playback_.lesson();
}

std::vector<int> OverviewDialog::listMatchingSteps(const Lesson& lesson) const {
    std::vector<int> stepIndices = searchLesson(lesson, searchField_->text());
    if (showsMistakes_) {
        const std::vector<int> mistakeIndices = computeLessonScore(progressStore_, lesson).mistakeIndices;
        std::erase_if(stepIndices, [&](int index) { return !std::ranges::contains(mistakeIndices, index); });
    }
    return stepIndices;
}

void OverviewDialog::populateLessonList() {
    lessonByRow_.clear();
    practiceSetByRow_.clear();
    lessonList_->clear();
    const std::vector<PracticeSet> practiceSets = searchField_->text().isEmpty() && !showsMistakes_
                                                      ? listPracticeSets(progressStore_)
                                                      : std::vector<PracticeSet>();
    std::vector<LessonGroup> groups = groupBuiltInLessons(showsMistakes_ ? nullptr : findCoursePath(pathId_));
    if (playback_.isActive() && !course_.isActive()) {
        groups.insert(groups.begin(), LessonGroup{.heading = "Open now", .lessons = {&playback_.lesson()}});
    }
    for (auto& [heading, lessons] : groups) {
        std::erase_if(lessons, [this](const Lesson* lesson) { return listMatchingSteps(*lesson).empty(); });
        if (!lessons.empty()) {
            addHeading(heading);
        }
        for (const Lesson* lesson : lessons) {
            lessonList_->addItem(formatLessonRow(*lesson, progressStore_));
            lessonByRow_.push_back(lesson);
        }
        if (const auto set = std::ranges::find(practiceSets, heading, &PracticeSet::title);
            set != practiceSets.end()) {
            addPracticeRow(*set);
        }
    }
    if (const PracticeSet set = makeMistakePracticeSet(progressStore_);
        showsMistakes_ && searchField_->text().isEmpty() && !set.types.empty()) {
        addHeading("Practice problems");
        addPracticeRow(set);
    }
    // A newly selected path starts at its first lesson.
    const bool selectsCurrentLesson = pathId_ == Course::getPathId() && searchField_->text().isEmpty();
    const auto it = std::ranges::find_if(lessonByRow_, [&](const Lesson* lesson) {
        return lesson != nullptr && selectsCurrentLesson &&
               (playback_.isActive() ? isActiveLesson(*lesson) : progressStore_.wasLastVisited(*lesson));
    });
    lessonList_->setCurrentRow(it == lessonByRow_.end() ? 1 : static_cast<int>(it - lessonByRow_.begin()));
    acceptButton_->setEnabled(!lessonByRow_.empty());
    updateDescription();
}

void OverviewDialog::updateDescription() {
    const QString query = searchField_->text().trimmed();
    QString text = "Next goes through all lessons in this order. A score counts the first attempts.";
    if (const std::vector<GlossaryEntry> entries = searchGlossary(query);
        !query.isEmpty() && !entries.empty()) {
        text = "From the glossary. " + entries.front().term + ": " +
               QString(entries.front().definition).remove("**");
    } else if (!query.isEmpty()) {
        text = lessonByRow_.empty() ? "No step contains these words." : "These steps contain your words.";
    } else if (showsMistakes_) {
        text = lessonByRow_.empty() ? "There is no mistake to answer again."
                                    : "These questions were wrong, revealed or skipped. Answer them again.";
    } else if (const CoursePath* path = findCoursePath(pathId_)) {
        text = path->description;
    }
    descriptionLabel_->setText(text);
}

void OverviewDialog::addHeading(const QString& text) {
    auto* item = new QListWidgetItem(text, lessonList_);
    item->setFlags(Qt::NoItemFlags);
    item->setFont(window_.appearance().theme().makeFont(13, QFont::DemiBold));
    item->setForeground(window_.appearance().theme().getColor(ColorRole::map));
    lessonByRow_.push_back(nullptr);
}

void OverviewDialog::addPracticeRow(const PracticeSet& set) {
    practiceSetByRow_[lessonList_->count()] = set;
    lessonList_->addItem(QString("   Practise  · %1 of %2 problems solved")
                             .arg(countSolvedProblemTypes(progressStore_, set))
                             .arg(set.types.size()));
    lessonByRow_.push_back(nullptr);
}

const Lesson* OverviewDialog::getSelectedLesson() const {
    const int row = lessonList_->currentRow();
    return row >= 0 && row < std::ssize(lessonByRow_) ? lessonByRow_[row] : nullptr;
}

void OverviewDialog::populateStepList() {
    stepList_->clear();
    scoreLabel_->clear();
    acceptButton_->setText(showsMistakes_ ? "Answer again" : "Go to this step");
    if (const auto it = practiceSetByRow_.find(lessonList_->currentRow()); it != practiceSetByRow_.end()) {
        for (const ProblemType* type : it->second.types) {
            const QString results = formatPracticeResults(progressStore_, {type});
            addRichTextRow(*stepList_, QString::fromStdString(type->title) +
                                           (results.isEmpty() ? "" : "\n**" + results + "**"));
        }
        scoreLabel_->setText("These problems can be solved on paper, and have new numbers each time.");
        acceptButton_->setText("Practise");
    }
    const Lesson* lesson = getSelectedLesson();
    if (!lesson) {
        return;
    }
    const LessonProgress progress = progressStore_.getProgress(*lesson);
    std::map<int, QuestionResult> results = progressStore_.listResults(*lesson);
    for (auto& [stepIndex, result] : results) {
        // Only the open lesson can be homework, whose answers are in a separate store.
        if (lesson->homework && quiz_.homeworkStore().findAnswer(stepIndex)) {
            result = {.firstOutcome = Outcome::ungraded, .latestOutcome = Outcome::ungraded};
        }
    }
    stepIndexByRow_ = listMatchingSteps(*lesson);
    for (const int stepIndex : stepIndexByRow_) {
        QString rowText = formatStepRow(*lesson, stepIndex, progress);
        if (results.contains(stepIndex)) {
            rowText += "\n**Question: " + formatResult(results.at(stepIndex)) + "**";
        }
        addRichTextRow(*stepList_, rowText);
    }
    scoreLabel_->setText(formatScore(computeLessonScore(progressStore_, *lesson)));
    const int resumeIndex = progress.isFinished && !progressStore_.wasLastVisited(*lesson)
                                ? 0
                                : progress.lastStepIndex.value_or(0);
    const bool isFiltered = showsMistakes_ || !searchField_->text().isEmpty();
    const int currentIndex = isActiveLesson(*lesson) ? playback_.stepIndex() : resumeIndex;
    stepList_->setCurrentRow(isFiltered ? 0 : currentIndex);
}

void OverviewDialog::accept() {
    const Lesson* lesson = getSelectedLesson();
    QDialog::accept();
    if (const auto it = practiceSetByRow_.find(lessonList_->currentRow()); it != practiceSetByRow_.end()) {
        emit practiceRequested(it->second.title, stepList_->currentRow());
    }
    if (!lesson) {
        return;
    }
    const int stepIndex = stepIndexByRow_.at(std::max(0, stepList_->currentRow()));
    // The dialog may be deleted before a save prompt calls this.
    const auto applySelection = [&document = window_.document(), &course = course_, &quiz = quiz_, stepIndex,
                                 pathId = pathId_, isRetry = showsMistakes_] {
        course.setPathId(pathId);
        if (isRetry) {
            retryStep(document, quiz, stepIndex);
        }
    };
    if (!isActiveLesson(*lesson)) {
        course_.startLesson(LessonPlayback(*lesson, stepIndex), applySelection);
        return;
    }
    window_.document().editPlayback("Go to a step",
                                    [stepIndex](LessonPlayback& playback, Scene& currentScene) {
                                        playback.goToStep(stepIndex, currentScene);
                                    });
    applySelection();
}

} // namespace basislab
