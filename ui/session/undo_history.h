#pragma once

#include "ui/session/document_source.h"

#include <QObject>

namespace basislab {

/// The part of a document that Undo restores. Copies are cheap, because scenes share their points.
struct DocumentState {
    Scene scene;
    LessonPlayback playback;
    std::shared_ptr<DocumentSource> source;

    bool operator==(const DocumentState&) const = default;
};

/// A linear history of document states. Entry 0 is the initial state, and each later entry is one undo step.
class UndoHistory : public QObject {
    Q_OBJECT

public:
    struct Entry {
        int id = 0;   ///< Unique within the history, and unchanged by merging.
        QString text; ///< The name of the edit that produced `state`.
        DocumentState state;
    };
    enum class EditKind : std::uint8_t {
        single,
        mergeable,  ///< Consecutive edits of this kind form one entry, until endMerging().
        replacement ///< A switch to another lesson step or document.
    };

    const DocumentState& state() const { return state_; }
    const Entry& getEntry(int entryIndex) const { return entries_.at(entryIndex); }
    /// The index of the current entry, from 0 to count().
    int index() const { return index_; }
    /// The number of undo steps, including those that have been undone.
    int count() const { return static_cast<int>(entries_.size()) - 1; }
    bool canUndo() const { return index_ > 0; }
    bool canRedo() const { return index_ < count(); }

    /// Makes `state` current, and drops the entries that have been undone.
    void pushState(const QString& text, const DocumentState& state, EditKind kind);
    /// Replaces the state of the current entry. Adds no undo step, and keeps the entries that have been
    /// undone.
    void amendState(const DocumentState& state);
    void endMerging() { isMerging_ = false; }
    /// Drops all entries, and makes `state` the initial one.
    void reset(const DocumentState& state);
    /// Makes the entry at `entryIndex` current. Does nothing if `entryIndex` is out of range.
    void setIndex(int entryIndex);
    void undo() { setIndex(index_ - 1); }
    void redo() { setIndex(index_ + 1); }

signals:
    /// `isReplacement` is true for EditKind::replacement, undo, redo and reset.
    void stateChanged(bool isReplacement);

private:
    void activateEntry(int entryIndex, EditKind kind);

    std::vector<Entry> entries_{1};
    /// A copy of the current entry's state, so that references from state() stay valid.
    DocumentState state_;
    int index_ = 0;
    int lastId_ = 0;
    bool isMerging_ = false;
};

} // namespace basislab
