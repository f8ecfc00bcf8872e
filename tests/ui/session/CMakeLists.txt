basislab_add_tests(model-tests
    document_test.cpp
    glossary_test.cpp homework_store_test.cpp
    lesson_editor_test.cpp
    lesson_score_test.cpp
    progress_entry_store_test.cpp
    progress_migration_test.cpp
    progress_store_test.cpp
)
