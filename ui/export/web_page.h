#pragma once

#include "ui/session/document_snapshot.h"

namespace basislab {

/// Returns the program's HTML `page` with `snapshot` embedded as its initial document, replacing any
/// previously embedded document.
QByteArray embedSnapshotInPage(const DocumentSnapshot& snapshot, QByteArray page);

/// Returns the export dialog's description of the page's initial document.
QString describeWebPage(const LessonPlayback& playback);

/// Returns the URL fragment for `scene`, including "#". Throws InputError if it exceeds `maxLinkByteCount`.
QString encodeLinkFragment(const Scene& scene);

} // namespace basislab
