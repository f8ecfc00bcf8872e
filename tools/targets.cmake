# The functions that define the target of each layer, and the precompiled headers that the targets share.

# Adds the `FILE...` arguments to `target`, and its headers to the target's header file set.
#
# Includes are relative to the project's root, which is on no include path. Each target has an include directory in the
# build tree instead, with a forwarding header for each of its headers. So a file can include only the headers of its
# own target and of those that it links, and diagnostics still name the real files.
function(basislab_add_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    list(FILTER ARGN INCLUDE REGEX "\\.h$")
    foreach(header IN LISTS ARGN)
        basislab_forward_include(${target} ${header} forwarding_header)
        target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_BINARY_DIR}/include/${target}
                                        FILES ${forwarding_header})
    endforeach()
endfunction()

# Writes a file that includes `source` into the include directory of `target`. Stores its path in `output_variable`.
function(basislab_forward_include target source output_variable)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE include_name)
    set(path ${PROJECT_BINARY_DIR}/include/${target}/${include_name})
    file(CONFIGURE OUTPUT ${path} CONTENT "#include \"@source@\" // IWYU pragma: export\n" @ONLY)
    set_property(GLOBAL APPEND PROPERTY BASISLAB_FORWARDING_FILES ${path})
    set(${output_variable} ${path} PARENT_SCOPE)
endfunction()

# Deletes the forwarding headers of earlier configurations, through which a header that has moved would stay visible.
function(basislab_remove_stale_headers)
    file(GLOB_RECURSE stale_files ${PROJECT_BINARY_DIR}/include/*)
    get_property(current_files GLOBAL PROPERTY BASISLAB_FORWARDING_FILES)
    list(REMOVE_ITEM stale_files ${current_files})
    if(stale_files)
        file(REMOVE ${stale_files})
    endif()
endfunction()

# Marks sources of `target` that Highway includes again for each instruction set. They cannot be in a unity batch.
function(basislab_mark_simd_sources target)
    foreach(source IN LISTS ARGN)
        basislab_forward_include(${target} ${source} forwarding_file)
    endforeach()
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC does not align Windows' stack for AVX.
        set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
    endif()
endfunction()

# Defines the target basislab_pch_`name`, which precompiles the standard library, Eigen and `HEADERS` with the compiler
# options `OPTIONS` and the usage requirements of `LIBRARIES`. These headers take longer to parse than most sources.
function(basislab_add_pch name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
    set(source ${CMAKE_CURRENT_BINARY_DIR}/cmake_pch_${name}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(basislab_pch_${name} OBJECT ${source})
    set_target_properties(basislab_pch_${name} PROPERTIES UNITY_BUILD OFF)
    target_compile_options(basislab_pch_${name} PUBLIC ${arg_OPTIONS})
    target_link_libraries(basislab_pch_${name} PUBLIC Eigen3::Eigen ${arg_LIBRARIES})
    target_precompile_headers(basislab_pch_${name} PRIVATE <algorithm> <chrono> <condition_variable> <format>
        <functional> <map> <memory> <mutex> <numeric> <optional> <random> <ranges> <set> <span> <string> <thread>
        <variant> <Eigen/Core> ${PROJECT_SOURCE_DIR}/core/base/format_instantiation.h ${arg_HEADERS})
endfunction()

# Compiles `target` with the precompiled header `name` and its options, and links its libraries.
function(basislab_use_pch target name)
    get_target_property(libraries basislab_pch_${name} INTERFACE_LINK_LIBRARIES)
    target_link_libraries(${target} PUBLIC ${libraries})
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:basislab_pch_${name},INTERFACE_COMPILE_OPTIONS>)
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM basislab_pch_${name})
    endif()
endfunction()

# Defines the static library `target` with the precompiled header `PCH`. Its files may include the headers of `DEPENDS`
# and of their dependencies.
function(basislab_add_layer target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "AUTOMOC" "PCH" "DEPENDS")
    add_library(${target} STATIC)
    set_target_properties(${target} PROPERTIES AUTOMOC ${arg_AUTOMOC})
    target_link_libraries(${target} PUBLIC ${arg_DEPENDS})
    basislab_use_pch(${target} ${arg_PCH})
endfunction()

# Links the objects of the numerical layers into the program `target` before its own. The linker keeps the first copy of
# each template instance, and a less optimized layer's copy of Eigen's loops would otherwise slow down the solvers.
function(basislab_link_numerical_layers_first target)
    foreach(layer numerics features solvers methods analysis base)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:basislab_${layer}>)
    endforeach()
endfunction()
