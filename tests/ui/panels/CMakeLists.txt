basislab_add_tests(ui-tests
    basis_views_test.cpp
    point_table_test.cpp
    repaint_delay_test.cpp
    view_panel_test.cpp
)
