basislab_add_layer(basislab_files AUTOMOC PCH widgets DEPENDS basislab_panels)
basislab_add_sources(basislab_files
    file_commands.cpp file_commands.h
    file_dialogs.cpp file_dialogs.h
    import_column_panel.cpp import_column_panel.h
    import_dialog.cpp import_dialog.h
    import_format_panel.cpp import_format_panel.h
    import_parse_state.cpp import_parse_state.h
    import_sets_panel.cpp import_sets_panel.h
    recovery_banner.cpp recovery_banner.h
    save_controller.cpp save_controller.h
    workspace.cpp workspace.h
)
