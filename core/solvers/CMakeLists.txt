basislab_add_layer(basislab_solvers PCH numerical DEPENDS basislab_features)
basislab_add_sources(basislab_solvers
    collinearity.cpp collinearity.h
    diagnostics.h
    equivalent_kernel.cpp equivalent_kernel.h
    evidence.cpp evidence.h
    free_intercept.cpp free_intercept.h
    gaussian_process.cpp gaussian_process.h
    iterative_fit.h
    lasso.h
    least_absolute_error.cpp least_absolute_error.h
    least_squares.cpp least_squares.h
    leave_one_out.cpp leave_one_out.h
    penalized.cpp penalized.h
    penalized_solver.h
    posterior.cpp posterior.h
    prior.cpp prior.h
    process_evidence.cpp process_evidence.h
    process_sampling.cpp process_sampling.h
    reduced_problem.cpp reduced_problem.h
    reduction.cpp reduction.h
    ridge.cpp ridge.h
    ridge_recurrence.h
    robust.cpp robust.h
    scorer.cpp scorer.h
    sensitivity.cpp sensitivity.h
    weights.cpp weights.h
)
