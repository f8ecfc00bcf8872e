#include "ui/panels/point_table_model.h"

#include "core/analysis/points.h"
#include "core/base/input_error.h"
#include "core/base/number_text.h"

#include <algorithm>

namespace basislab {

PointTableModel::PointTableModel(Document& document, const Appearance& appearance)
    : document_(document), appearance_(appearance), columns_(document.scene().data),
      newValues_(columns_.count()) {}

void PointTableModel::refresh() {
    Ref<Samples> points;
    try {
        points = getAllPoints(document_.scene().data, document_.cache());
    } catch (const InputError&) {
        points = std::make_shared<const Samples>(); // The other views show the error of the true function.
    }
    // Rows are inserted and removed at the end, which preserves the current cell and its editor.
    if (PointColumns columns(document_.scene().data); columns != columns_) {
        beginResetModel();
        columns_ = std::move(columns);
        newValues_.assign(columns_.count(), std::nullopt);
        points_ = std::move(points);
        endResetModel();
    } else if (points->size() > getPointCount()) {
        beginInsertRows({}, rowCount(), points->size());
        points_ = std::move(points);
        endInsertRows();
    } else if (points->size() < getPointCount()) {
        beginRemoveRows({}, points->size() + 1, getPointCount());
        points_ = std::move(points);
        endRemoveRows();
    } else {
        points_ = std::move(points);
    }
    emitAllDataChanged();
}

void PointTableModel::emitAllDataChanged() {
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void PointTableModel::removePoint(int row) {
    if (row < std::min(getPointCount(), document_.scene().data.getPointCount())) {
        document_.edit("Remove a point", [row](Scene& scene) { scene.data.removePoint(row); });
    } else {
        std::ranges::fill(newValues_, std::nullopt);
        emitAllDataChanged();
    }
}

int PointTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : getPointCount() + 1;
}

int PointTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : columns_.count() + 2;
}

QVariant PointTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal) {
        return {};
    }
    if (isValueColumn(section)) {
        return sanitizeLine(columns_.getName(section - 1));
    }
    return section == 0 ? "n" : "";
}

Qt::ItemFlags PointTableModel::flags(const QModelIndex& index) const {
    return isValueColumn(index.column()) ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable
                                         : Qt::ItemFlags();
}

bool PointTableModel::isFitted(int row) const {
    const Scene& scene = document_.scene();
    return row < scene.data.getActivePointCount() && !getExcludedRows(scene).contains(row) &&
           !isHeldOut(scene.validation, points_->getInputs().getRow(row).front());
}

QString PointTableModel::getCellText(const QModelIndex& index, bool isExact) const {
    const bool isNewRow = index.row() == getPointCount();
    if (index.column() == 0) {
        return isNewRow ? "+" : QString::number(index.row() + 1);
    }
    if (!isValueColumn(index.column())) {
        return isNewRow ? "" : "×";
    }
    const int columnIndex = index.column() - 1;
    const std::optional<double> value =
        isNewRow ? newValues_[columnIndex] : getPointRow(*points_, index.row())[columnIndex];
    if (!value) {
        return {};
    }
    return sanitizeLine(isExact && !columns_.isCategorical(columnIndex)
                            ? formatExact(*value)
                            : columns_.formatCell(columnIndex, *value));
}

QVariant PointTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || index.row() >= rowCount()) {
        return {};
    }
    const bool isNewRow = index.row() == getPointCount();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return getCellText(index, role == Qt::EditRole);
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (index.column() > columns_.count() ? Qt::AlignHCenter : Qt::AlignRight));
    case Qt::ForegroundRole:
        return appearance_.theme().getColor(
            isValueColumn(index.column()) && (isNewRow || isFitted(index.row())) ? ColorRole::text
                                                                                 : ColorRole::muted);
    case Qt::ToolTipRole:
        if (isNewRow) {
            return "Type a value in each cell of this row to add a point.";
        }
        if (index.column() > columns_.count()) {
            return "Remove this point (Delete)";
        }
        return isFitted(index.row()) ? "" : "This point is not a training point.";
    default:
        return {};
    }
}

bool PointTableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString text = value.toString().trimmed();
    wasRejected_ = false;
    if (role != Qt::EditRole || !isValueColumn(index.column()) || text == getCellText(index, true)) {
        return false;
    }
    try {
        const int columnIndex = index.column() - 1;
        wasRejected_ =
            !applyValue(index.row(), columnIndex, columns_.parseCell(columnIndex, text.toStdString()));
    } catch (const InputError& error) {
        document_.status().postMessage(sanitizeLine(error.what()));
        wasRejected_ = true;
    }
    return !wasRejected_;
}

bool PointTableModel::applyValue(int row, int columnIndex, double value) {
    if (row < getPointCount()) {
        Values values = getPointRow(*points_, row);
        values[columnIndex] = value;
        const int generatedCount = document_.scene().data.generatedCount;
        int newRow = row;
        const bool isChanged =
            document_.edit("Change a point", [&](Scene& scene) { newRow = setPointRow(scene, row, values); });
        if (isChanged && newRow != row) {
            document_.status().postMessage(
                "The changed point is no longer a generated point, so it is now the last row.");
        }
        if (document_.scene().data.generatedCount < generatedCount) {
            document_.status().postMessage(
                "The generated points are now fixed, so σ and New sample do not change them.");
        }
        return isChanged;
    }
    newValues_[columnIndex] = value;
    Values values;
    for (const std::optional<double>& newValue : newValues_) {
        if (!newValue) {
            emitAllDataChanged();
            return true;
        }
        values.push_back(*newValue);
    }
    const bool isAdded = document_.edit(
        "Add a point", [&](Scene& scene) { setPointRow(scene, scene.data.getPointCount(), values); });
    if (isAdded) {
        std::ranges::fill(newValues_, std::nullopt);
    }
    emitAllDataChanged();
    return isAdded;
}

} // namespace basislab
