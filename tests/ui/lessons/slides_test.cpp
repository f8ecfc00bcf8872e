#include "core/io/scenes/lesson_file.h"
#include "tests/driver/driver.h"
#include "tests/support/testing.h"
#include "ui/export/image_formats.h"
#include "ui/lessons/step_card.h"
#include "ui/session/progress_keys.h"
#include "ui/tex/rich_text_label.h"

using namespace basislab;
using testing::Driver;

class SlidesTest : public QObject {
    Q_OBJECT

    static QString getLessonPath() { return testing::getSourcePath("tests/data/slides.basislesson"); }

    static QRect getWindowRect(const QWidget& widget) {
        return {widget.mapTo(widget.window(), QPoint()), widget.size()};
    }

    static const RichTextLabel& findLabel(const Driver& driver, const QString& spokenText) {
        for (const RichTextLabel* label : driver.window.findChildren<RichTextLabel*>()) {
            if (label->isVisible() && richTextToSpeech(label->text()).contains(spokenText)) {
                return *label;
            }
        }
        throw std::runtime_error("No visible label contains " + spokenText.toStdString());
    }

private slots:
    void layoutsArrangeTitleTextAndPlot() {
        const Driver driver({}, {1366, 768});
        driver.openFile(getLessonPath());
        const auto& card = *driver.window.findChild<StepCard*>();
        const QRect titleRect = getWindowRect(findLabel(driver, "Linear regression"));
        QCOMPARE_GT(titleRect.height(), 50);
        VERIFY_NEAR(titleRect.center().y(), getWindowRect(card).center().y(), 80);

        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE(richTextToSpeech(findLabel(driver, "The plan").text()), "1. The plan");
        QCOMPARE_GT(findLabel(driver, "We fit").height(), card.height() / 3);

        driver.pressKey(Qt::Key_PageDown);
        const QRect plotRect = getWindowRect(driver.findPlot());
        QCOMPARE_LT(getWindowRect(findLabel(driver, "Three choices")).bottom(), plotRect.top());
        QCOMPARE_LT(getWindowRect(findLabel(driver, "Model class")).right(), plotRect.left());

        driver.pressKey(Qt::Key_PageDown);
        QCOMPARE_LT(card.width(), 1366 * 27 / 100);
    }

    void exportedSlideShowsPicture() {
        Cache cache;
        const LessonPlayback playback(openLesson(getLessonPath()), 4);
        const QImage image = renderImage(composePage({}, cache, {.slideStep = playback}), 1, false);
        QCOMPARE(image.pixelColor(image.rect().center()), QColor(0xd5, 0x5e, 0));
    }

    void versionTwoTextsAreLiteralAndKeepTheirProgressKeys() {
        const QByteArray json = R"json({"format": "basislab-lesson", "version": 2, "title": "T", "steps": [{
            "caption": "# a\n- b\n\n    1. _c_ *d* `e` <f> &amp; [g](h)",
            "question": {"text": "* i **j**", "choices": [{"text": "- 1", "right": true}, {"text": "+ 1"}]}}]})json";
        const Lesson lesson = decodeLesson(encodeLesson(decodeLesson(json)));
        QCOMPARE(richTextToSpeech(QString::fromStdString(lesson.steps[0].caption)),
                 "# a\n- b\n\n    1. _c_ *d* `e` <f> &amp; [g](h)");
        QCOMPARE(richTextToSpeech(QString::fromStdString(lesson.steps[0].question.value().text)), "* i j");
        // Version 3 is read without escapes, so this lesson has the texts that version 2 hashed.
        Lesson unescapedLesson = decodeLesson(QByteArray(json).replace("\"version\": 2", "\"version\": 3"));
        LessonStep step = unescapedLesson.steps[0];
        step.scene = lesson.steps[0].scene;
        unescapedLesson.steps.replace(0, step);
        Cache cache;
        QCOMPARE(computeQuestionKey(lesson, 0, cache), computeQuestionKey(unescapedLesson, 0, cache));
        QCOMPARE(computeLegacyQuestionKey(lesson, 0), computeLegacyQuestionKey(unescapedLesson, 0));
    }
};

BASISLAB_TEST(SlidesTest)
#include "slides_test.moc"
