basislab_add_layer(basislab_style AUTOMOC PCH widgets DEPENDS basislab_figure)
basislab_add_sources(basislab_style
    appearance.cpp appearance.h
    theme.cpp theme.h
)

file(GLOB images CONFIGURE_DEPENDS ${resources}/*.png)
qt_add_resources(basislab_style style PREFIX / BASE ${resources} FILES ${resources}/style.qss ${images})

if(BASISLAB_EMBED_FONTS)
    set(fonts Inter-Regular.otf Inter-Italic.otf Inter-SemiBold.otf Inter-Bold.otf)
    # For the symbols that Inter lacks, and for code. Qt for the web brings these two itself.
    if(NOT EMSCRIPTEN)
        list(APPEND fonts DejaVuSans.ttf DejaVuSansMono.ttf)
    endif()
    foreach(font ${fonts})
        find_file(FONT_${font} ${font} PATHS /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/dejavu
                  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        set_source_files_properties(${FONT_${font}} PROPERTIES QT_RESOURCE_ALIAS ${font})
        list(APPEND font_files ${FONT_${font}})
    endforeach()
    qt_add_resources(basislab_style text_fonts PREFIX /text-fonts FILES ${font_files})
endif()
