basislab_add_layer(basislab_export AUTOMOC PCH widgets DEPENDS basislab_files)
target_link_libraries(basislab_export PRIVATE GIF::GIF)
basislab_add_sources(basislab_export
    copy_text.cpp copy_text.h
    csv.cpp csv.h
    export_commands.cpp export_commands.h
    export_dialog.cpp export_dialog.h
    export_figure.cpp export_figure.h
    export_form.cpp export_form.h
    export_options.cpp export_options.h
    export_task.cpp export_task.h
    formats.cpp formats.h
    gif.cpp gif.h
    homework_export.cpp homework_export.h
    image_formats.cpp image_formats.h
    page.cpp page.h
    page_annotations.cpp page_annotations.h
    page_painter.cpp page_painter.h
    slide.cpp slide.h
    svg_device.cpp svg_device.h
    web_page.cpp web_page.h
)
