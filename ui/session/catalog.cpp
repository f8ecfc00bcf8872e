#include "ui/session/catalog.h"

#include "core/base/find.h"
#include "core/base/input_error.h"
#include "core/io/file_io.h"
#include "core/io/scenes/lesson_file.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <format>
#include <ranges>

namespace basislab {
namespace {

QJsonValue readCourseEntry(const QString& key) {
    return QJsonDocument::fromJson(readFileBytes(":/course.json"))[key];
}

} // namespace

const std::vector<CoursePart>& getCourseParts() {
    static const std::vector<CoursePart> parts = [] {
        std::vector<CoursePart> result;
        for (const QJsonValue part : readCourseEntry("parts").toArray()) {
            result.push_back({part["title"].toString(), part["lessons"].toVariant().toStringList()});
        }
        return result;
    }();
    return parts;
}

const std::vector<CoursePath>& getCoursePaths() {
    static const std::vector<CoursePath> paths = [] {
        std::vector<CoursePath> result;
        for (const QJsonValue path : readCourseEntry("paths").toArray()) {
            result.push_back({.id = path["id"].toString(),
                              .title = path["title"].toString(),
                              .description = path["description"].toString(),
                              .lessonIds = path["lessons"].toVariant().toStringList()});
        }
        return result;
    }();
    return paths;
}

const CoursePath* findCoursePath(const QString& id) {
    return findFirst(getCoursePaths(), [&id](const CoursePath& path) { return path.id == id; });
}

const QStringList& getShortPathIds() {
    return getCoursePaths().front().lessonIds;
}

QString getTabLessonId(std::string_view tabName) {
    static const QJsonValue lessonIdsByTab = readCourseEntry("tabs");
    return lessonIdsByTab[QString::fromUtf8(tabName)].toString();
}

QStringList listLessonIds() {
    QStringList ids;
    for (const CoursePart& part : getCourseParts()) {
        ids << part.lessonIds;
    }
    return ids;
}

Lesson loadBuiltInLesson(const QString& id) {
    if (!listLessonIds().contains(id)) {
        throw InputError(std::format("There is no lesson “{}”. The command basislab lessons lists them.",
                                     id.toStdString()));
    }
    return openLesson(":/lessons/" + id + lessonSuffix);
}

const std::vector<Lesson>& getBuiltInLessons() {
    static const auto lessons =
        listLessonIds() | std::views::transform(loadBuiltInLesson) | std::ranges::to<std::vector>();
    return lessons;
}

std::optional<int> findCourseIndex(const Lesson& lesson) {
    const std::vector<Lesson>& lessons = getBuiltInLessons();
    const auto it = std::ranges::find(lessons, lesson);
    return it == lessons.end() ? std::nullopt : std::optional(static_cast<int>(it - lessons.begin()));
}

bool isBuiltInLesson(const Lesson& lesson) {
    return !lesson.id.empty() && findCourseIndex(lesson).has_value();
}

std::optional<int> findStepIndex(const Lesson& lesson, const std::string& stepId) {
    for (int stepIndex = 0; !stepId.empty() && stepIndex < std::ssize(lesson.steps); ++stepIndex) {
        if (lesson.steps[stepIndex].id == stepId) {
            return stepIndex;
        }
    }
    return std::nullopt;
}

} // namespace basislab
