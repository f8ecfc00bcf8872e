#include "core/practice/problem_builder.h"

#include <cmath>

namespace basislab {
namespace {

void buildTrainingErrorProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawAscendingIntegers("x", 4, 0, 5);
    const double intercept = builder.drawInteger("w0", 1, 4);
    const double slope = builder.drawInteger("w1", 2, 3);
    const Eigen::ArrayXd residuals = builder.drawIntegers("r", 4, -4, 4);
    builder.defineEach("t", builder.defineEach("y", intercept + slope * x) + residuals);
    const double rss = builder.define("rss", residuals.square().sum());
    const double rms = builder.define("rms", std::sqrt(rss / 4));
    builder.require(2 * rms == std::round(2 * rms));
    builder.setStatement("The model is $y(x) = `w0` + `w1`x$. The four training points $(x, t)$ are "
                         "$(`x1`, `t1`)$, $(`x2`, `t2`)$, $(`x3`, `t3`)$ and $(`x4`, `t4`)$.\n"
                         "Compute the residual sum of squares (RSS, without a factor ½) and the "
                         "root-mean-square error (with the divisor $N$).");
    builder.addAnswer(R"(\mathrm{RSS})", rss,
                      {{.value = rss / 2, .explanation = "That has a factor ½, which RSS does not have."},
                       {.value = residuals.abs().sum(), .explanation = "Square each residual."}});
    builder.addAnswer(
        R"(\mathrm{RMS})", rms,
        {{.value = rss / 4, .explanation = "That is the mean squared error. Take its square root."},
         {.value = std::sqrt(rss), .explanation = "Divide by $N$ before you take the square root."}});
    builder.setSolution(R"(The predictions are $`y1`, `y2`, `y3`, `y4`$. Each residual is $t_n - y(x_n)$:)"
                        R"($$\mathrm{RSS} = `(r1)`^2 + `(r2)`^2 + `(r3)`^2 + `(r4)`^2 = `rss`$$)"
                        R"($$\mathrm{RMS} = \sqrt{\mathrm{RSS}/N} = \sqrt{`rss`/4} = `rms`$$)");
}

void buildValidationErrorProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawAscendingIntegers("x", 4, 0, 5);
    const double intercept = builder.drawInteger("w0", 0, 4);
    const double slope = builder.drawChoice("w1", {-1, 1, 2, 3});
    const Eigen::ArrayXd y = builder.defineEach("y", intercept + slope * x);
    const Eigen::ArrayXd residuals = builder.drawIntegers("r", 2, -3, 3);
    builder.defineEach("v", y.tail(2) + residuals);
    const double mse = builder.define("mse", residuals.square().mean());
    builder.setStatement(
        "A straight line is fitted by least squares to the two training points "
        "$(`x1`, `y1`)$ and $(`x2`, `y2`)$, given as $(x, t)$. The validation points are "
        "$(`x3`, `v1`)$ and $(`x4`, `v2`)$.\n"
        "Compute the mean squared error (MSE, without a factor ½) on the training points and "
        "on the validation points.");
    builder.addAnswer(R"(\text{training MSE})", 0);
    builder.addAnswer(
        R"(\text{validation MSE})", mse,
        {{.value = 2 * mse, .explanation = "That is the sum of squares. Divide it by the 2 points."},
         {.value = std::sqrt(mse), .explanation = "That is the root of the mean squared error."},
         {.value = mse / 2, .explanation = "Divide by the 2 validation points only."}});
    builder.setSolution(
        R"(The line passes through both training points, so the training MSE is 0. Its slope is )"
        R"($(`y2` - `(y1)`)/(`x2` - `x1`) = `w1`$, and its intercept is $`w0`$.)"
        "\n"
        R"(At the validation inputs, it predicts $`y3`$ and $`y4`$:)"
        R"($$\text{validation MSE} = \frac{(`v1` - `(y3)`)^2 + (`v2` - `(y4)`)^2}{2} = `mse`$$)");
}

void buildLeaveOneOutProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd t = 2 * builder.drawAscendingIntegers("half", 3, 0, 6);
    builder.defineEach("t", t);
    const Eigen::ArrayXd residuals = t - builder.defineEach("y", (t.sum() - t) / 2);
    const double mse = builder.define("mse", builder.defineEach("r", residuals).square().mean());
    builder.setStatement(
        "The constant model $y = w_0$ is fitted by least squares, so it predicts the mean of "
        "its training targets. The three targets are $`t1`, `t2`, `t3`$.\n"
        "Compute the mean squared error of leave-one-out cross-validation.");
    builder.addAnswer(
        R"(\text{leave-one-out MSE})", mse,
        {{.value = (t - t.mean()).square().mean(),
          .explanation = "That is the training error. Fit again without each point."},
         {.value = 3 * mse, .explanation = "That is the sum of squares. Divide it by the 3 folds."}});
    builder.setSolution(
        R"(Each fold predicts its target by the mean of the other two targets. These means are )"
        R"($`y1`, `y2`, `y3`$, so the residuals are $`r1`, `r2`, `r3`$:)"
        R"($$\mathrm{MSE} = \frac{`(r1)`^2 + `(r2)`^2 + `(r3)`^2}{3} = `=mse`$$)");
}

void buildLineProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawAscendingIntegers("x", 3, -1, 3);
    const Eigen::ArrayXd t = builder.drawIntegers("t", 3, 0, 7);
    const double sumX = builder.define("sx", x.sum());
    const double sumXX = builder.define("sxx", x.square().sum());
    const double sumT = builder.define("st", t.sum());
    const double sumXT = builder.define("sxt", (x * t).sum());
    const double determinant = builder.define("det", 3 * sumXX - sumX * sumX);
    const double intercept = builder.define("w0", (sumXX * sumT - sumX * sumXT) / determinant);
    const double slope = builder.define("w1", (3 * sumXT - sumX * sumT) / determinant);
    builder.require(2 * intercept == std::round(2 * intercept) && 2 * slope == std::round(2 * slope));
    builder.setStatement("Fit the straight line $y(x) = w_0 + w_1x$ by least squares to the three points "
                         "$(`x1`, `t1`)$, $(`x2`, `t2`)$ and $(`x3`, `t3`)$, given as $(x, t)$.\n"
                         "Compute its two weights.");
    builder.addAnswer("w_0", intercept,
                      {{.value = slope, .explanation = "That is the slope. The intercept is $w_0$."},
                       {.value = t(0) - slope * x(0),
                        .explanation = "The line does not have to pass through the first point."}});
    builder.addAnswer(
        "w_1", slope,
        {{.value = sumXT / sumXX, .explanation = "That is the slope of a line without an intercept."}});
    builder.setSolution(
        R"(Each row of the design matrix is $(1, x_n)$:)"
        R"($$\mathbf\Phi = \begin{pmatrix} 1 & `x1` \\ 1 & `x2` \\ 1 & `x3` \end{pmatrix},\quad )"
        R"(\mathbf\Phi^{\mathsf T}\mathbf\Phi = \begin{pmatrix} 3 & `sx` \\ `sx` & `sxx` \end{pmatrix},\quad )"
        R"(\mathbf\Phi^{\mathsf T}\mathbf t = \begin{pmatrix} `st` \\ `sxt` \end{pmatrix}$$)"
        R"(The determinant is $3 \cdot `sxx` - `sx`^2 = `det`$. The normal equations give )"
        R"($\mathbf w = (\mathbf\Phi^{\mathsf T}\mathbf\Phi)^{-1}\mathbf\Phi^{\mathsf T}\mathbf t$:)"
        R"($$w_0 = \frac{`sxx` \cdot `st` - `sx` \cdot `(sxt)`}{`det`} = `w0`$$)"
        R"($$w_1 = \frac{3 \cdot `(sxt)` - `sx` \cdot `st`}{`det`} = `w1`$$)");
    builder.setScene(x, t, {.order = 1}, x(2) + 1, {"ml"});
}

void buildNoiseVarianceProblem(ProblemBuilder& builder) {
    // These residuals are orthogonal to both columns of Φ at x = 0, 1, 2, 3.
    const double curvature = builder.drawInteger("curvature", -2, 2);
    const double oscillation = builder.drawInteger("oscillation", -1, 1);
    const Eigen::ArrayXd residuals =
        curvature * Eigen::Array4d(1, -1, -1, 1) + oscillation * Eigen::Array4d(-1, 3, -3, 1);
    const double intercept = builder.drawInteger("w0", 1, 5);
    const double slope = builder.drawInteger("w1", 2, 3);
    builder.defineEach("t",
                       builder.defineEach("y", intercept + slope * Eigen::Array4d(0, 1, 2, 3)) + residuals);
    const double rss = builder.define("rss", builder.defineEach("r", residuals).square().sum());
    const double ml = builder.define("ml", rss / 4);
    const double unbiasedVariance = builder.define("unbiased", rss / 2);
    builder.setStatement(
        "The least-squares line of the four points $(0, `t1`)$, $(1, `t2`)$, $(2, `t3`)$ and "
        "$(3, `t4`)$ is $y(x) = `w0` + `w1`x$.\n"
        R"(Compute the maximum likelihood estimate $1/\beta_{\mathrm{ML}}$ of the noise variance, )"
        R"(and the unbiased estimate $\hat\sigma^2$, whose divisor is $N$ minus the number of weights.)");
    builder.addAnswer(
        R"(1/\beta_{\mathrm{ML}})", ml,
        {{.value = rss / 3, .explanation = "Maximum likelihood divides by $N$, not by $N - 1$."},
         {.value = 1 / ml, .explanation = "That is the precision. The variance is its inverse."}});
    builder.addAnswer(R"(\hat\sigma^2)", unbiasedVariance,
                      {{.value = rss / 3, .explanation = "The line has two weights, so divide by $N - 2$."}});
    builder.setSolution(
        R"(The predictions are $`y1`, `y2`, `y3`, `y4`$, so the residual sum of squares is)"
        R"($$\mathrm{RSS} = `(r1)`^2 + `(r2)`^2 + `(r3)`^2 + `(r4)`^2 = `rss`$$)"
        R"($$1/\beta_{\mathrm{ML}} = \frac{`rss`}{4} = `ml`,\quad \hat\sigma^2 = \frac{`rss`}{4 - 2} = `unbiased`$$)");
}

void buildGradientStepProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawAscendingIntegers("x", 2, 0, 3);
    const Eigen::ArrayXd t = builder.drawIntegers("t", 2, 0, 7);
    const double intercept = builder.drawInteger("w0", 0, 2);
    const double slope = builder.drawInteger("w1", 0, 2);
    const double eta = builder.drawChoice("eta", {0.1, 0.2});
    const Eigen::ArrayXd errors = builder.defineEach("e", builder.defineEach("y", intercept + slope * x) - t);
    builder.setStatement(
        R"(The model is $y(x) = w_0 + w_1x$, and the points $(x, t)$ are $(`x1`, `t1`)$ and $(`x2`, `t2`)$. )"
        R"(Gradient descent minimizes $J(\mathbf w) = \frac{1}{2N}\sum_n (y(x_n) - t_n)^2$ with the learning )"
        R"(rate $\eta = `eta`$. It starts at $w_0 = `w0`$ and $w_1 = `w1`$.)"
        "\nCompute the weights after one step.");
    const auto addWeight = [&](const std::string& index, double weight, double gradient) {
        builder.define("g" + index, gradient);
        builder.addAnswer(
            "w_" + index, builder.define("new" + index, weight - eta * gradient),
            {{.value = weight + eta * gradient, .explanation = "Subtract the gradient. Do not add it."},
             {.value = weight - 2 * eta * gradient,
              .explanation = "That is twice the step. The gradient has the factor $1/N$."}});
    };
    addWeight("0", intercept, errors.mean());
    addWeight("1", slope, (errors * x).mean());
    builder.setSolution(
        R"(The predictions are $`y1`$ and $`y2`$, so the differences $y(x_n) - t_n$ are $`e1`$ and $`e2`$. )"
        R"(The gradient is $\frac{1}{N}\sum_n (y(x_n) - t_n)\,\bm\phi(x_n)$, with $\bm\phi(x) = (1, x)^{\mathsf T}$:)"
        R"($$\frac{\partial J}{\partial w_0} = \frac{`e1` + `(e2)`}{2} = `g0`$$)"
        R"($$\frac{\partial J}{\partial w_1} = \frac{`(e1)` \cdot `x1` + `(e2)` \cdot `x2`}{2} = `g1`$$)"
        R"(The step subtracts $\eta$ times the gradient:)"
        R"($$w_0 = `w0` - `eta` \cdot `(g0)` = `new0`$$$$w_1 = `w1` - `eta` \cdot `(g1)` = `new1`$$)");
}

} // namespace

std::vector<ProblemType> listLeastSquaresProblemTypes() {
    return {{.id = "training-error",
             .title = "The training error",
             .lessonIds = {"overfitting"},
             .build = buildTrainingErrorProblem},
            {.id = "validation-error",
             .title = "A validation error",
             .lessonIds = {"cross-validation"},
             .build = buildValidationErrorProblem},
            {.id = "leave-one-out",
             .title = "Leave-one-out cross-validation",
             .lessonIds = {"cross-validation"},
             .build = buildLeaveOneOutProblem},
            {.id = "line",
             .title = "A line fitted to three points",
             .lessonIds = {"normal-equations"},
             .build = buildLineProblem},
            {.id = "noise-variance",
             .title = "The noise variance",
             .lessonIds = {"noise-estimate"},
             .build = buildNoiseVarianceProblem},
            {.id = "gradient-step",
             .title = "One step of gradient descent",
             .lessonIds = {"learning-rate"},
             .build = buildGradientStepProblem}};
}

} // namespace basislab
