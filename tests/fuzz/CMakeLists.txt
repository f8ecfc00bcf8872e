option(BASISLAB_FUZZ "Link the fuzzers with libFuzzer (needs Clang)" OFF)

# Defines the fuzzer `name` for the library `layer`. Without libFuzzer it is only compiled,
# which detects API changes that break it.
function(basislab_add_fuzzer name layer pch)
    if(BASISLAB_FUZZ)
        add_executable(${name} ${name}.cpp)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        # Clang accepts a precompiled header only with the relocation model that it was built with.
        target_compile_options(${name} PRIVATE -fPIC)
    else()
        add_library(${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(${name} PRIVATE ${layer})
    basislab_use_pch(${name} ${pch})
endfunction()

basislab_add_fuzzer(scene_fuzzer basislab_io qt_core)
basislab_add_fuzzer(table_fuzzer basislab_io qt_core)
basislab_add_fuzzer(tex_fuzzer basislab_tex widgets)
basislab_add_fuzzer(terms_fuzzer basislab_features numerical)
basislab_add_sources(terms_fuzzer ${PROJECT_SOURCE_DIR}/tests/support/term_invariants.h)
