basislab_add_layer(basislab_panels AUTOMOC PCH widgets DEPENDS basislab_controls)
basislab_add_sources(basislab_panels
    button_pool.cpp button_pool.h
    details_pane.cpp details_pane.h
    figure_buttons.cpp figure_buttons.h
    hint_label.cpp hint_label.h
    main_window_base.cpp main_window_base.h
    panel_header.cpp panel_header.h
    plot_keyboard.cpp plot_keyboard.h
    plot_pointer.cpp plot_pointer.h
    point_table.cpp point_table.h
    point_table_model.cpp point_table_model.h
    repaint_delay.cpp repaint_delay.h
    row_layout.h
    top_bar.cpp top_bar.h
    view_grid.cpp view_grid.h
    view_panel.cpp view_panel.h
)
