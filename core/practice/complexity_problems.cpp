#include "core/practice/problem_builder.h"

#include <algorithm>
#include <cmath>

namespace basislab {
namespace {

void buildRidgeProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawAscendingIntegers("x", 2, 1, 4);
    const Eigen::ArrayXd t = builder.drawIntegers("t", 2, 1, 7);
    const double lambda = builder.drawInteger("lambda", 1, 10);
    const double sumXX = builder.define("sxx", x.square().sum());
    const double sumXT = builder.define("sxt", (x * t).sum());
    const double weight = builder.define("w", sumXT / (lambda + sumXX));
    builder.require(std::fmod(20 * sumXT, lambda + sumXX) == 0);
    builder.setStatement(
        R"(The model is $y(x) = wx$, without an intercept. The points $(x, t)$ are $(`x1`, `t1`)$ and $(`x2`, `t2`)$. )"
        R"(Ridge regression minimizes$$\frac12\sum_n (t_n - wx_n)^2 + \frac\lambda2 w^2$$)"
        R"(Compute the weight for $\lambda = `lambda`$.)");
    builder.addAnswer(
        "w", weight,
        {{.value = sumXT / sumXX, .explanation = "That is the weight without the penalty."},
         {.value = sumXT / (lambda / 2 + sumXX),
          .explanation = R"(The derivative of the penalty is $\lambda w$, without a factor ½.)"},
         {.value = sumXT / (2 * lambda + sumXX),
          .explanation = R"(The derivative of the penalty is $\lambda w$, without a factor 2.)"}});
    builder.setSolution(R"(The derivative is $-\sum_n x_n(t_n - wx_n) + \lambda w$. It is zero at)"
                        R"($$w = \frac{\sum_n x_nt_n}{\lambda + \sum_n x_n^2} )"
                        R"(= \frac{`x1` \cdot `t1` + `x2` \cdot `t2`}{`lambda` + `x1`^2 + `x2`^2}$$)"
                        R"($$w = \frac{`sxt`}{`lambda` + `sxx`} = `w`$$)"
                        R"(This is also the MAP estimate for $\alpha = \lambda$ and $\beta = 1$.)");
    builder.setScene(
        x, t, {.order = 1, .featureSettings = {.intercept = Intercept::none}, .alpha = lambda, .beta = 1},
        x(1) + 1, {"ml", "map"});
}

void buildLassoProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawAscendingIntegers("x", 2, 1, 3);
    const Eigen::ArrayXd t = builder.drawIntegers("t", 2, 1, 5);
    const double lambda = builder.define("lambda", 2 * builder.drawInteger("halfLambda", 1, 10));
    const double sumXX = builder.define("sxx", x.square().sum());
    const double sumXT = builder.define("sxt", (x * t).sum());
    const double weight = builder.define("w", std::max(0.0, sumXT - lambda / 2) / sumXX);
    builder.require(x(0) == 1);
    builder.setStatement(
        R"(The model is $y(x) = wx$, without an intercept. The points $(x, t)$ are $(`x1`, `t1`)$ and $(`x2`, `t2`)$. )"
        R"(The lasso minimizes$$\frac12\sum_n (t_n - wx_n)^2 + \frac\lambda2 |w|$$)"
        R"(Compute the weight for $\lambda = `lambda`$.)");
    builder.addAnswer(
        "w", weight,
        {{.value = sumXT / (lambda + sumXX), .explanation = "That is the weight of ridge regression."},
         {.value = (sumXT - lambda) / sumXX,
          .explanation = R"(The slope of the penalty is $\lambda/2$, not $\lambda$.)"}});
    builder.setSolution(
        R"(Here $\sum_n x_nt_n = `sxt`$ is positive, so $w \ge 0$. For $w > 0$, the derivative is )"
        R"($w\sum_n x_n^2 - \sum_n x_nt_n + \lambda/2$. The minimum is where it is zero, or else at $w = 0$:)"
        R"($$w = \frac{\max(0, \sum_n x_nt_n - \lambda/2)}{\sum_n x_n^2} )"
        R"(= \frac{\max(0, `sxt` - `halfLambda`)}{`sxx`} = `w`$$)");
}

void buildBiasVarianceProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd y = builder.drawIntegers("y", 4, 0, 8);
    const double truth = builder.drawInteger("h", 1, 7);
    const double noise = builder.drawChoice("noise", {0.25, 0.5, 1, 2});
    const double mean = builder.define("mean", y.mean());
    const double squaredBias = builder.define("bias2", (mean - truth) * (mean - truth));
    const double variance = builder.define("variance", builder.defineEach("d", y - mean).square().mean());
    const double error = builder.define("error", squaredBias + variance + noise);
    builder.require(mean == std::round(mean));
    builder.setStatement(
        R"(A model is fitted to four data sets. At one input, the four fits predict $`y1`, `y2`, `y3`, `y4`$. )"
        R"(The true function has the value $h = `h`$ there, and the noise variance is $\sigma^2 = `noise`$.)"
        "\nCompute the squared bias, the variance (with the divisor 4) and the expected squared error for a "
        "new target at this input.");
    builder.addAnswer(R"(\text{bias}^2)", squaredBias,
                      {{.value = std::abs(mean - truth), .explanation = "Square the bias."},
                       {.value = squaredBias + variance,
                        .explanation = "Average the predictions first, and then subtract $h$."}});
    builder.addAnswer(R"(\text{variance})", variance,
                      {{.value = variance * 4 / 3, .explanation = "Divide by 4, not by 3."},
                       {.value = squaredBias + variance,
                        .explanation = "Measure the deviations from the mean prediction, not from $h$."}});
    builder.addAnswer(R"(\text{expected error})", error,
                      {{.value = squaredBias + variance, .explanation = "Add the noise variance."}});
    builder.setSolution(
        R"(The mean prediction is $\bar y = (`y1` + `y2` + `y3` + `y4`)/4 = `mean`$.)"
        R"($$\text{bias}^2 = (\bar y - h)^2 = (`mean` - `h`)^2 = `bias2`$$)"
        R"(The variance is the mean squared deviation of the predictions from $\bar y$:)"
        R"($$\text{variance} = \frac{`(d1)`^2 + `(d2)`^2 + `(d3)`^2 + `(d4)`^2}{4} = `variance`$$)"
        R"($$\text{bias}^2 + \text{variance} + \sigma^2 = `bias2` + `variance` + `noise` = `error`$$)");
}

} // namespace

std::vector<ProblemType> listComplexityProblemTypes() {
    return {
        {.id = "ridge-weight", .title = "A ridge weight", .lessonIds = {"ridge"}, .build = buildRidgeProblem},
        {.id = "lasso-weight",
         .title = "A lasso weight",
         .lessonIds = {"lasso", "sparsity"},
         .build = buildLassoProblem},
        {.id = "bias-variance",
         .title = "Bias and variance from four fits",
         .lessonIds = {"bias-variance"},
         .build = buildBiasVarianceProblem}};
}

} // namespace basislab
