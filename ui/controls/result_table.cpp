#include "ui/controls/result_table.h"

#include "core/analysis/metrics.h"
#include "core/base/number_text.h"
#include "ui/views/pens.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <format>

namespace basislab {
namespace {

constexpr double resultRowHeight = 18;

} // namespace

ResultTable::ResultTable(const Appearance& appearance) : appearance_(appearance) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName("Result");
    connect(&appearance, &Appearance::changed, this, [this] {
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            prepareRow(index);
        }
        updateHeight();
    });
}

std::vector<ResultTable::TableRow> ResultTable::makeRows(const Summary& summary, bool isExpanded) {
    if (summary.fits.empty()) {
        return {};
    }
    const ScoreRow& trainingRow = summary.rows.at(0);
    const ScoreRow& testRow = summary.rows.at(1);
    const auto getFirstWord = [](const ScoreRow& row) { return row.label.substr(0, row.label.find(' ')); };
    const std::string helpText =
        trainingRow.label + ": " + trainingRow.help + "\n" + testRow.label + ": " + testRow.help;
    const std::string heading = std::format("{} ({})", summary.metric == ErrorMetric::r2 ? "Score" : "Error",
                                            getMetricName(summary.metric));
    std::vector<TableRow> tableRows{{{heading, getFirstWord(trainingRow), getFirstWord(testRow)},
                                     helpText,
                                     {ColorRole::text, ColorRole::muted, ColorRole::muted},
                                     true}};
    for (const Scores& fitScores : summary.fits) {
        tableRows.push_back(
            {{std::string(fitScores.method->label), formatRounded(fitScores.trainingError),
              formatRounded(fitScores.testError)},
             helpText,
             {pens::getMethodPen(*fitScores.method).colorRole, ColorRole::text, ColorRole::text}});
    }
    for (const Scores& fitScores : summary.fits) {
        if (!std::isnan(fitScores.validationSetError)) {
            tableRows.push_back(
                {{fitScores.name + " on the validation set", "", formatRounded(fitScores.validationSetError)},
                 std::format("The {} on the table's validation set.", getMetricName(summary.metric)),
                 {ColorRole::muted, ColorRole::text, pens::getMethodPen(*fitScores.method).colorRole}});
        }
    }
    // The "Details" rows have one column for each of the first two fits.
    const Scores& leftScores = summary.fits.front();
    const Scores& rightScores = summary.fits.at(std::min<std::size_t>(1, summary.fits.size() - 1));
    const auto getLeftCellText = [&](const std::string& text) {
        return &leftScores == &rightScores ? "" : text;
    };
    for (const Scores& fitScores : summary.fits) {
        if (!std::isnan(fitScores.coveragePercent)) {
            tableRows.push_back(
                {{"In ±1 sd (expected: 68%)", "", formatCount(std::lround(fitScores.coveragePercent)) + "%"},
                 summary.rows.at(2).help,
                 {ColorRole::muted, ColorRole::text, pens::getMethodPen(*fitScores.method).colorRole}});
        }
    }
    if (isExpanded) {
        const auto getShortName = [](const Scores& fitScores) {
            return fitScores.name.substr(0, fitScores.name.find(' '));
        };
        tableRows.push_back(
            {{"Details", getLeftCellText(getShortName(leftScores)), getShortName(rightScores)},
             "",
             {ColorRole::text, pens::getMethodPen(*leftScores.method).colorRole,
              pens::getMethodPen(*rightScores.method).colorRole},
             true});
    }
    for (const ScoreRow& row : summary.rows) {
        if (row.isAdvanced && isExpanded) {
            tableRows.push_back({{row.label, getLeftCellText(formatRounded(leftScores.*row.score)),
                                  formatRounded(rightScores.*row.score)},
                                 row.help});
        }
    }
    return tableRows;
}

QFont ResultTable::getRowFont(const TableRow& tableRow) const {
    const double fontSize = appearance_.isPresenting() ? 11 : 12.5;
    return tableRow.isHeading ? appearance_.theme().makeFont(fontSize, QFont::DemiBold)
                              : disableShaping(appearance_.theme().makeFont(fontSize));
}

void ResultTable::prepareRow(std::size_t index) {
    for (std::size_t column = 0; column < 3; ++column) {
        QStaticText& cell = cells_[index].at(column);
        cell.setText(QString::fromStdString(rows_[index].texts.at(column)));
        cell.setTextFormat(Qt::PlainText);
        cell.prepare({}, getRowFont(rows_[index]));
    }
}

void ResultTable::updateHeight() {
    setFixedHeight(appearance_.theme().toPixels(resultRowHeight * static_cast<double>(rows_.size()) + 2));
}

void ResultTable::setSummary(const Summary& summary, bool isExpanded) {
    std::vector<TableRow> previousRows = std::exchange(rows_, makeRows(summary, isExpanded));
    if (previousRows == rows_) {
        return;
    }
    previousRows.resize(rows_.size());
    cells_.resize(rows_.size());
    const int lineHeight = appearance_.theme().toPixels(resultRowHeight + 2);
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (rows_[index] != previousRows[index]) {
            prepareRow(index);
            update(0, appearance_.theme().toPixels(resultRowHeight * static_cast<double>(index)), width(),
                   lineHeight);
        }
    }
    updateHeight();
    std::string description;
    for (const Scores& scores : summary.fits) {
        for (const ScoreRow& row : summary.rows) {
            description += std::isnan(scores.*row.score) ? ""
                                                         : scores.name + ", " + row.label + ": " +
                                                               formatRounded(scores.*row.score) + ". ";
        }
    }
    setAccessibleDescription(QString::fromStdString(description));
}

void ResultTable::setStale(bool isStale) {
    if (std::exchange(isStale_, isStale) != isStale) {
        update();
    }
}

bool ResultTable::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && !rows_.empty()) {
        const auto* helpEvent = static_cast<QHelpEvent*>(event);
        const std::size_t index = std::min(helpEvent->y() * rows_.size() / height(), rows_.size() - 1);
        QToolTip::showText(helpEvent->globalPos(), QString::fromStdString(rows_[index].helpText), this);
        return true;
    }
    return QWidget::event(event);
}

void ResultTable::paintEvent(QPaintEvent* event) {
    const Theme& theme = appearance_.theme();
    QPainter painter(this);
    painter.fillRect(event->rect(), theme.getColor(ColorRole::background));
    const std::array<double, 3> columnEnds{0, width() - std::min(70 * theme.scale, 0.26 * width()),
                                           1.0 * width()};
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const TableRow& tableRow = rows_[index];
        const int top = theme.toPixels(resultRowHeight * static_cast<double>(index) + 2);
        if (top > event->rect().bottom() || top + theme.toPixels(resultRowHeight) < event->rect().top()) {
            continue;
        }
        painter.setFont(getRowFont(tableRow));
        for (std::size_t column = 0; column < columnEnds.size(); ++column) {
            const QStaticText& cell = cells_[index].at(column);
            painter.setPen(theme.getColor(tableRow.colorRoles.at(column),
                                          isStale_ && column > 0 && !tableRow.isHeading ? 0.3 : 1));
            painter.drawStaticText(
                QPoint(qRound(column == 0 ? 0 : columnEnds.at(column) - cell.size().width()), top), cell);
        }
    }
}

} // namespace basislab
