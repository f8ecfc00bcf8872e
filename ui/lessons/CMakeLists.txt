basislab_add_layer(basislab_lessons AUTOMOC PCH widgets DEPENDS basislab_export)
basislab_add_sources(basislab_lessons
    glossary_widgets.cpp glossary_widgets.h
    handout.cpp handout.h
    homework_bar.cpp homework_bar.h
    homework_commands.cpp homework_commands.h
    lesson_commands.cpp lesson_commands.h
    lesson_strip.cpp lesson_strip.h
    overview_dialog.cpp overview_dialog.h
    overview_rows.cpp overview_rows.h
    playback_command.h
    practice_dialog.cpp practice_dialog.h
    presenter_key_filter.cpp presenter_key_filter.h
    progress_commands.cpp progress_commands.h
    quantity_bar.cpp quantity_bar.h
    question_box.cpp question_box.h
    step_card.cpp step_card.h
    step_pager.cpp step_pager.h
    widget_factories.h
)
