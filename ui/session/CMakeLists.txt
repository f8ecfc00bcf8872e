basislab_add_layer(basislab_session AUTOMOC PCH qt_core DEPENDS basislab_views basislab_practice basislab_io basislab_platform_core)
basislab_add_sources(basislab_session
    answer_key.cpp answer_key.h
    background_job.cpp background_job.h
    catalog.cpp catalog.h
    changes.cpp changes.h
    course.cpp course.h
    debounced_writer.cpp debounced_writer.h
    document.cpp document.h
    document_snapshot.cpp document_snapshot.h
    document_source.h
    edit_queue.cpp edit_queue.h
    glossary.cpp glossary.h
    homework_store.cpp homework_store.h
    lesson_editor.cpp lesson_editor.h
    lesson_navigation.cpp lesson_navigation.h
    lesson_score.cpp lesson_score.h
    lesson_state_store.cpp lesson_state_store.h
    pointer_channel.h
    practice_session.cpp practice_session.h
    progress_entry_store.cpp progress_entry_store.h
    progress_keys.cpp progress_keys.h
    progress_migration.cpp progress_migration.h
    progress_store.cpp progress_store.h
    progress_transfer.cpp progress_transfer.h
    question_state.cpp question_state.h
    quiz_controller.cpp quiz_controller.h
    recent_files.h
    recovery_store.cpp recovery_store.h
    redaction.cpp redaction.h
    save_tracker.cpp save_tracker.h
    session_state.cpp session_state.h
    status_channel.h
    step_transfer.cpp step_transfer.h
    undo_history.cpp undo_history.h
    web_session.cpp web_session.h
)

file(GLOB lessons CONFIGURE_DEPENDS ${resources}/lessons/*)
qt_add_resources(basislab_session course PREFIX / BASE ${resources} FILES
    ${resources}/course.json ${resources}/released_lessons.json ${lessons})
qt_add_resources(basislab_session glossary PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/docs/glossary.md)
