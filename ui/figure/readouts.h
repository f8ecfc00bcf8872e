#pragma once

// The text and numbers that a figure shows below its plots, or instead of them.

#include "core/scene/scene.h"
#include "ui/figure/marks.h"

namespace basislab {

/// A button in the window, whose scene change is one undo step. Exports omit the button.
struct Action {
    std::string label;
    std::function<Scene(const Scene&)> apply; ///< Runs on the GUI thread with the current scene.
};

/// A `value` in a large font, with `caption` above it and `detailText` below it.
struct Readout {
    std::string operatorText; ///< A prefix such as + or =. A row with operators is laid out as a sum.
    std::string caption;
    std::string value;
    std::string detailText;
    ColorRole colorRole = ColorRole::text;
    bool isRightAligned = false; ///< Aligned with the right end of the row.
    std::optional<Action> action;
    TextRole detailRole = TextRole::annotation;
};

struct BarSegment {
    double fraction = 0; ///< Fraction of the bar's width.
    ColorRole colorRole = ColorRole::text;

    bool operator==(const BarSegment&) const = default;
};

/// One selectable cell in a row of choices.
struct ChoiceCell {
    std::string caption;
    std::string value;
    bool isSelected = false;
    std::optional<Action> action;                ///< Applied when the cell is clicked.
    ColorRole colorRole = ColorRole::validation; ///< Used while the cell is selected.
};

struct TextCell {
    std::string text;
    ColorRole colorRole = ColorRole::text;
    bool isHighlighted = false;

    bool operator==(const TextCell&) const = default;
};

/// A table whose first column is left-aligned and whose other, numeric columns are right-aligned.
struct TextTable {
    std::vector<std::string> header;
    std::vector<std::vector<TextCell>> rows;
    int omittedRowCount = 0;     ///< The number of further rows, which are only counted.
    bool containsResults = true; ///< If false, the cells are not redacted.

    bool operator==(const TextTable&) const = default;
};

/// The equation `expression` = `value`. Both sides are TeX.
struct EvaluatedFormula {
    std::string expression;
    std::string value;
    ColorRole colorRole = ColorRole::text; ///< The color of `value`.

    bool operator==(const EvaluatedFormula&) const = default;
};

/// Formulas that are laid out in rows, below a caption that contains no result.
struct FormulaGroup {
    std::string caption;
    std::vector<EvaluatedFormula> formulas;
};

/// One option of the view switch in a panel's title.
struct ViewSwitchOption {
    std::string label;
    std::string viewName; ///< The view to switch to. If empty, only the scene changes.
    bool isSelected = false;
    std::function<Scene(const Scene&)> apply;
    std::string inlineLabel; ///< If not empty, it replaces `label` after the title of an exported figure.
};

} // namespace basislab
