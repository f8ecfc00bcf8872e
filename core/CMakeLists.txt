# The mathematics knows no Qt: this target does not link it.
add_library(basislab_core STATIC)
basislab_sources(basislab_core base numerics bases solvers methods scene studies report commands)
target_link_libraries(basislab_core PUBLIC Eigen3::Eigen Threads::Threads hwy::hwy muparser::muparser PRIVATE ${QD_LIBRARY})
target_include_directories(basislab_core SYSTEM PUBLIC ${FAST_FLOAT_FOLDER} ${QD_FOLDER})
target_precompile_headers(basislab_core PRIVATE ${common_headers})
basislab_vector_sources(numerics/vector_loops.cpp)
if(EMSCRIPTEN)
    # Highway 1.0.3 has no doubles for WebAssembly. The compiler vectorizes its plain code.
    set_source_files_properties(numerics/vector_loops.cpp PROPERTIES COMPILE_DEFINITIONS HWY_COMPILE_ONLY_EMU128)
endif()
# These instantiate much of Eigen. On their own, they are not compiled again whenever a neighbour changes.
set_source_files_properties(numerics/householder.cpp numerics/products.cpp bases/basis.cpp methods/gradient_descent.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(basislab_io STATIC)
basislab_sources(basislab_io io io/scenes io/tables)
target_include_directories(basislab_io SYSTEM PUBLIC ${CSV_FOLDER} ${ZIP_FOLDER})
target_link_libraries(basislab_io PUBLIC basislab_core Qt6::Core PRIVATE ${CSV_LIBRARY} ${ZIP_LIBRARY} ZLIB::ZLIB)
target_precompile_headers(basislab_io PRIVATE ${common_headers} <QtCore>)
