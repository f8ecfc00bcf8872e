#include "ui/lessons/handout.h"

#include "core/base/number_text.h"
#include "core/base/progress.h"
#include "core/io/text/markdown_escapes.h"
#include "core/report/feedback.h"
#include "core/report/quantities.h"
#include "ui/export/image_formats.h"
#include "ui/export/page_painter.h"
#include "ui/plotting/figure_plot.h"
#include "ui/session/redaction.h"
#include "ui/tex/text_column.h"

#include <QBuffer>
#include <QPdfWriter>

namespace basislab {
namespace {

/// The A4 page without its margins, in logical pixels.
constexpr QRect printedArea(60, 56, 674, 1010);
constexpr int headingHeight = 44;
constexpr int titleHeight = 46;
/// The width of a figure that has the step's text beside it, in logical pixels.
constexpr int narrowFigureWidth = 400;
/// If a step's caption and formula together exceed this many bytes, they are printed below the figure.
constexpr std::size_t maxSideTextLength = 600;

struct HandoutPage {
    QString heading;
    std::optional<Page> figure;
    ColumnText title;
    std::vector<ColumnText> textsBesideFigure;
    std::vector<ColumnText> mainTexts; ///< Below the figure. Without a figure they start with the title.
    ColumnStyle style;
};

std::string formatQuantities(const LessonStep& step, const Redaction& redaction, Cache& cache) {
    std::string line;
    for (const std::string& key : step.quantityKeys) {
        const Quantity& quantity = getQuantity(key);
        line += (line.empty() ? "" : "   ·   ") + quantity.formatName(step.scene) + " **" +
                redaction.redactQuantity(key, formatRounded(quantity.evaluate(step.scene, cache))) + "**";
    }
    return line;
}

std::string formatAnswerParagraph(const QuestionState& state) {
    if (!state.response) {
        return "Your answer: ____________";
    }
    const std::string feedback = "\n" + formatFeedback(state.question, state.response, NAN);
    if (state.question.kind == QuestionKind::goal) {
        return "The figure shows the step as it began." + feedback;
    }
    const std::string answer =
        state.question.kind == QuestionKind::freeText
            ? escapeMarkdown(QString::fromStdString(state.response->text)).toStdString()
            : formatResponse(state.question, *state.response);
    return "Your answer: " + answer + feedback;
}

Page composeRedactedPage(const Scene& scene, const Redaction& redaction, bool isNarrow, Cache& cache) {
    const QSize size = isNarrow ? QSize(narrowFigureWidth, 380)
                                : QSize(printedArea.width(), scene.display.lowerViews.empty() ? 440 : 560);
    return composePage(scene, cache,
                       {.size = size,
                        .scale = 4,
                        .annotations = {.marksCurrentValue = true, .marksBestValue = true},
                        .redaction = redaction});
}

HandoutPage makeHandoutPage(const Lesson& lesson, int index, const std::optional<Response>& response,
                            Cache& cache) {
    const LessonStep& step = lesson.steps[index];
    const std::optional<QuestionState> state = findStepQuestion(lesson, index, response, false);
    const Redaction redaction = computeRedaction(state);
    HandoutPage page{sanitizeLine(lesson.title, 60) +
                     QString(" · step %1 of %2").arg(index + 1).arg(lesson.steps.size())};
    page.title = makeTitleText(step);
    page.style = {step.isTextOnly() ? 19.0 : 15.0, step.layout == StepLayout::title, {lesson.pictures}};
    const bool isSideBySide = step.layout == StepLayout::textBesidePlot &&
                              getSceneViews(step.scene.display).size() == 1 &&
                              step.caption.size() + step.formula.size() <= maxSideTextLength;
    if (!step.isTextOnly()) {
        page.figure = composeRedactedPage(step.scene, redaction, isSideBySide, cache);
    } else if (!page.title.source.isEmpty()) {
        page.mainTexts.push_back(page.title);
    }
    if (isSideBySide) {
        page.textsBesideFigure = listBodyTexts(step);
    }
    std::vector<std::string> paragraphs{formatQuantities(step, redaction, cache),
                                        isSideBySide ? "" : step.caption, isSideBySide ? "" : step.formula,
                                        step.asksForPrediction && !step.question ? "**Predict!**" : ""};
    paragraphs.append_range(step.derivation);
    if (state) {
        paragraphs.insert(paragraphs.end(), {state->formatForPrint(), formatAnswerParagraph(*state)});
    }
    std::erase(paragraphs, "");
    for (const std::string& paragraph : paragraphs) {
        page.mainTexts.push_back({QString::fromStdString(paragraph)});
    }
    return page;
}

/// Paints the title and the figure of `page`, with any text beside it. Returns their height.
int paintFigureSection(QCPPainter& painter, const HandoutPage& page) {
    const int top = page.title.source.isEmpty() ? 0 : titleHeight;
    const QSize figureSize = page.figure.value().size;
    const int figureLeft = printedArea.width() - figureSize.width();
    if (top > 0) {
        paintTextColumn(painter, {page.title}, QRectF(0, 0, printedArea.width(), top - 6), {.fontSize = 19});
    }
    paintTextColumn(painter, page.textsBesideFigure,
                    QRectF(0, top + 8, figureLeft - 12, figureSize.height() - 8), page.style);
    painter.save();
    painter.translate(figureLeft, top);
    paintPage(painter, page.figure.value());
    painter.restore();
    return top + figureSize.height() + 16;
}

class HandoutWriter {
public:
    explicit HandoutWriter(const std::string& title) : writer_(&buffer_) {
        buffer_.open(QIODevice::WriteOnly);
        writer_.setTitle(sanitizeLine(title));
        preparePdf(writer_, QPageSize(QPageSize::A4));
    }

    void addPage(const HandoutPage& page) {
        if (painter_.isActive()) {
            writer_.newPage();
        } else {
            beginPainting(painter_, writer_);
        }
        const Theme theme;
        painter_.save();
        painter_.translate(printedArea.topLeft());
        painter_.setFont(theme.makeFont(17, QFont::DemiBold));
        painter_.setPen(theme.getColor(ColorRole::text));
        painter_.drawText(QPointF(0, 18), page.heading);
        painter_.translate(0, headingHeight);
        const int top = page.figure ? paintFigureSection(painter_, page) : 0;
        paintTextColumn(painter_, page.mainTexts,
                        QRectF(0, top, printedArea.width(), printedArea.height() - headingHeight - top),
                        page.style);
        painter_.restore();
    }

    QByteArray finish() {
        painter_.end();
        return buffer_.data();
    }

private:
    QBuffer buffer_;
    QPdfWriter writer_;
    QCPPainter painter_;
};

} // namespace

ExportPlan planHandout(const Lesson& lesson, const std::vector<std::optional<Response>>& responses,
                       Cache& cache) {
    // The plan's first step constructs `writer`, because its QObjects must belong to the GUI thread.
    const auto writer = std::make_shared<std::optional<HandoutWriter>>();
    ExportPlan plan;
    QStringList texts;
    plan.steps.push_back({.paint = [writer, title = lesson.title] { writer->emplace(title); }});
    for (int stepIndex = 0; stepIndex < std::ssize(lesson.steps); ++stepIndex) {
        throwIfCancelled(static_cast<double>(stepIndex) / static_cast<double>(lesson.steps.size()));
        HandoutPage page = makeHandoutPage(lesson, stepIndex,
                                           responses.empty() ? std::nullopt : responses[stepIndex], cache);
        texts << page.heading << (page.figure ? listTexts({&*page.figure, 1}) : QStringList());
        std::vector<ColumnText> pageTexts = page.mainTexts;
        pageTexts.append_range(page.textsBesideFigure);
        pageTexts.push_back(page.title);
        for (const ColumnText& text : pageTexts) {
            texts << text.source;
            if (const QString error = findTexSyntaxError(texts.last()); !error.isEmpty()) {
                plan.warnings->append(QString("Step %1 has TeX that cannot be typeset: %2.")
                                          .arg(stepIndex + 1)
                                          .arg(error.simplified()));
            }
        }
        plan.steps.push_back({.paint = [writer, page = std::move(page)] { writer->value().addPage(page); }});
    }
    plan.warnings->removeDuplicates();
    plan.addGlyphCheck(std::move(texts));
    plan.steps.push_back({.paint = [writer, bytes = plan.bytes] {
        *bytes = writer->value().finish();
        *writer = std::nullopt;
    }});
    return plan;
}

} // namespace basislab
