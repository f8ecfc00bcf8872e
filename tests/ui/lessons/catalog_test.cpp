// Tests the invariants of all built-in lessons. The files PART_lessons_test.cpp check each lesson's claims.

#include "core/commands/goal.h"
#include "core/io/file_io.h"
#include "core/report/quantities.h"
#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/session/catalog.h"
#include "ui/tex/rich_text.h"

#include <QDir>
#include <QRegularExpression>

#include <set>

using namespace basislab;

class CatalogTest : public QObject {
    Q_OBJECT

    static QStringList listStepTexts(const LessonStep& step) {
        std::vector<std::string> parts = step.derivation;
        parts.insert(parts.end(), {step.caption, step.formula});
        if (step.question) {
            parts.insert(parts.end(), {step.question->text, step.question->explanation});
            for (const QuestionChoice& choice : step.question->choices) {
                parts.insert(parts.end(), {choice.text, choice.explanation});
            }
        }
        QStringList texts;
        std::ranges::transform(parts, std::back_inserter(texts), QString::fromStdString);
        return texts;
    }

    static QStringList findCaptures(const QString& pattern, const QString& text) {
        QStringList captures;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text)) {
            captures << match.captured(1);
        }
        return captures;
    }

    static QStringList readGlossaryTerms() {
        return findCaptures(R"(\n\| \*\*(.+?)\*\* \|)",
                            QString::fromUtf8(readFileBytes(":/docs/glossary.md")));
    }

    /// Returns a case-insensitive pattern for `term`, with an optional plural s, between two `delimiter`s.
    static QRegularExpression makeTermPattern(const QString& term, const QString& delimiter) {
        return QRegularExpression(delimiter + term + "s?" + delimiter,
                                  QRegularExpression::CaseInsensitiveOption);
    }

    static QStringList findTermsUsedBeforeDefinition(const QStringList& ids) {
        const QRegularExpression boldOrTexPattern(R"(\*\*.+?\*\*|\$\$.+?\$\$|\$.+?\$)");
        QStringList undefinedTerms = readGlossaryTerms();
        QStringList violations;
        for (const QString& id : ids) {
            for (const LessonStep& step : loadBuiltInLesson(id).steps) {
                QString text = listStepTexts(step).join('\n');
                undefinedTerms.removeIf(
                    [&](const QString& term) { return text.contains(makeTermPattern(term, R"(\*\*)")); });
                text.remove(boldOrTexPattern);
                for (const QString& term : undefinedTerms) {
                    if (text.contains(makeTermPattern(term, R"(\b)"))) {
                        violations << id + ": " + term;
                    }
                }
            }
        }
        return violations;
    }

    static void addRowPerStep() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("index");
        for (const QString& id : listLessonIds()) {
            for (int index = 0; index < std::ssize(loadBuiltInLesson(id).steps); ++index) {
                QTest::addRow("%s %d", qPrintable(id), index + 1) << id << index;
            }
        }
    }

private slots:
    void courseListsEveryLessonOnce() {
        QStringList fileIds = QDir(":/lessons").entryList().replaceInStrings(".basislesson", "");
        QStringList ids = listLessonIds();
        fileIds.sort();
        ids.sort();
        QCOMPARE(ids, fileIds);
        QCOMPARE(getCourseParts().front().title, "Primers");
        QCOMPARE(getShortPathIds().front(), "overfitting");
    }

    void everyStepIsValidAndWithinLimits_data() { addRowPerStep(); }

    void everyStepIsValidAndWithinLimits() {
        QFETCH(QString, id);
        QFETCH(int, index);
        const LessonStep step = loadBuiltInLesson(id).steps[index];
        for (const QString& text : listStepTexts(step)) {
            QCOMPARE(findTexError(text), "");
        }
        QVERIFY(step.controlKeys.size() <= 2);
        QVERIFY(step.quantityKeys.size() <= 3);
        for (const std::string& key : step.controlKeys) {
            QVERIFY2(key == "sampling" || key == "maximize-evidence" ||
                         getParameter(key).isApplicable(step.scene),
                     key.c_str());
        }
        Cache cache;
        for (const std::string& key : step.quantityKeys) {
            QVERIFY2(std::isfinite(getQuantity(key).evaluate(step.scene, cache)), key.c_str());
        }
        QVERIFY(!step.asksForPrediction || step.question);
    }

    void everyLessonHasQuestion() {
        std::set<QuestionKind> kinds;
        for (const Lesson& lesson : getBuiltInLessons()) {
            int questionCount = 0;
            for (const LessonStep& step : lesson.steps) {
                if (step.question) {
                    ++questionCount;
                    kinds.insert(step.question->kind);
                }
            }
            QVERIFY2(questionCount > 0, lesson.title.c_str());
            QVERIFY2(!lesson.steps.back().asksForPrediction, lesson.title.c_str());
        }
        QCOMPARE(kinds.size(), 3U);
    }

    void correctChoiceIsUnbiasedInIndexAndLength() {
        int questionCount = 0;
        int longestCorrectCount = 0;
        std::array<int, Question::maxChoiceCount> correctCountByIndex{};
        const auto getTextLength = [](const QuestionChoice& choice) { return choice.text.size(); };
        for (const Lesson& lesson : getBuiltInLessons()) {
            for (const LessonStep& step : lesson.steps) {
                if (step.question && step.question->kind == QuestionKind::choice) {
                    const std::vector<QuestionChoice>& choices = step.question->choices;
                    QVERIFY(std::ranges::count(choices, "", &QuestionChoice::explanation) == 0);
                    ++questionCount;
                    ++correctCountByIndex.at(std::ranges::find(choices, true, &QuestionChoice::isCorrect) -
                                             choices.begin());
                    longestCorrectCount += std::ranges::max(choices, {}, getTextLength).isCorrect ? 1 : 0;
                }
            }
        }
        QVERIFY(std::max(longestCorrectCount, std::ranges::max(correctCountByIndex)) < 0.4 * questionCount);
    }

    void everyGoalIsUnmetAndSolvedByShowAnswer() {
        for (const Lesson& lesson : getBuiltInLessons()) {
            for (const LessonStep& step : lesson.steps) {
                if (!step.question || step.question->kind != QuestionKind::goal) {
                    continue;
                }
                Cache cache;
                const auto meetsGoal = [&](const Scene& scene) {
                    return step.question->isGoalMet(
                        getQuantity(step.question->quantityKey).evaluate(scene, cache));
                };
                QVERIFY2(!meetsGoal(step.scene), step.question->text.c_str());
                Scene solvedScene = step.scene;
                solveGoal(step, solvedScene, cache);
                QVERIFY2(meetsGoal(solvedScene), step.question->text.c_str());
            }
        }
    }

    /// A prediction is graded on the next step's original scene. Any other computed number would be graded on
    /// the student's scene, which can differ from the numbers in the question's text.
    void numberAnswerIsIndependentOfStudentScene() {
        for (const Lesson& lesson : getBuiltInLessons()) {
            for (const LessonStep& step : lesson.steps) {
                if (step.question && step.question->kind == QuestionKind::number && !step.asksForPrediction) {
                    QVERIFY2(step.question->suppliedAnswer.has_value(), step.question->text.c_str());
                }
            }
        }
    }

    void instructionsApplyToMouseAndTouch() {
        const QRegularExpression mouseOnlyPattern(
            R"(\b(pointer|mouse|hover|shift\+|right.click)|\b(click|(?-i:Point at))\b(?![^.]*\btap\b))",
            QRegularExpression::CaseInsensitiveOption);
        for (const Lesson& lesson : getBuiltInLessons()) {
            for (const LessonStep& step : lesson.steps) {
                QCOMPARE(listStepTexts(step).filter(mouseOnlyPattern), QStringList());
            }
        }
    }

    void noGoalSelectsModelByTestError() {
        for (const Lesson& lesson : getBuiltInLessons()) {
            for (const LessonStep& step : lesson.steps) {
                if (step.question && step.question->kind == QuestionKind::goal &&
                    step.question->quantityKey.ends_with(".test")) {
                    QCOMPARE(step.controlKeys, std::vector<std::string>{"points"});
                }
            }
        }
    }

    void glossaryMatchesBoldTerms() {
        QString text;
        for (const Lesson& lesson : getBuiltInLessons()) {
            for (const LessonStep& step : lesson.steps) {
                text += listStepTexts(step).join('\n');
            }
        }
        for (const QString& term : readGlossaryTerms()) {
            QVERIFY2(text.contains(makeTermPattern(term, R"(\*\*)")), qPrintable(term));
            text.remove(makeTermPattern(term, R"(\*\*)"));
        }
        QCOMPARE(findCaptures(R"(\*\*(.+?)\*\*)", text), QStringList());
    }

    void termsAreDefinedAtFirstUse() {
        QCOMPARE(findTermsUsedBeforeDefinition(listLessonIds()).join(", "), "");
        for (const CoursePath& path : getCoursePaths()) {
            QCOMPARE(findTermsUsedBeforeDefinition(path.lessonIds).join(", "), "");
        }
        QVERIFY(findTermsUsedBeforeDefinition({"lasso"}).contains("lasso: ridge"));
    }

    void stepEditsSurviveNavigation() {
        const testing::Driver driver;
        driver.startLesson("overfitting");
        QVERIFY(driver.findControl("order"));
        QVERIFY(!driver.findControl("alpha"));
        driver.typeValue("order", "5");
        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE(driver.getScene().model.order, 1);
        driver.pressKey(Qt::Key_PageUp);
        QCOMPARE(driver.getScene().model.order, 5);
        driver.triggerAction("Undo");
        QCOMPARE(driver.getScene().model.order, 1);
        QCOMPARE(driver.document.playback().stepIndex(), 1);
    }
};

BASISLAB_TEST(CatalogTest)
#include "catalog_test.moc"
