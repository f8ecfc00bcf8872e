basislab_add_layer(basislab_base PCH numerical DEPENDS Threads::Threads)
target_include_directories(basislab_base SYSTEM PUBLIC ${FAST_FLOAT_INCLUDE_DIR})
basislab_add_sources(basislab_base
    cache.h
    chunked_list.h
    dataset.h
    find.h
    format_instantiation.cpp format_instantiation.h
    input_error.h
    number_text.cpp number_text.h
    parallel_map.h
    progress.cpp progress.h
    random.cpp random.h
    runner.cpp runner.h
    samples.cpp samples.h
    shared.h
    thread_pool.cpp thread_pool.h
    time_scale.h
    time_slice.h
    time_text.cpp time_text.h
    work_budget.cpp work_budget.h
)
