find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
# rapidcheck uses std::aligned_storage, which C++23 deprecates. GCC, which ignores that in system headers, still
# reports deprecated declarations in the tests.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# The tests spend their time in the libraries, and optimizing them would take longer than running them.
set(no_optimization $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
basislab_add_pch(tests HEADERS <QTest> <rapidcheck.h> LIBRARIES Qt6::Test rapidcheck OPTIONS ${no_optimization})
basislab_add_pch(widget_tests HEADERS <QTest> <qcustomplot.h> LIBRARIES Qt6::Test Qt6::Widgets qcustomplot
                 OPTIONS ${no_optimization})

# Defines the test program `target` with the precompiled header `PCH`. It links `DEPENDS`.
function(basislab_add_test_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "SOURCES;DEPENDS")
    add_executable(${target} ${arg_SOURCES})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_compile_options(${target} PRIVATE ${no_optimization})
    target_link_libraries(${target} PRIVATE basislab_test_support ${arg_DEPENDS})
    if(arg_PCH)
        basislab_use_pch(${target} ${arg_PCH})
    endif()
endfunction()

# Adds the `FILE...` arguments to the test program `target`, and a CTest entry labelled `target` for each *_test.cpp.
# An entry shows as skipped if any of its tests was and none failed, so tests of outside data have files of their own.
function(basislab_add_tests target)
    basislab_add_sources(${target} ${ARGN})
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/tests
               OUTPUT_VARIABLE directory)
    list(FILTER ARGN INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM name)
        add_test(NAME ${directory}/${name} COMMAND ${target} ${name})
        set_tests_properties(${directory}/${name} PROPERTIES LABELS ${target} TIMEOUT 900
                             SKIP_REGULAR_EXPRESSION "Totals: [0-9]+ passed, 0 failed, [1-9][0-9]* skipped"
                             ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1")
    endforeach()
endfunction()

basislab_add_test_program(core-tests PCH tests SOURCES main.cpp DEPENDS basislab_practice)
basislab_add_test_program(io-tests PCH tests SOURCES main.cpp DEPENDS basislab_io)
basislab_add_test_program(model-tests PCH tests SOURCES main.cpp DEPENDS basislab_session)
basislab_add_test_program(ui-tests PCH widget_tests DEPENDS basislab_driver)
# Qt6::Gui changes what <QTest> declares, so the precompiled header of the other tests does not apply.
basislab_add_test_program(app-tests SOURCES main.cpp DEPENDS Qt6::Gui)
add_dependencies(app-tests basislab)

add_subdirectory(support)
add_subdirectory(driver)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(bench)
add_subdirectory(fuzz)
foreach(program core-tests io-tests model-tests ui-tests basislab-bench)
    basislab_link_numerical_layers_first(${program})
endforeach()

# Debian's Python, which has the libraries that ./run installs.
find_program(PYTHON python3 HINTS /usr/bin)
foreach(script check formulas statistics_libraries)
    if(PYTHON)
        add_test(NAME accuracy/${script}
                 COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/accuracy/${script}.py $<TARGET_FILE:basislab>)
    else()
        add_test(NAME accuracy/${script} COMMAND ${CMAKE_COMMAND} -E echo "Python is absent")
    endif()
    set_tests_properties(accuracy/${script} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen
                         SKIP_REGULAR_EXPRESSION "Python is absent;No module named '(mpmath|numpy|sklearn|statsmodels)'")
endforeach()
