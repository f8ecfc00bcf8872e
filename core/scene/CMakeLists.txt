basislab_add_layer(basislab_scene PCH standard DEPENDS basislab_methods)
basislab_add_sources(basislab_scene
    calculation_scene.cpp calculation_scene.h
    comparison.cpp comparison.h
    data.cpp data.h
    feature_validation.cpp feature_validation.h
    fit_setup.h
    input_selection.cpp input_selection.h
    lesson.cpp lesson.h
    method_visibility.cpp method_visibility.h
    parameter.cpp parameter.h
    parameter_builder.h
    parameter_table_data.cpp
    parameter_table_display.cpp
    parameter_table_methods.cpp
    parameter_table_model.cpp
    parameter_table_primers.cpp
    point_editing.cpp point_editing.h
    question.h
    row_roles.cpp row_roles.h
    sampling.cpp sampling.h
    scene.cpp scene.h
    step_texts.h
    sweep_plan.cpp sweep_plan.h
    swept_settings.cpp swept_settings.h
    truth_presets.h
)
