basislab_add_layer(basislab_views PCH standard DEPENDS basislab_figure)
# Small batches keep the rebuild after editing one view short.
set_target_properties(basislab_views PROPERTIES UNITY_BUILD_BATCH_SIZE 6)
basislab_add_sources(basislab_views
    basis_views.cpp
    bias_variance_view.cpp
    builders.h
    calculation_view.cpp
    coefficients_view.cpp
    compare_view.cpp
    constraint_views.cpp
    curve_plot.cpp curve_plot.h
    data_axes.cpp data_axes.h
    data_columns.cpp data_columns.h
    data_interaction.cpp data_interaction.h
    data_view.cpp
    ensemble_view.cpp
    error_components_view.cpp
    error_styles.h
    error_surface_view.cpp
    errors_view.cpp
    evidence_helpers.h
    evidence_map_view.cpp
    evidence_order_view.cpp
    evidence_selection_view.cpp
    folds_view.cpp
    geometry_view.cpp
    kernel_view.cpp
    model_selection_view.cpp
    noise_estimate_view.cpp
    path_view.cpp
    pens.h
    points_view.cpp
    predicted_view.cpp
    primer_views.cpp
    probability_views.cpp
    registry.cpp
    residuals_view.cpp
    shapes.cpp shapes.h
    surface_view.cpp
    sweep_plot.cpp sweep_plot.h
    tabs.cpp tabs.h
    view.cpp view.h
    view_messages.cpp view_messages.h
    weight_estimates_view.cpp
    weight_names.cpp weight_names.h
    weight_space_marks.cpp weight_space_marks.h
    weight_space_view.cpp
    weights_view.cpp
)
