#pragma once

#include "ui/controls/result_table.h"
#include "ui/session/document.h"
#include "ui/style/appearance.h"

#include <QLabel>
#include <QTimer>
#include <QToolButton>

namespace basislab {

/// The result table and its diagnostic notes, computed off the GUI thread.
class ResultPanel : public QWidget {
public:
    ResultPanel(Document& document, const Appearance& appearance);

    const Summary& summary() const { return summary_; }
    /// Expands or collapses the table. A lesson expands it, because a caption may refer to any row.
    void setExpanded(bool isExpanded) { expandButton_->setChecked(isExpanded); }
    bool hasPendingWork() const { return job_.hasPendingWork(); }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* /*event*/) override { job_.cancel(); }

private:
    void refresh();
    void setSummary(const Summary& summary);

    Document& document_;
    Summary summary_;
    ResultTable table_;
    QLabel* noteLabel_;
    QToolButton* expandButton_;
    QTimer staleTimer_;
    BackgroundJob job_;
};

} // namespace basislab
