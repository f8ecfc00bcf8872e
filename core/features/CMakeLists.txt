basislab_add_layer(basislab_features PCH numerical DEPENDS basislab_numerics)
target_link_libraries(basislab_features PRIVATE muparser::muparser)
basislab_add_sources(basislab_features
    basis.cpp basis.h
    feature_layout.cpp feature_layout.h
    feature_map.cpp feature_map.h
    formula.cpp formula.h
    formula_tokens.cpp formula_tokens.h
    fourier.h
    gaussian.h
    haar.h
    latex_format.h
    layout.h
    legendre.h
    polynomial.h
    sigmoid.h
    spline.h
    term_text.cpp term_text.h
    terms.cpp terms.h
)
