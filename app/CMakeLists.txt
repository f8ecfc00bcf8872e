add_executable(basislab)
target_link_libraries(basislab PRIVATE basislab_window)
target_compile_definitions(basislab PRIVATE BASISLAB_VERSION="${PROJECT_VERSION}")
basislab_use_pch(basislab widgets)
basislab_add_sources(basislab
    application.cpp application.h
    command_line.cpp command_line.h
    commands.cpp commands.h
    export_command.cpp
    fit_command.cpp
    fit_report.h
    fit_report_json.cpp
    fit_report_text.cpp
    lesson_commands.cpp
    main.cpp
    scene_source.cpp scene_source.h
    table_source.cpp table_source.h
    window_command.cpp
)
if(WIN32)
    include(${PROJECT_SOURCE_DIR}/resources/windows/windows.cmake)
endif()
if(EMSCRIPTEN)
    include(${PROJECT_SOURCE_DIR}/tools/web.cmake)
endif()
