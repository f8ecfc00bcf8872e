#pragma once

#include "core/base/cache.h"
#include "ui/figure/redaction.h"
#include "ui/session/question_state.h"

#include <QObject>

namespace basislab {

/// Specifies the content that a lesson step hides. The window and the handout apply it to finished figures,
/// so the views do not depend on questions.
struct Redaction {
    RedactionLevel level = RedactionLevel::none;
    std::vector<std::string> hiddenQuantityKeys; ///< The quantities of the unrevealed number questions.
    /// Whether legends omit disabled layers that are also disabled in the step's original scene.
    bool restrictsLayers = false;

    /// Whether the result table and the formulas are hidden, because they contain the fits' numeric results.
    bool hidesNumbers() const { return level == RedactionLevel::numbers; }
    /// Returns `valueText`, or "?" if `quantityKey` is a hidden quantity.
    std::string redactQuantity(const std::string& quantityKey, const std::string& valueText) const;
    /// Replaces the values of the hidden quantities in `scene` with "?" in the legend, titles, labels and
    /// note of `figure`. Call it before redactFigure(), off the GUI thread.
    void maskAnswers(Figure& figure, const Scene& scene, Cache& cache) const;
    /// Throws InputError if numbers are hidden, for an output that consists of them.
    void requireVisibleNumbers() const;
    /// Removes the hidden content from `figure`. `playback` is read only if `restrictsLayers` is set.
    void redactFigure(Figure& figure, const LessonPlayback& playback = {}) const;

    bool operator==(const Redaction&) const = default;
};

/// Returns the redaction that keeps the answer to `state` hidden until it is revealed.
Redaction computeRedaction(const std::optional<QuestionState>& state, bool restrictsLayers = false);

/// Holds a window's current Redaction, and emits changed() when it changes.
class RedactionState : public QObject {
    Q_OBJECT

public:
    const Redaction& current() const { return redaction_; }
    void setQuestion(const std::optional<QuestionState>& state);
    void setRestrictsLayers(bool restrictsLayers);

signals:
    void changed();

private:
    void setCurrent(const Redaction& redaction);

    Redaction redaction_;
};

} // namespace basislab
