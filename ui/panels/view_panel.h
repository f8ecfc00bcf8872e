#pragma once

#include "ui/panels/figure_buttons.h"
#include "ui/panels/panel_header.h"
#include "ui/panels/plot_keyboard.h"
#include "ui/views/view.h"

#include <QFrame>

namespace basislab {

class PointTable;

/// A panel with one view of the document. While it is visible, its figure is updated off the GUI thread.
class ViewPanel : public QFrame {
    Q_OBJECT

public:
    ViewPanel(Document& document, const Appearance& appearance, QWidget* parent);

    const View& currentView() const { return *view_; }
    void setView(const View& newView);
    void setMaximized(bool isMaximized);
    /// See PanelHeader::setViewNumber.
    void setViewNumber(int number, int viewCount);
    const PanelHeader& header() const { return header_; }
    PlotWidget& plot() { return plot_; }
    bool hasPendingWork() const { return job_.hasPendingWork(); }
    void refresh();
    /// Returns the panel height that a readout-only figure requires at `panelWidth`, or nullopt for any other
    /// figure.
    std::optional<int> computeRequiredHeight(int panelWidth) const;

signals:
    void requiredHeightInvalidated();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* /*event*/) override { job_.cancel(); }

private:
    void showFigure(Ref<Figure> figure, bool isDelayed);
    void applyAppearance();
    bool hasHeader() const;
    void applyAction(const Action& action);
    void updateHeader();
    void updatePointTable();

    Document& document_;
    const Appearance& appearance_;
    const View* view_ = &getViews().front();
    PanelHeader header_;
    PlotWidget plot_;
    PlotPointer pointer_;
    PlotKeyboard keyboard_;
    FigureButtons buttons_;
    PointTable* pointTable_ = nullptr; ///< Covers `plot_` for ViewRole::pointTable, and is null otherwise.
    Ref<Figure> readoutFigure_;        ///< The last figure, if it has readouts and no plots.
    /// The view that the user last selected in `header_`. It keeps the header, which has the view menu.
    std::string selectedViewName_;
    bool isViewNew_ = true;
    bool isMaximized_ = false;
    QTimer progressTimer_;
    BackgroundJob job_;
};

} // namespace basislab
