# Read by Qt's own build. These parts neither paint nor lay out text, and GCC compiles them much faster so.
foreach(target Widgets PrintSupport FbSupportPrivate QWindowsIntegrationPlugin QMinimalIntegrationPlugin
               QOffscreenIntegrationPlugin)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL target_compile_options ${target} PRIVATE -O1)")
endforeach()
