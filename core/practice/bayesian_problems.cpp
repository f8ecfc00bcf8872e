#include "core/practice/problem_builder.h"

#include <cmath>

namespace basislab {
namespace {

void buildPosteriorProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawIntegers("x", 1, 1, 3);
    const Eigen::ArrayXd t = builder.drawIntegers("t", 1, -3, 6);
    const double alpha = builder.drawInteger("alpha", 1, 4);
    const double beta = builder.drawInteger("beta", 2, 4);
    const double precision = builder.define("precision", alpha + beta * x(0) * x(0));
    const double variance = builder.define("S", 1 / precision);
    const double mean = builder.define("m", beta * x(0) * t(0) / precision);
    builder.require(std::fmod(200, precision) == 0);
    builder.setStatement(
        R"(The model is $t = wx + \varepsilon$, with Gaussian noise of precision $\beta = `beta`$. The prior is )"
        R"($p(w) = \mathcal N(w \mid 0, 1/\alpha)$, with the precision $\alpha = `alpha`$. )"
        R"(You observe one point, with $x = `x1`$ and $t = `t1`$.)"
        "\nCompute the variance $S_N$ and the mean $m_N$ of the posterior.");
    builder.addAnswer(
        "S_N", variance,
        {{.value = precision, .explanation = "That is the precision. The variance is its inverse."}});
    builder.addAnswer(
        "m_N", mean,
        {{.value = t(0) / x(0), .explanation = "That is the ML estimate, which ignores the prior."},
         {.value = mean / beta, .explanation = R"(The mean has the factor $\beta$.)"}});
    builder.setSolution(R"(The precisions of the prior and of the point add:)"
                        R"($$S_N^{-1} = \alpha + \beta x^2 = `alpha` + `beta` \cdot `x1`^2 = `precision`$$)"
                        R"($$S_N = 1/`precision` = `S`$$)"
                        R"($$m_N = \beta S_N\,xt = `beta` \cdot `S` \cdot `x1` \cdot `(t1)` = `m`$$)");
    builder.setScene(
        x, t, {.order = 1, .featureSettings = {.intercept = Intercept::none}, .alpha = alpha, .beta = beta},
        x(0) + 1, {"map"});
}

void buildPredictiveProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd t = builder.drawIntegers("t", 2, -2, 6);
    const double alpha = builder.drawInteger("alpha", 1, 4);
    const double beta = builder.drawChoice("beta", {1, 2, 4});
    const double x = builder.drawChoice("x", {-3, -2, 1, 2, 3});
    // The inputs −1 and 0 give ΦᵀΦ = (2, −1; −1, 1).
    const double interceptPrecision = alpha + 2 * beta;
    const double slopePrecision = alpha + beta;
    const double determinant = builder.define("det", interceptPrecision * slopePrecision - beta * beta);
    builder.define("a", slopePrecision);
    builder.define("b", beta);
    builder.define("c", interceptPrecision);
    const double quadraticForm = slopePrecision + 2 * beta * x + interceptPrecision * x * x;
    const double uncertainty = builder.define("uncertainty", quadraticForm / determinant);
    const double variance = builder.define("variance", builder.define("noise", 1 / beta) + uncertainty);
    builder.require(determinant <= 50);
    builder.setStatement(
        R"(A Bayesian straight line has the features $\bm\phi(x) = (1, x)^{\mathsf T}$ and the noise precision )"
        R"($\beta = `beta`$. Its posterior covariance is)"
        R"($$\mathbf S_N = \frac{1}{`det`}\begin{pmatrix} `a` & `b` \\ `b` & `c` \end{pmatrix}$$)"
        R"(Compute the variance of the predictive distribution of a new target at $x = `x`$.)");
    builder.addAnswer(
        R"(\sigma_N^2)", variance,
        {{.value = uncertainty, .explanation = R"(Add the noise variance $1/\beta$.)"},
         {.value = beta + uncertainty, .explanation = R"(The noise variance is $1/\beta$, not $\beta$.)"},
         {.value = variance - beta * x / determinant,
          .explanation = R"(The entry off the diagonal of $\mathbf S_N$ counts twice.)"}});
    builder.setSolution(
        R"(The parameter uncertainty at $\bm\phi = (1, `x`)^{\mathsf T}$ is)"
        R"($$\bm\phi^{\mathsf T}\mathbf S_N\bm\phi = \frac{`a` + 2 \cdot `b` \cdot `(x)` + `c` \cdot `(x)`^2}{`det`} )"
        R"(= `uncertainty`$$The predictive variance adds the noise variance:)"
        R"($$\sigma_N^2 = 1/\beta + \bm\phi^{\mathsf T}\mathbf S_N\bm\phi = `noise` + `uncertainty` = `=variance`$$)");
    builder.setScene(Eigen::Array2d(-1, 0), t, {.order = 1, .alpha = alpha, .beta = beta}, x, {"map"});
}

void buildProcessProblem(ProblemBuilder& builder) {
    const double t = builder.drawChoice("t", {-4, -2, 2, 3, 5, 6});
    const double priorVariance = builder.drawInteger("k", 2, 4);
    const double covariance = builder.drawInteger("cross", 1, 3);
    const double noise = builder.drawInteger("noise", 1, 2);
    const double totalVariance = builder.define("C", priorVariance + noise);
    const double mean = builder.define("mean", covariance * t / totalVariance);
    const double variance =
        builder.define("variance", totalVariance - covariance * covariance / totalVariance);
    builder.require(covariance < priorVariance);
    builder.setStatement(
        R"(A Gaussian process has the mean 0 and the noise variance $1/\beta = `noise`$. You observe the target )"
        R"($t_1 = `t`$ at $x_1$. For a new input $x$, the kernel has the values $k(x_1, x_1) = k(x, x) = `k`$ )"
        R"(and $k(x, x_1) = `cross`$.)"
        "\nCompute the mean and the variance of the predictive distribution of a new target at $x$.");
    builder.addAnswer(R"(\mathbb E[t])", mean,
                      {{.value = covariance * t / priorVariance,
                        .explanation = "Add the noise variance to $k(x_1, x_1)$."}});
    builder.addAnswer(
        R"(\mathrm{var}[t])", variance,
        {{.value = variance - noise, .explanation = "A new target has noise too. Add its variance."}});
    builder.setSolution(
        R"(Each target has the prior variance $C = `k` + `noise` = `C`$, including the noise.)"
        R"($$\mathbb E[t] = \frac{k(x, x_1)}{C}\,t_1 = \frac{`cross`}{`C`} \cdot `(t)` = `=mean`$$)"
        R"($$\mathrm{var}[t] = C - \frac{k(x, x_1)^2}{C} = `C` - \frac{`cross`^2}{`C`} = `=variance`$$)");
}

} // namespace

std::vector<ProblemType> listBayesianProblemTypes() {
    return {{.id = "posterior",
             .title = "The posterior after one point",
             .lessonIds = {"sequential"},
             .build = buildPosteriorProblem},
            {.id = "predictive-variance",
             .title = "A predictive variance",
             .lessonIds = {"predictive"},
             .build = buildPredictiveProblem},
            {.id = "process-prediction",
             .title = "A Gaussian process with one point",
             .lessonIds = {"gaussian-process"},
             .build = buildProcessProblem}};
}

} // namespace basislab
