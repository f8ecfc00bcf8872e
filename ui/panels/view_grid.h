#pragma once

#include "ui/panels/details_pane.h"
#include "ui/panels/view_panel.h"

#include <QLabel>

namespace basislab {

/// The position of the side widget: over the views, or beside them.
enum class SidePlacement : std::uint8_t { cover, left, right, narrowRight };

/// Lays out the scene's two rows of views, and displays the document's status messages as an overlay.
class ViewGrid : public QWidget {
    Q_OBJECT

public:
    ViewGrid(Document& document, const Appearance& appearance);

    std::vector<ViewPanel*> getVisiblePanels() const;
    /// Returns the panel that was last clicked or focused if it is visible, or else the first visible panel.
    ViewPanel& getCurrentPanel() const;
    /// Maximizes the current panel, or restores the other panels.
    void toggleMaximized();
    /// Focuses the current panel's plot. The crosshair stays hidden until a key moves it.
    void focusPlot() const;
    /// Shows the child `sideWidget` at `placement`. Null removes it.
    void setSideWidget(QWidget* sideWidget, SidePlacement placement);
    /// Shows the child `heading` above the views and the side widget, at its height for the grid's width.
    /// Null removes it.
    void setHeading(QWidget* heading);
    /// With a `pane`, the grid shows one view at a time, and the side widget is inside `pane` at
    /// `paneIndex`.
    void setDetailsPane(DetailsPane* pane, int paneIndex);
    /// Scrolls the details pane to the end of the side widget, if the pane holds it.
    void scrollToSideWidgetEnd() const;
    /// Returns whether the details pane holds the side widget, and is scrolled to above its end.
    bool isSideWidgetBelowViewport() const;
    /// Returns whether the grid shows one view at a time, and has not shown the last view since
    /// showFirstView().
    bool hasUnseenView() const;
    void showFirstView();
    void showNextView();
    bool hasMaximizedPanel() const { return maximizedPanel_ != nullptr; }
    bool hasPendingWork() const;
    QString getStatusMessage() const { return statusLabel_->isVisible() ? statusLabel_->text() : QString(); }

signals:
    void viewsChanged();
    void figureUpdated();
    void coefficientsCopyRequested();

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { updateLayout(); }

private:
    struct PanelRow {
        KeyList Display::* namesMember;
        std::vector<ViewPanel*> panels;
        std::vector<const View*> views;
        QToolButton* overflowButton = nullptr; ///< Opens a menu of the views that do not fit.
    };

    void syncFromDocument();
    void addPanel(PanelRow& row);
    void addOverflowButton(PanelRow& row);
    void updateLayout();
    void layOutRows();
    void layOutSingleView();
    void layOutSideWidget();
    /// Moves the side widget into the details pane, or back into the grid.
    void setSideWidgetInPane(bool isInPane);
    /// Returns the area below the heading.
    QRect getBodyRect() const;
    int getSideWidth() const;
    /// Returns the area that the side widget leaves for the views.
    QRect getViewsRect() const;
    /// Returns a rectangle for each view of `row` that fits into `availableRect`.
    std::vector<QRect> computePanelRects(const PanelRow& row, const QRect& availableRect) const;
    /// Returns the height that the readout panels of `row` require, or nullopt if `row` has a plot, whose
    /// height is flexible.
    std::optional<int> computeRequiredHeight(const PanelRow& row) const;
    int computeLowerRowHeight() const;
    void layOutRow(const PanelRow& row, const QRect& availableRect);
    void showStatusMessage(const QString& text);

    Document& document_;
    const Appearance& appearance_;
    std::array<PanelRow, 2> rows_{{{&Display::upperViews}, {&Display::lowerViews}}};
    ViewPanel* maximizedPanel_ = nullptr;
    ViewPanel* currentPanel_ = nullptr;
    QWidget* sideWidget_ = nullptr;
    SidePlacement sidePlacement_ = SidePlacement::right;
    QWidget* heading_ = nullptr;
    DetailsPane* detailsPane_ = nullptr;
    int sideWidgetPaneIndex_ = 0;
    int singleViewIndex_ = 0; ///< The view that is shown with a details pane, counted through both rows.
    bool hasShownLastView_ = false;
    int lowerRowHeight_ = 0; ///< The result of computeLowerRowHeight() at the last updateLayout().
    bool isSelectingView_ = false;
    QLabel* statusLabel_;
    QTimer statusTimer_;
};

} // namespace basislab
