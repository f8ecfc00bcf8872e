#include "ui/files/import_dialog.h"

#include "core/base/number_text.h"
#include "ui/controls/buttons.h"
#include "ui/files/import_format_panel.h"
#include "ui/files/import_parse_state.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>
#include <QTimer>

#include <algorithm>
#include <format>

namespace basislab {
namespace {

/// The maximum width of a preview column in characters, enough for all significant digits of a double.
constexpr int maxCellWidth = 30;

QStringList listColumnLabels(const Table& table) {
    QStringList labels = table.columnNames();
    for (qsizetype column = 0; column < labels.size(); ++column) {
        labels[column] =
            labels[column].isEmpty() ? QString("Column %1").arg(column + 1) : labels[column].left(60);
        labels[column] += table.isColumnHidden(column) ? " (hidden)" : "";
    }
    return labels;
}

/// Returns a phrase such as "263 points with 19 inputs, and 21 test points".
std::string describeImport(const TableImport& import) {
    const Dataset& points = import.points;
    const int trainingCount = import.trainingRowCount.value_or(points.training.size());
    const int testCount = points.test.size() + points.training.size() - trainingCount;
    std::string text =
        formatCount(trainingCount, testCount + points.validation.size() > 0 ? "training point" : "point");
    if (points.inputs.size() > 1) {
        text += std::format(" with {} inputs", points.inputs.size());
    }
    for (const auto& [count, noun] :
         {std::pair{points.validation.size(), "validation point"}, {testCount, "test point"}}) {
        text += count > 0 ? ", " + formatCount(count, noun) : "";
    }
    return text;
}

} // namespace

ImportDialog* previewTable(QWidget& window, std::function<QByteArray()> loadBytes, ImportCallback onImport) {
    auto* dialog = new ImportDialog(std::move(loadBytes), window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, onImport = std::move(onImport)] {
        onImport(dialog->getImport(), dialog->getSource());
    });
    dialog->open();
    return dialog;
}

ImportDialog::ImportDialog(std::function<QByteArray()> loadBytes, QWidget& window)
    : QDialog(&window),
      parseState_(std::make_shared<const ImportParseState>(ImportParseState{std::move(loadBytes)})),
      previewTable_(new QTableWidget), columnPanel_(new ImportColumnPanel(previewTable_)),
      formatPanel_(new ImportFormatPanel), setsPanel_(new ImportSetsPanel),
      standardizeCheckBox_(new QCheckBox("&Standardize x and t for the fit")), statusLabel_(makeLabel("")) {
    setWindowTitle("Import a table");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    importButton_ = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
    buildLayout(buttons);
    importButton_->setDefault(true);
    // Import is disabled during parsing, so Cancel would otherwise get the focus and receive Enter.
    columnPanel_->setFocus();

    auto* progressTimer = new QTimer(this);
    progressTimer->start(200);
    connect(progressTimer, &QTimer::timeout, this, [this] {
        if (job_.hasPendingWork()) {
            statusLabel_->setText(QString("Reading… %1%").arg(qRound(100 * job_.getProgressFraction())));
        }
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(columnPanel_, &ImportColumnPanel::changed, this, [this] {
        selectedColumns_ = columnPanel_->getSelection();
        startParsing();
    });
    connect(setsPanel_, &ImportSetsPanel::changed, this, &ImportDialog::startParsing);
    connect(formatPanel_, &ImportFormatPanel::changed, this, [this] {
        isTableCurrent_ = false;
        selectedColumns_ =
            formatPanel_->formatOverrides().sheet == selectedSheet_ ? selectedColumns_ : std::nullopt;
        selectedSheet_ = formatPanel_->formatOverrides().sheet;
        startParsing();
    });
    connect(standardizeCheckBox_, &QCheckBox::clicked, this, [this] { isStandardizeOverridden_ = true; });
    connect(&job_, &BackgroundJob::failed, statusLabel_, &QLabel::setText);
    startParsing();
}

void ImportDialog::buildLayout(QWidget* buttons) {
    previewTable_->setAccessibleName("The first rows");
    previewTable_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    previewTable_->setSelectionMode(QAbstractItemView::NoSelection);
    previewTable_->setTabKeyNavigation(false);
    previewTable_->setWordWrap(false);
    previewTable_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    previewTable_->setMinimumHeight(8 * fontMetrics().height());
    standardizeCheckBox_->setToolTip("The fit uses x from 0 to 1 and t with a standard deviation of 1. "
                                     "Results are shown in your own units.");
    statusLabel_->setWordWrap(true);
    statusLabel_->setAlignment(Qt::AlignTop);
    statusLabel_->setMinimumHeight(4 * statusLabel_->fontMetrics().lineSpacing());

    auto* settingsLayout = new QVBoxLayout;
    settingsLayout->addWidget(formatPanel_, 1);
    settingsLayout->addWidget(setsPanel_);
    auto* contentLayout = new QHBoxLayout;
    contentLayout->setSpacing(20);
    contentLayout->addWidget(columnPanel_, 1);
    contentLayout->addLayout(settingsLayout);
    auto* rootLayout = new QVBoxLayout(this);
    rootLayout->addLayout(contentLayout, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{standardizeCheckBox_, statusLabel_, buttons}) {
        rootLayout->addWidget(widget);
    }
    resize(900, 540);
}

TableImport ImportDialog::getImport() const {
    TableImport import = *parseState_->import;
    import.standardize = standardizeCheckBox_->isChecked();
    return import;
}

TableSource ImportDialog::getSource() const {
    return {.bytes = parseState_->bytes,
            .formatOverrides = formatPanel_->formatOverrides(),
            .columns = parseState_->columns.value_or(ColumnSelection()),
            .sets = parseState_->sets};
}

void ImportDialog::restoreSelections(const TableSource& source, bool shouldStandardize) {
    setWindowTitle("Choose columns and sets");
    importButton_->setText("Apply");
    previousSource_ = source;
    selectedColumns_ = source.columns;
    selectedSheet_ = source.formatOverrides.sheet;
    isStandardizeOverridden_ = true;
    standardizeCheckBox_->setChecked(shouldStandardize);
    formatPanel_->setFormatOverrides(source.formatOverrides);
    setsPanel_->setSelection(source.sets);
    startParsing();
}

void ImportDialog::accept() {
    if (importButton_->isEnabled()) {
        QDialog::accept();
    }
}

void ImportDialog::startParsing() {
    importButton_->setEnabled(false);
    statusLabel_->setText("Reading…");
    const ImportParseState& previousState = *parseState_;
    const auto nextState = std::make_shared<ImportParseState>(ImportParseState{
        previousState.loadBytes, previousState.bytes, formatPanel_->formatOverrides(), previousState.sheets,
        previousState.lines, isTableCurrent_ ? previousState.table : std::nullopt, selectedColumns_,
        setsPanel_->getSelection()});
    job_.cancel();
    job_.start([this, nextState]() -> BackgroundJob::Completion {
        nextState->parse();
        return [this, nextState] { showParseState(nextState); };
    });
}

void ImportDialog::showParseState(Ref<ImportParseState> parseState) {
    parseState_ = std::move(parseState);
    isTableCurrent_ = true;
    QStringList text;
    QList<FormatField> flaggedFields;
    for (const TableNote& note : parseState_->notes) {
        text << note.text;
        if (note.field) {
            text.last() += " See “" + getFormatSetting(*note.field).label + "”.";
            flaggedFields << *note.field;
        }
    }
    if (const auto& import = parseState_->import) {
        standardizeCheckBox_->setChecked(isStandardizeOverridden_ ? standardizeCheckBox_->isChecked()
                                                                  : import->standardize);
        const bool preservesModel = previousSource_ && previousSource_->hasSameTarget(getSource());
        text << QString::fromStdString(describeImport(*import) + ". " + import->statusMessage).trimmed() +
                    (preservesModel ? " The fit and its penalty are kept."
                                    : " The hyperparameters will be tuned by the evidence.");
    }
    fillPreview();
    setsPanel_->setRowCount(parseState_->rowCount);
    formatPanel_->showFormat(parseState_->format, parseState_->sheets, parseState_->lines, flaggedFields);
    statusLabel_->setText(text.join('\n'));
    importButton_->setEnabled(parseState_->import.has_value());
    // In a small window the dialog scrolls, and the error could be out of view.
    if (auto* scrollArea = findChild<QScrollArea*>(); scrollArea != nullptr && !parseState_->import) {
        scrollArea->ensureWidgetVisible(statusLabel_, 0, 0);
    }
}

void ImportDialog::fillPreview() {
    const std::optional<Table>& table = parseState_->table;
    const ColumnSelection columns = table ? *parseState_->columns : ColumnSelection{.target = -1};
    const auto isSelected = [&](int column) {
        return column == columns.target || std::ranges::contains(columns.inputs, column);
    };
    const QStringList names = table ? listColumnLabels(*table) : QStringList{"The file as it is written"};
    columnPanel_->showSelection(table ? names : QStringList(), columns);
    QColor highlightColor = palette().color(QPalette::Highlight);
    highlightColor.setAlphaF(0.15);
    previewTable_->clear();
    previewTable_->setColumnCount(names.size());
    previewTable_->setRowCount(table ? table->previewRows().size() : parseState_->lines.size());
    previewTable_->setHorizontalHeaderLabels(names);
    for (int row = 0; row < previewTable_->rowCount(); ++row) {
        const int line = table ? table->previewLineNumbers()[row] : row + 1;
        previewTable_->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(line)));
        const QStringList cells = table ? table->previewRows()[row] : QStringList{parseState_->lines[row]};
        QFont rowFont = previewTable_->font();
        rowFont.setStrikeOut(std::ranges::binary_search(parseState_->summaryLines, line));
        for (int column = 0; column < cells.size(); ++column) {
            auto* item = new QTableWidgetItem(cells[column].left(200));
            item->setBackground(isSelected(column) ? QBrush(highlightColor) : QBrush());
            item->setFont(rowFont);
            previewTable_->setItem(row, column, item);
        }
    }
    for (int column = 0; column < names.size(); ++column) {
        previewTable_->setColumnHidden(column, table && table->isColumnHidden(column) && !isSelected(column));
    }
    previewTable_->horizontalHeader()->setMaximumSectionSize(
        table ? fontMetrics().averageCharWidth() * maxCellWidth : -1);
    previewTable_->horizontalHeader()->setStretchLastSection(!table);
    previewTable_->resizeColumnsToContents();
}

} // namespace basislab
