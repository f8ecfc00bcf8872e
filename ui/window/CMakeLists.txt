basislab_add_layer(basislab_window AUTOMOC PCH widgets DEPENDS basislab_editor)
basislab_add_sources(basislab_window
    chrome_fader.cpp chrome_fader.h
    formula_panel.cpp
    help_commands.cpp
    main_window.cpp main_window.h
    presenter_bar.cpp presenter_bar.h
    scene_commands.cpp
    session_hosts.cpp session_hosts.h
    stroke_overlay.cpp stroke_overlay.h
    view_commands.cpp
    window_commands.h
)

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(FILTER manual EXCLUDE REGEX "/glossary.md$") # The session layer contains it.
qt_add_resources(basislab_window manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
qt_add_resources(basislab_window source_notice PREFIX / BASE ${resources} FILES ${resources}/source_notice.txt)
