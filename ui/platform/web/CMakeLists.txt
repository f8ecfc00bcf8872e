basislab_add_sources(basislab_platform_core
    bridge.cpp bridge.h
    hosting.cpp
    scheduling.cpp
)
basislab_add_sources(basislab_platform
    clipboard.cpp
    file_access.cpp
    inspection.cpp
    page_integration.h
    text_input.cpp
    touch_scrolling.cpp
    window_manager.cpp
    windowing.cpp
)
