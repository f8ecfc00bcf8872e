#pragma once

#include "ui/figure/figure.h"

#include <QObject>

namespace basislab {

/// Holds the pointer state that all plots share. The state is not part of the undo history.
class PointerChannel : public QObject {
    Q_OBJECT

public:
    const HoverState& hover() const { return hover_; }
    void setHover(const HoverState& hover) {
        if (std::exchange(hover_, hover) != hover) {
            emit hoverChanged();
        }
    }

    /// Whether Place mode is on, in which a click adds a point exactly under the pointer.
    bool isInsertMode() const { return isInsertMode_; }
    void setInsertMode(bool isInsertMode) { isInsertMode_ = isInsertMode; }

    /// Whether a click may add or remove a point. While presenting it may not, unless the user allows it.
    bool allowsPointClicks() const { return allowsPointClicks_; }
    void setAllowsPointClicks(bool isAllowed) { allowsPointClicks_ = isAllowed; }

signals:
    void hoverChanged();

private:
    HoverState hover_;
    bool isInsertMode_ = false;
    bool allowsPointClicks_ = true;
};

} // namespace basislab
