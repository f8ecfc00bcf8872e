#include "core/practice/problem_builder.h"

#include <cmath>

namespace basislab {
namespace {

void buildBayesRuleProblem(ProblemBuilder& builder) {
    const double prior = builder.drawChoice("prior", {0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.4});
    const double sensitivity = builder.drawChoice("sensitivity", {0.6, 0.7, 0.8, 0.9});
    const double falseRate = builder.drawChoice("falseRate", {0.05, 0.1, 0.2, 0.3});
    const double healthyProbability = builder.define("healthy", 1 - prior);
    const double jointProbability = builder.define("joint", sensitivity * prior);
    const double positiveProbability =
        builder.define("positive", jointProbability + falseRate * healthyProbability);
    const double posterior = builder.define("posterior", jointProbability / positiveProbability);
    builder.setStatement(
        R"(A person is ill with probability $p(\text{ill}) = `prior`$. A test is positive with )"
        R"(probability $p(+ \mid \text{ill}) = `sensitivity`$ for an ill person, and )"
        R"($p(+ \mid \text{well}) = `falseRate`$ for a person who is well.)"
        "\nCompute the probability of a positive test, and the probability that a person with "
        "a positive test is ill.");
    builder.addAnswer("p(+)", positiveProbability,
                      {{.value = jointProbability + falseRate,
                        .explanation = R"(Multiply $p(+ \mid \text{well})$ by $p(\text{well})$.)"}});
    builder.addAnswer(
        R"(p(\text{ill} \mid +))", posterior,
        {{.value = sensitivity, .explanation = R"(That is the likelihood $p(+ \mid \text{ill})$.)"},
         {.value = jointProbability, .explanation = "That is the joint probability. Divide it by $p(+)$."}});
    builder.setSolution("The sum and product rules give the probability of a positive test:"
                        R"($$p(+) = `sensitivity` \cdot `prior` + `falseRate` \cdot `healthy` = `positive`$$)"
                        "Bayes’ theorem gives the posterior probability:"
                        R"($$p(\text{ill} \mid +) = \frac{p(+ \mid \text{ill})\,p(\text{ill})}{p(+)} )"
                        R"(= \frac{`joint`}{`positive`} = `=posterior`$$)");
}

void buildGaussianProblem(ProblemBuilder& builder) {
    const Eigen::ArrayXd x = builder.drawIntegers("x", 4, 0, 9);
    const double mean = builder.define("mean", x.mean());
    builder.require(mean == std::round(mean));
    const double squareSum = builder.define("squareSum", builder.defineEach("d", x - mean).square().sum());
    const double variance = builder.define("variance", squareSum / 4);
    builder.setStatement("The values $`x1`, `x2`, `x3`, `x4`$ are independent samples of one Gaussian.\n"
                         "Compute the maximum likelihood estimates of its mean and its variance. The maximum "
                         "likelihood variance has the divisor $N$.");
    builder.addAnswer(R"(\mu_{\mathrm{ML}})", mean);
    builder.addAnswer(
        R"(\sigma^2_{\mathrm{ML}})", variance,
        {{.value = squareSum / 3, .explanation = "That is the unbiased estimate, with $N - 1$."},
         {.value = std::sqrt(variance), .explanation = "That is the standard deviation."}});
    builder.setSolution(R"(The estimate of the mean is the sample mean:)"
                        R"($$\mu_{\mathrm{ML}} = \frac{`x1` + `x2` + `x3` + `x4`}{4} = `mean`$$)"
                        R"(The estimate of the variance is the mean squared deviation from it:)"
                        R"($$\sigma^2_{\mathrm{ML}} = \frac{`(d1)`^2 + `(d2)`^2 + `(d3)`^2 + `(d4)`^2}{4} )"
                        R"(= \frac{`squareSum`}{4} = `variance`$$)");
}

void buildCoinProblem(ProblemBuilder& builder) {
    const double heads = builder.drawInteger("heads", 1, 8);
    const double tails = builder.drawInteger("tails", 0, 6);
    const double a = builder.drawInteger("a", 2, 5);
    const double b = builder.drawInteger("b", 2, 5);
    const double ml = builder.define("ml", heads / builder.define("flips", heads + tails));
    const double posteriorA = builder.define("aN", a + heads);
    const double posteriorTotal = builder.define("total", posteriorA + builder.define("bN", b + tails));
    const double map = builder.define("map", (posteriorA - 1) / (posteriorTotal - 2));
    const double mean = builder.define("mean", posteriorA / posteriorTotal);
    builder.require(heads + tails > 2);
    builder.setStatement(
        R"(A coin shows heads with probability $\mu$. The data $X$ are `flips` flips, in which the number of heads is `heads`. )"
        R"(The prior is $\mathrm{Beta}(\mu \mid a, b) \propto \mu^{a-1}(1-\mu)^{b-1}$, with $a = `a`$ and $b = `b`$.)"
        "\n"
        R"(Compute the ML and MAP estimates of $\mu$, and the predictive probability that the next flip is heads.)");
    builder.addAnswer(R"(\mu_{\mathrm{ML}})", ml);
    builder.addAnswer(R"(\mu_{\mathrm{MAP}})", map,
                      {{.value = mean, .explanation = "That is the mean of the posterior. MAP is its mode."},
                       {.value = ml, .explanation = "That is the ML estimate, which ignores the prior."}});
    builder.addAnswer(R"(p(\text{heads} \mid X))", mean,
                      {{.value = map, .explanation = "That is the mode of the posterior. Use its mean."}});
    builder.setSolution(
        R"(The ML estimate is the fraction of heads:$$\mu_{\mathrm{ML}} = `heads`/`flips` = `=ml`$$)"
        R"(The posterior is a Beta distribution with $a_N = `a` + `heads` = `aN`$ and $b_N = `b` + `tails` = `bN`$. )"
        R"(The MAP estimate is its mode:$$\mu_{\mathrm{MAP}} = \frac{a_N - 1}{a_N + b_N - 2} )"
        R"(= \frac{`aN` - 1}{`total` - 2} = `=map`$$)"
        R"(The predictive probability is its mean:$$p(\text{heads} \mid X) = \frac{a_N}{a_N + b_N} = `=mean`$$)");
}

void buildMonomialProblem(ProblemBuilder& builder) {
    const double inputCount = builder.drawInteger("D", 2, 8);
    const double order = builder.drawInteger("M", 2, 4);
    double numerator = 1;
    double denominator = 1;
    for (int k = 1; k <= static_cast<int>(order); ++k) {
        numerator *= inputCount + k;
        denominator *= k;
    }
    const double count = builder.define("count", numerator / denominator);
    builder.define("sum", inputCount + order);
    builder.define("numerator", numerator);
    builder.define("denominator", denominator);
    // Below 100, the relative tolerance accepts no other integer.
    builder.require(count < 100);
    builder.setStatement(
        "A polynomial in $D = `D`$ inputs has every monomial of total degree up to $M = `M`$, "
        "including the constant. The products $x_1x_2$ and $x_2x_1$ are the same monomial.\n"
        "Compute the number of its weights.");
    builder.addAnswer(
        R"(\text{weights})", count,
        {{.value = count - 1, .explanation = "The constant has a weight too."},
         {.value = inputCount * order + 1, .explanation = "That omits the products of different inputs."}});
    builder.setSolution(
        R"(A monomial is a product of $M$ factors, each of which is one of the $D$ inputs or the )"
        R"(number 1. The factors can repeat and their sequence does not matter, so the number is)"
        R"($$\binom{D + M}{M} = \frac{`sum`!}{`D`!\,`M`!} = \frac{`numerator`}{`denominator`} = `count`$$)");
}

} // namespace

std::vector<ProblemType> listProbabilityProblemTypes() {
    return {{.id = "bayes-rule",
             .title = "Bayes’ theorem",
             .lessonIds = {"probability"},
             .build = buildBayesRuleProblem},
            {.id = "gaussian-estimates",
             .title = "The mean and variance of a Gaussian",
             .lessonIds = {"gaussian"},
             .build = buildGaussianProblem},
            {.id = "coin-estimates",
             .title = "ML and MAP for a coin",
             .lessonIds = {"coin"},
             .build = buildCoinProblem},
            {.id = "monomial-count",
             .title = "The number of monomials",
             .lessonIds = {"dimensions", "several-inputs"},
             .build = buildMonomialProblem}};
}

} // namespace basislab
