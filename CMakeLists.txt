cmake_minimum_required(VERSION 4.4)
project(BasisLab VERSION 2.0.0 DESCRIPTION "See regression happen" LANGUAGES CXX)

# conda-forge's newest cross-compilers, for Windows and arm64, are GCC 15. Clang 19 is that of the pinned Emscripten.
set(min_version_GNU 16)
set(min_version_Clang 19)
if(MINGW OR CMAKE_CROSSCOMPILING)
    set(min_version_GNU 15)
endif()
set(min_version ${min_version_${CMAKE_CXX_COMPILER_ID}})
if(min_version AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS min_version)
    message(FATAL_ERROR "BasisLab needs version ${min_version} or later of the ${CMAKE_CXX_COMPILER_ID} compiler, "
                        "but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

option(CMAKE_UNITY_BUILD "Compile sources in joined batches, which halves a full build" ON)
# A layer needs only the headers of those below it, so all layers compile in parallel.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
# moc needs no header but ours, and would spend seconds on each file in those of Qt, Eigen and the standard library.
set(CMAKE_AUTOMOC_INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR})
option(BASISLAB_EMBED_FONTS "Put the fonts into the program, for systems that lack them" OFF)
option(BUILD_TESTING "Build the tests and the benchmark" ON)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets PrintSupport)
include(tools/libraries.cmake)

if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj /permissive-)
    add_compile_definitions(NOMINMAX)
else()
    # Double-double arithmetic depends on every product being rounded as written.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-psabi
                        -ffp-contract=off -fno-math-errno)
endif()
if(MINGW)
    add_compile_options(-Wa,-mbig-obj)
endif()
include(tools/targets.cmake)
# GCC applies the optimization level of a precompiled header to its users, so a layer chooses both at once. Code without
# inner loops has a lower level, at which it compiles faster.
set(is_optimizing_gcc $<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>)
basislab_add_pch(numerical)
basislab_add_pch(standard OPTIONS $<${is_optimizing_gcc}:-O1>)
basislab_add_pch(qt_core HEADERS <QtCore> LIBRARIES Qt6::Core)
basislab_add_pch(plotting HEADERS <qcustomplot.h> LIBRARIES Qt6::Widgets qcustomplot)
basislab_add_pch(widgets HEADERS <qcustomplot.h> LIBRARIES Qt6::Widgets qcustomplot
                 OPTIONS $<${is_optimizing_gcc}:-Og> $<$<CONFIG:Sanitize>:-O0>)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
basislab_link_numerical_layers_first(basislab)
add_subdirectory(resources)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
basislab_remove_stale_headers()
