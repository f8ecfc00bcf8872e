#include "ui/lessons/overview_rows.h"

#include "core/io/text/formula_scanner.h"
#include "core/io/text/markdown_escapes.h"
#include "ui/session/lesson_score.h"
#include "ui/style/theme.h"

#include <QRegularExpression>

namespace basislab {
namespace {

/// Returns `source`, truncated if it exceeds `maxLength`. Truncation is before the first `$` at the latest,
/// so that no formula is split.
QString truncateCaption(const std::string& source) {
    constexpr int maxLength = 400;
    // A row shows no pictures, and follows its step number on the same line.
    static const QRegularExpression blockMarkup(R"(!\[[^\]]*\]\([^)]*\)|^(#+|[-*+>]) )",
                                                QRegularExpression::MultilineOption);
    const QString text = QString::fromStdString(source).left(maxRichTextLength).remove(blockMarkup).trimmed();
    return text.size() > maxLength ? text.left(maxLength).section('$', 0, 0) + "…" : text;
}

} // namespace

std::vector<LessonGroup> groupBuiltInLessons(const CoursePath* path) {
    std::vector<LessonGroup> groups;
    const QStringList allIds = listLessonIds();
    QStringList remainingIds = allIds;
    const auto addGroup = [&](const QString& heading, const QStringList& ids) {
        groups.push_back({.heading = heading});
        for (const QString& id : ids) {
            if (remainingIds.removeOne(id)) {
                groups.back().lessons.push_back(&getBuiltInLessons().at(allIds.indexOf(id)));
            }
        }
    };
    if (path) {
        addGroup(path->title, path->lessonIds);
    }
    for (const CoursePart& part : getCourseParts()) {
        addGroup((path ? "Not on this path: " : "") + part.title, part.lessonIds);
    }
    return groups;
}

QString formatLessonRow(const Lesson& lesson, const ProgressStore& progressStore) {
    const LessonProgress progress = progressStore.getProgress(lesson);
    LessonScore score = computeLessonScore(progressStore, lesson);
    QString text = "   " + sanitizeLine(lesson.title, 60) + (score.isComplete ? "  ✓" : "");
    const int gradedCount = score.questionCount - score.countByFirstOutcome[Outcome::ungraded];
    if (progress.isFinished && gradedCount > 0) {
        text +=
            QString("  · %1 of %2 right").arg(score.countByFirstOutcome[Outcome::correct]).arg(gradedCount);
    } else if (progress.lastStepIndex && !progress.isFinished) {
        text += QString("  · step %1 of %2").arg(*progress.lastStepIndex + 1).arg(lesson.steps.size());
    }
    return text;
}

QString formatStepRow(const Lesson& lesson, int index, const LessonProgress& progress) {
    const LessonStep& step = lesson.steps[index];
    const QString number = QString("**%1.** ").arg(index + 1);
    if (lesson.isPrediction(index - 1) && !progress.visitedSteps.contains(index)) {
        return number + QString("The answer to step %1.").arg(index);
    }
    if (!step.title.empty()) {
        return number + truncateCaption(basicTextToMarkdown(step.title));
    }
    return number + truncateCaption(step.caption.empty() && !step.derivation.empty() ? step.derivation.front()
                                                                                     : step.caption);
}

} // namespace basislab
