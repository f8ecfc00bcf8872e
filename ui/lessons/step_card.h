#pragma once

#include "ui/panels/view_grid.h"
#include "ui/session/quiz_controller.h"
#include "ui/tex/text_column.h"

class QScrollArea;

namespace basislab {

class QuestionBox;
class RichTextLabel;

/// Shows a step's title above the plots, and its text, revealed derivation lines and questions beside the
/// plots or instead of them.
class StepCard : public QFrame {
    Q_OBJECT

public:
    StepCard(ViewGrid& viewGrid, Document& document, const Appearance& appearance, QuizController& quiz);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The state from which the card's widgets are built.
    struct Content {
        StepLayout layout = StepLayout::plot;
        ColumnText heading; ///< The title, if it is above the plots.
        /// The card's title, body and derivation. Hidden lines count when the font size is chosen.
        std::vector<ColumnText> texts;
        std::size_t firstLineIndex = 0;
        std::size_t visibleTextCount = 0;
        std::optional<QuestionState> previousPrediction;
        std::optional<QuestionState> currentQuestion;
        decltype(Lesson::pictures) pictures;

        bool isEmpty() const { return !previousPrediction && visibleTextCount == 0 && !currentQuestion; }
        bool isFullPage() const { return layout == StepLayout::text || layout == StepLayout::title; }
        bool operator==(const Content&) const = default;
    };

    Content computeContent() const;
    void updateContent();
    SidePlacement choosePlacement() const;
    void updateHeading();
    void rebuildWidgets();
    QWidget* makePage();
    /// Sets the margins of `page`, and the largest font size at which its texts fit the card.
    void fitTexts(const QWidget& page);
    void scrollToNewContent();
    void showStepValues();

    ViewGrid& viewGrid_;
    Document& document_;
    const Appearance& appearance_;
    QuizController& quiz_;
    Content content_;
    QScrollArea* scrollArea_;
    RichTextLabel* headingLabel_;
    std::vector<RichTextLabel*> textLabels_;
    QuestionBox* predictionBox_ = nullptr;
    QuestionBox* questionBox_ = nullptr;
};

} // namespace basislab
