#include "core/base/find.h"
#include "core/practice/problem.h"
#include "core/report/answers.h"
#include "core/solvers/leave_one_out.h"
#include "tests/support/fits.h"
#include "tests/support/testing.h"

#include <QRegularExpression>

#include <set>

using namespace basislab;
using basislab::testing::fitWithMethod;
using basislab::testing::makeScene;

// Each expected answer is computed from the numbers in the problem's statement, by a solver or by another
// method than the generator's.
class ProblemTest : public QObject {
    Q_OBJECT

    static constexpr std::uint32_t seedCount = 40;
    using Solver = std::function<Values(const Values& inputs)>;

    static const ProblemType& findType(std::string_view id) {
        return *findFirst(getProblemTypes(), [id](const ProblemType& type) { return type.id == id; });
    }

    /// Returns the numbers in `statement`, without subscripts, exponents and the digits of \frac12.
    static Values extractNumbers(const std::string& statement) {
        static const QRegularExpression markupPattern(
            R"([_^]\d|\\frac12|\\frac\\lambda2|\\frac\{1\}\{2N\}|[ab]-1|1-|1/)");
        static const QRegularExpression number(R"(-?\d+(\.\d+)?)");
        Values numbers;
        for (const auto& match :
             number.globalMatch(QString::fromStdString(statement).remove(markupPattern))) {
            numbers.push_back(match.captured().toDouble());
        }
        return numbers;
    }

    static void verifyAnswers(std::string_view id, const Solver& computeAnswers, double tolerance = 1e-9) {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            const Problem problem = findType(id).generate(seed);
            const Values expected = computeAnswers(extractNumbers(problem.statement));
            QCOMPARE(problem.answers.size(), expected.size());
            for (std::size_t i = 0; i < expected.size(); ++i) {
                VERIFY_NEAR(problem.answers[i].value, expected[i], tolerance);
            }
        }
    }

    /// Returns a scene with `pointCount` points, whose coordinates start at index `firstIndex` of `inputs`.
    static Scene makePointScene(const QString& settings, const Values& inputs, int firstIndex,
                                int pointCount) {
        Scene scene = makeScene("points=0 " + settings);
        for (int n = 0; n < pointCount; ++n) {
            scene.data.addFixedPoint(inputs.at(firstIndex + 2 * n), inputs.at(firstIndex + 2 * n + 1));
        }
        return scene;
    }

    Values fitWeights(std::string_view method, const Scene& scene) {
        return toValues(fitWithMethod(method, scene, cache_)->weights.value().getValues().col(0));
    }

    /// Returns the mean and the variance of a density on `range`, and the position of its maximum.
    static Values integrateDensity(const std::function<double(double)>& density, Interval range) {
        const Values grid = makeLinearGrid(range, 4001);
        const Eigen::ArrayXd x = asVector(grid);
        const Eigen::ArrayXd p = x.unaryExpr(density);
        Eigen::Index modeIndex = 0;
        p.maxCoeff(&modeIndex);
        const double mean = (x * p).sum() / p.sum();
        return {mean, ((x - mean).square() * p).sum() / p.sum(), x(modeIndex)};
    }

    Cache cache_;

private slots:
    void bayesRuleMatchesPopulationCounts() {
        verifyAnswers("bayes-rule", [](const Values& inputs) -> Values {
            const double diseasedCount = std::round(10'000 * inputs[0]);
            const double truePositiveCount = std::round(diseasedCount * inputs[1]);
            const double positiveCount = truePositiveCount + std::round((10'000 - diseasedCount) * inputs[2]);
            return {positiveCount / 10'000, truePositiveCount / positiveCount};
        });
    }

    void gaussianEstimatesMatchConstantFit() {
        verifyAnswers("gaussian-estimates", [this](const Values& inputs) -> Values {
            const Scene scene =
                makePointScene("order=0", {0, inputs[0], 0, inputs[1], 0, inputs[2], 0, inputs[3]}, 0, 4);
            return {fitWeights("ml", scene).front(), fitWithMethod("ml", scene, cache_)->noiseVariance};
        });
    }

    void coinEstimatesMatchQuadrature() {
        const auto computeAnswers = [](const Values& inputs) -> Values {
            const auto computeLikelihood = [&](double mu) {
                return std::pow(mu, inputs[1]) * std::pow(1 - mu, inputs[0] - inputs[1]);
            };
            const Values posterior = integrateDensity(
                [&](double mu) {
                    return computeLikelihood(mu) * std::pow(mu, inputs[2] - 1) *
                           std::pow(1 - mu, inputs[3] - 1);
                },
                {});
            return {integrateDensity(computeLikelihood, {})[2], posterior[2], posterior[0]};
        };
        verifyAnswers("coin-estimates", computeAnswers, 3e-4);
    }

    void monomialCountMatchesFeatureMap() {
        verifyAnswers("monomial-count", [](const Values& inputs) -> Values {
            Scene scene = makeScene(QString("interactions=on order=%1").arg(inputs[1]));
            scene.data.minInputCount = static_cast<int>(inputs[0]);
            return {static_cast<double>(scene.getWeightCount())};
        });
    }

    void trainingErrorMatchesResiduals() {
        verifyAnswers("training-error", [](const Values& inputs) -> Values {
            double rss = 0;
            for (std::size_t i = 2; i < 10; i += 2) {
                rss += std::pow(inputs[0] + inputs[1] * inputs[i] - inputs[i + 1], 2);
            }
            return {rss, std::sqrt(rss) / 2};
        });
    }

    void validationErrorMatchesSolver() {
        verifyAnswers("validation-error", [this](const Values& inputs) -> Values {
            const Ref<FitResult> fit = fitWithMethod("ml", makePointScene("order=1", inputs, 0, 2), cache_);
            const Samples validation{.x = {inputs[4], inputs[6]}, .t = {inputs[5], inputs[7]}};
            const double rms =
                testing::computeRmsErrors(fit->evaluate(validation.getInputs()), validation)(0);
            return {fit->noiseVariance, rms * rms};
        });
    }

    void leaveOneOutErrorMatchesSolver() {
        verifyAnswers("leave-one-out", [this](const Values& inputs) -> Values {
            const Scene scene = makePointScene("order=0", {0, inputs[0], 0.5, inputs[1], 1, inputs[2]}, 0, 3);
            const Ref<TrainingContext> context = getTrainingContext(scene, cache_);
            return {std::pow(computeLeaveOneOutRms(*context->getProblem(), *context->getPoints()), 2)};
        });
    }

    void lineMatchesSolver() {
        verifyAnswers("line", [this](const Values& inputs) {
            return fitWeights("ml", makePointScene("order=1", inputs, 0, 3));
        });
    }

    void noiseVarianceMatchesSolver() {
        verifyAnswers("noise-variance", [this](const Values& inputs) -> Values {
            const Scene scene = makePointScene("order=1", inputs, 0, 4);
            const Values weights = fitWeights("ml", scene);
            const bool isStatedLineOptimal =
                std::hypot(weights[0] - inputs[8], weights[1] - inputs[9]) < 1e-9;
            const double variance =
                isStatedLineOptimal ? fitWithMethod("ml", scene, cache_)->noiseVariance : NAN;
            return {variance, 2 * variance};
        });
    }

    void gradientStepMatchesSolver() {
        verifyAnswers("gradient-step", [this](const Values& inputs) {
            Scene scene = makePointScene("order=1", inputs, 0, 2);
            scene.model.stepCount = 1;
            scene.model.learningRate = inputs[4];
            scene.model.initialWeights = Values{inputs[5], inputs[6]};
            return fitWeights("descent", scene);
        });
    }

    void ridgeWeightMatchesSolver() {
        verifyAnswers("ridge-weight", [this](const Values& inputs) {
            return fitWeights("map",
                              makePointScene(QString("order=1 intercept=none beta=1 alpha=%1").arg(inputs[4]),
                                             inputs, 0, 2));
        });
    }

    void lassoWeightMatchesSolver() {
        const auto computeAnswers = [this](const Values& inputs) {
            const QString settings = QString("order=1 intercept=none q=1 beta=1 alpha=%1").arg(inputs[4]);
            return fitWeights("penalized", makePointScene(settings, inputs, 0, 2));
        };
        verifyAnswers("lasso-weight", computeAnswers, 1e-6);
    }

    void biasAndVarianceMatchMoments() {
        verifyAnswers("bias-variance", [](const Values& inputs) -> Values {
            const Eigen::ArrayXd errors = asVector(inputs).head(4).array() - inputs[4];
            const double squaredBias = errors.mean() * errors.mean();
            return {squaredBias, errors.square().mean() - squaredBias, errors.square().mean() + inputs[5]};
        });
    }

    void posteriorMatchesQuadrature() {
        verifyAnswers("posterior", [](const Values& inputs) -> Values {
            const Values moments = integrateDensity(
                [&](double w) {
                    return std::exp(-inputs[2] * w * w / 2 -
                                    inputs[0] * std::pow(inputs[4] - w * inputs[3], 2) / 2);
                },
                {.low = -12, .high = 12});
            return {moments[1], moments[0]};
        });
    }

    void predictiveVarianceMatchesStatedCovariance() {
        verifyAnswers("predictive-variance", [](const Values& inputs) -> Values {
            const Eigen::Matrix2d covariance = Eigen::Map<const Eigen::Matrix2d>(&inputs[4]) / inputs[3];
            const Eigen::Vector2d phi(1, inputs[8]);
            return {1 / inputs[1] + phi.dot(covariance * phi)};
        });
    }

    // The conditional density of the new target is a slice of the joint Gaussian of both targets.
    void processPredictionMatchesQuadrature() {
        verifyAnswers("process-prediction", [](const Values& inputs) -> Values {
            const double variance = inputs[3] + inputs[1];
            const double determinant = variance * variance - inputs[4] * inputs[4];
            const Values moments = integrateDensity(
                [&](double t) {
                    return std::exp(-(variance * t * t - 2 * inputs[4] * t * inputs[2]) / (2 * determinant));
                },
                {.low = -30, .high = 30});
            return {moments[0], moments[1]};
        });
    }

    void scenesReproduceAnswers() {
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            for (const auto& [id, method] :
                 {std::pair("line", "ml"), {"ridge-weight", "map"}, {"posterior", "map"}}) {
                const Problem problem = findType(id).generate(seed);
                VERIFY_NEAR(fitWeights(method, problem.scene.value()).back(), problem.answers.back().value,
                            1e-9);
            }
            const Problem problem = findType("predictive-variance").generate(seed);
            const Scene& scene = problem.scene.value();
            const Samples row{.x = {scene.display.predictionX.value()}};
            const PredictiveBand band =
                fitWithMethod("map", scene, cache_)->predictBand(row.getInputs(), plotTolerance);
            VERIFY_NEAR(std::pow(band.predictiveStdDev(0), 2), problem.answers.front().value, 1e-9);
        }
    }

    void toleranceAcceptsRoundingAndRejectsMistakes() {
        for (const ProblemType& type : getProblemTypes()) {
            std::set<std::string> statements;
            for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
                const Problem problem = type.generate(seed);
                statements.insert(problem.statement);
                for (const ProblemAnswer& answer : problem.answers) {
                    QVERIFY(answer.isCorrect(std::round(100 * answer.value) / 100));
                    QVERIFY(!answer.isCorrect(answer.value + 1));
                    for (const TypicalMistake& mistake : answer.mistakes) {
                        QVERIFY2(!answer.isCorrect(mistake.value), problem.statement.c_str());
                    }
                }
            }
            QVERIFY2(statements.size() >= 10, type.id.c_str());
            QCOMPARE(type.generate(7).statement, type.generate(7).statement);
        }
    }

    void parsesResponses() {
        QCOMPARE(parseTypedAnswer("-3 / 4"), -0.75);
        QCOMPARE(parseTypedAnswer("1,5/3"), 0.5);
        QCOMPARE(parseTypedAnswer("25%"), 0.25);
        for (const char* text : {"", "1/0", "0/0", "1/", "1/2/3", "x", "1,000"}) {
            QVERIFY2(!parseTypedAnswer(text), text);
        }
    }

    void formatsDecimalsAndFractions() {
        QCOMPARE(formatProblemNumber(0.1 + 0.2), "0.3");
        QCOMPARE(formatProblemNumber(-1e-17), "0");
        QCOMPARE(formatProblemResult(-7.0 / 6), R"(-\frac{7}{6} \approx -1.167)");
    }
};

BASISLAB_TEST(ProblemTest)
#include "problem_test.moc"
