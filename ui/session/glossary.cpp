#include "ui/session/glossary.h"

#include "core/base/find.h"
#include "core/io/file_io.h"

#include <QRegularExpression>

#include <algorithm>

namespace basislab {
namespace {

/// Returns a stem that the singular and the plural of the lowercase `word` have in common.
QString stemWord(QString word) {
    static const QRegularExpression suffixPattern("(?<=...)(ies|y|[es]+)$");
    if (word == "bases" || word == "matrices") {
        word = word == "bases" ? "basis" : "matrix";
    }
    return word.remove(suffixPattern);
}

QStringList splitIntoStems(const QString& text) {
    static const QRegularExpression separator(R"([^\p{L}\p{N}]+)");
    QStringList words = text.toLower().split(separator, Qt::SkipEmptyParts);
    std::ranges::transform(words, words.begin(), stemWord);
    return words;
}

/// Whether each of `queryStems` is a prefix of a word of `text`.
bool containsStems(const QString& text, const QStringList& queryStems) {
    const QStringList stems = splitIntoStems(text);
    return std::ranges::all_of(queryStems, [&stems](const QString& queryStem) {
        return std::ranges::any_of(stems,
                                   [&queryStem](const QString& stem) { return stem.startsWith(queryStem); });
    });
}

std::vector<GlossaryEntry> parseGlossary(const QString& markdown) {
    static const QRegularExpression cellSeparator(R"((?<!\\)\|)");
    std::vector<GlossaryEntry> entries;
    for (const QString& line : markdown.split('\n')) {
        if (line.startsWith("|-") && !entries.empty()) {
            entries.pop_back(); // The previous row is the table's header.
        } else if (line.startsWith('|')) {
            const QStringList cells = line.split(cellSeparator).replaceInStrings(R"(\|)", "|");
            entries.push_back({.term = cells.value(1).remove("**").trimmed(),
                               .definition = cells.value(2).trimmed(),
                               .lessonTitles = cells.value(3).trimmed().split("; ", Qt::SkipEmptyParts)});
        }
    }
    return entries;
}

} // namespace

const std::vector<GlossaryEntry>& getGlossaryEntries() {
    static const std::vector<GlossaryEntry> entries =
        parseGlossary(QString::fromUtf8(readFileBytes(":/docs/glossary.md")));
    return entries;
}

const GlossaryEntry* findGlossaryEntry(const QString& text) {
    const QStringList stems = splitIntoStems(text);
    return findFirst(getGlossaryEntries(), [&stems](const GlossaryEntry& entry) {
        return !entry.lessonTitles.isEmpty() && splitIntoStems(entry.term) == stems;
    });
}

QString formatDefinitionHtml(const GlossaryEntry& entry) {
    static const QRegularExpression boldSpan(R"(\*\*(.+?)\*\*)");
    return "<b>" + entry.term.toHtmlEscaped() + "</b><br>" +
           entry.definition.toHtmlEscaped().replace(boldSpan, R"(<b>\1</b>)");
}

std::vector<GlossaryEntry> searchGlossary(const QString& query) {
    const QStringList stems = splitIntoStems(query);
    std::vector<GlossaryEntry> entries;
    std::ranges::copy_if(getGlossaryEntries(), std::back_inserter(entries),
                         [&stems](const GlossaryEntry& entry) {
                             return containsStems(entry.term + " " + entry.definition, stems);
                         });
    std::ranges::stable_sort(entries, {}, [&stems](const GlossaryEntry& entry) {
        return std::pair(!containsStems(entry.term, stems), splitIntoStems(entry.term) != stems);
    });
    return entries;
}

std::vector<int> searchLesson(const Lesson& lesson, const QString& query) {
    const QStringList stems = splitIntoStems(query);
    std::vector<int> stepIndices;
    for (int stepIndex = 0; stepIndex < std::ssize(lesson.steps); ++stepIndex) {
        const LessonStep& step = lesson.steps[stepIndex];
        std::string text = lesson.title + " " + step.title + " " + step.caption + " " + step.formula + " " +
                           (step.question ? step.question->text : "");
        for (const std::string& line : step.derivation) {
            text += " " + line;
        }
        if (stems.isEmpty() || containsStems(QString::fromStdString(text), stems)) {
            stepIndices.push_back(stepIndex);
        }
    }
    return stepIndices;
}

} // namespace basislab
