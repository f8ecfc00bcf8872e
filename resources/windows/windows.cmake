# Makes basislab.exe a program for the window, with its icon, version and manifest.
set_target_properties(basislab PROPERTIES WIN32_EXECUTABLE ON)
qt_add_resources(basislab settings PREFIX /qt/etc BASE ${CMAKE_CURRENT_LIST_DIR} FILES ${CMAKE_CURRENT_LIST_DIR}/qt.conf)

# A build on Windows itself seldom has these two, and then goes without the icon.
find_program(RSVG_CONVERT rsvg-convert)
find_program(ICOTOOL icotool)
if(RSVG_CONVERT AND ICOTOOL)
    set(ICON_FILE ${CMAKE_CURRENT_BINARY_DIR}/basislab.ico)
    set(drawing ${PROJECT_SOURCE_DIR}/resources/basislab.svg)
    foreach(size 16 24 32 48 64 256)
        list(APPEND draw COMMAND ${RSVG_CONVERT} -w ${size} -h ${size} -o icon-${size}.png ${drawing})
        list(APPEND pictures icon-${size}.png)
    endforeach()
    add_custom_command(OUTPUT ${ICON_FILE} ${draw} COMMAND ${ICOTOOL} -c -o ${ICON_FILE} ${pictures} DEPENDS ${drawing})
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/basislab.rc.in basislab.rc @ONLY)
target_sources(basislab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/basislab.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/basislab.rc PROPERTIES
                            OBJECT_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/basislab.manifest;${ICON_FILE}")
if(MSVC)
    target_link_options(basislab PRIVATE /MANIFEST:NO)
endif()

# On its own, so that the macros of windows.h reach no other source.
set(platform ${PROJECT_SOURCE_DIR}/ui/platform/windows)
target_sources(basislab PRIVATE ${platform}/terminal.cpp)
set_source_files_properties(${platform}/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(basislab-com ${platform}/launcher.cpp)
set_target_properties(basislab-com PROPERTIES OUTPUT_NAME basislab SUFFIX .com PDB_NAME basislab-com)
