#include "ui/session/document.h"

#include "core/base/input_error.h"
#include "core/commands/commands.h"
#include "core/scene/comparison.h"
#include "ui/views/view.h"

#include <QScopedValueRollback>

#include <format>

namespace basislab {

Document::Gesture::Gesture(Document& document) : document_(document) {
    document.history_.endMerging();
    ++document.gestureCount_;
}

void Document::endGesture() {
    history_.endMerging();
    if (--gestureCount_ == 0) {
        emit gestureEnded();
    }
}

Document::Document(const Scene& scene) {
    connect(&history_, &UndoHistory::stateChanged, this, &Document::publishState);
    reset(scene, {}, {.scene = scene});
}

Scene Document::getResolvedScene() const {
    Scene result = scene();
    if (tunedValues_ && result.model.followEvidence) {
        result.applyTunedValues(*tunedValues_);
    }
    return result;
}

LessonPlayback Document::capturePlayback() const {
    LessonPlayback result = playback();
    if (result.isActive()) {
        result.saveStepEdits(result.stepIndex(), scene());
    }
    return result;
}

bool Document::edit(const QString& text, const std::function<void(Scene&)>& change) {
    return applyChange(text, [&](DocumentState& nextState) {
        nextState.scene = getResolvedScene();
        change(nextState.scene);
        nextState.scene.clearTunedValues();
        return false;
    });
}

bool Document::setParameter(const Parameter& parameter, const ParameterValue& value) {
    return edit(QString::fromStdString(parameter.label), [&](Scene& scene) {
        // The default compared models derive from the current model, and must not change with it.
        if (parameter.belongsToModel() &&
            std::ranges::any_of(getSceneViews(scene.display), &View::comparesModels)) {
            storeDefaultComparison(scene);
        }
        parameter.set(scene, value);
    });
}

bool Document::editPlayback(const QString& text, const std::function<void(LessonPlayback&, Scene&)>& change) {
    return applyChange(text, [&](DocumentState& nextState) {
        change(nextState.playback, nextState.scene);
        if (nextState.playback.isActive() != playback().isActive()) {
            nextState.source = std::make_shared<DocumentSource>();
        }
        return nextState.playback.stepIndex() != playback().stepIndex() || nextState.scene != scene() ||
               nextState.source != history_.state().source;
    });
}

bool Document::replaceDocument(const QString& text, const Scene& scene, const LessonPlayback& playback,
                               const DocumentSource& source) {
    return applyChange(text, [&](DocumentState& nextState) {
        nextState = {
            .scene = scene, .playback = playback, .source = std::make_shared<DocumentSource>(source)};
        return true;
    });
}

bool Document::applyChange(const QString& text, const std::function<bool(DocumentState&)>& change) {
    using enum UndoHistory::EditKind;
    DocumentState nextState = history_.state();
    auto kind = isInGesture() || isInTextEdit_ ? mergeable : single;
    try {
        if (change(nextState)) {
            kind = replacement;
        }
        validateForWindow(nextState.scene);
        if (editValidator_ && !isEditingLesson() && nextState.source == history_.state().source) {
            editValidator_(nextState);
        }
    } catch (const InputError& error) {
        status_.postMessage(QString::fromUtf8(error.what()));
        return false;
    }
    if (isEditingLesson() && nextState.scene != scene() && nextState.playback == playback()) {
        nextState.playback.saveStepEdits(playback().stepIndex(), nextState.scene);
        nextState.playback.commitStepEdits(playback().stepIndex());
    }
    if (nextState != history_.state()) {
        history_.pushState(text, nextState, kind);
    }
    return true;
}

bool Document::isEditingLesson() const {
    return playback().isActive() && editedSource_.lock() == history_.state().source;
}

void Document::setEditingLesson(bool isEditing) {
    editedSource_ = isEditing ? history_.state().source : nullptr;
    if (playback().isActive()) {
        selectStep(playback().stepIndex());
    }
}

void Document::selectStep(int index) {
    DocumentState nextState = history_.state();
    nextState.playback.goToStep(index, nextState.scene);
    if (isEditingLesson()) {
        nextState.playback.revealAllLines();
    }
    history_.amendState(nextState);
}

void Document::editLessonText(const QString& text, const std::function<void(LessonPlayback&)>& change) {
    const QScopedValueRollback rollback(isInTextEdit_, true);
    applyChange(text, [&](DocumentState& nextState) {
        change(nextState.playback);
        return false;
    });
}

void Document::reset(const Scene& scene, const LessonPlayback& playback, const DocumentSource& source) {
    validateForWindow(scene);
    history_.reset(
        {.scene = scene, .playback = playback, .source = std::make_shared<DocumentSource>(source)});
}

void Document::updateSource(DocumentSource& target, const DocumentSource& source) {
    target = source;
    emit changed();
}

void Document::publishState(bool isReplacement) {
    QStringList cancelledEdits;
    if (isReplacement) {
        cancelledEdits = editQueue_.cancelEdits();
        tuningJob_.cancel();
        emit stateReplaced();
    }
    if (!isInTextEdit_) {
        updateTunedValues();
    }
    emit changed();
    if (!cancelledEdits.isEmpty()) {
        status_.postMessage(QString("Cancelled: %1.").arg(cancelledEdits.join(", ")));
    }
}

void Document::updateTunedValues() {
    if (!scene().model.followEvidence) {
        tuningJob_.cancel();
        tunedValues_.reset();
        return;
    }
    tuningJob_.start([this, input = scene()]() -> BackgroundJob::Completion {
        return [this, values = getTunedValues(input, cache_)] {
            if (std::exchange(tunedValues_, values) != values) {
                emit tunedValuesChanged();
            }
        };
    });
}

void Document::editInBackground(const QString& text, const EditQueue::Operation& operation) {
    editQueue_.enqueueEdit(text, operation);
}

void Document::observeChanges(QObject* owner, const std::function<void()>& callback) const {
    connect(this, &Document::changed, owner, callback);
    callback();
}

void validateForWindow(const Scene& scene, const LessonPlayback& playback) {
    validateForWindow(scene);
    for (int stepIndex = 0; stepIndex < playback.stepCount(); ++stepIndex) {
        validateForWindow(playback.lesson().steps[stepIndex].scene);
        validateForWindow(playback.getStepScene(stepIndex));
    }
}

void validateForWindow(const Scene& scene) {
    constexpr std::size_t maxViewCount = 4;
    validateScene(scene);
    const std::size_t upperCount = findViews(scene.display.upperViews).size();
    const std::size_t lowerCount = findViews(scene.display.lowerViews).size();
    if (upperCount == 0 || std::max(upperCount, lowerCount) > maxViewCount) {
        throw InputError(std::format("The upper row must have 1 to {0} views and the lower row at most {0}, "
                                     "but they have {1} and {2}.",
                                     maxViewCount, upperCount, lowerCount));
    }
}

} // namespace basislab
