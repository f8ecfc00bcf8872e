#pragma once

#include "core/practice/problem.h"

namespace basislab {

/// Collects the variables, texts and answers of one problem. In a text, `name` between backticks is replaced
/// with the value of that variable. `(name)` puts a negative value in parentheses, and `=name` adds the
/// decimal approximation of a fraction.
///
/// The order in which arguments are evaluated differs between compilers, so draw once per statement.
class ProblemBuilder {
public:
    explicit ProblemBuilder(const Random& random) : random_(random) {}

    /// Defines the variable `name`, and returns `value`. So do the functions that draw a value.
    double define(const std::string& name, double value);
    /// Defines a variable for each of `values`, named `prefix` and a one-based index.
    Eigen::ArrayXd defineEach(const std::string& prefix, const Eigen::ArrayXd& values);
    /// Draws from `low` to `high` inclusive.
    double drawInteger(const std::string& name, int low, int high);
    double drawChoice(const std::string& name, const Values& choices);
    Eigen::ArrayXd drawIntegers(const std::string& prefix, int valueCount, int low, int high);
    /// Draws distinct integers, and returns them in ascending order.
    Eigen::ArrayXd drawAscendingIntegers(const std::string& prefix, int valueCount, int low, int high);

    /// Marks the problem as invalid unless `condition` holds, so that it is drawn again.
    void require(bool condition) { isValid_ = isValid_ && condition; }
    bool isValid() const { return isValid_; }

    void setStatement(std::string_view text) { problem_.statement = substituteVariables(text); }
    void setSolution(std::string_view text) { problem_.solution = substituteVariables(text); }
    void addAnswer(std::string symbol, double value, std::vector<TypicalMistake> mistakes = {});
    /// Sets the scene to the calculation of the points (`x`, `t`). Only the fits in `methodKeys` are shown.
    void setScene(const Eigen::ArrayXd& x, const Eigen::ArrayXd& t, const Model& model, double predictionX,
                  const KeyList& methodKeys);

    const Problem& problem() const { return problem_; }

private:
    int drawIndex(int itemCount) { return static_cast<int>(random_.drawUniform() * itemCount); }
    std::string substituteVariables(std::string_view text) const;

    Random random_;
    Problem problem_;
    bool isValid_ = true;
};

std::vector<ProblemType> listProbabilityProblemTypes();
std::vector<ProblemType> listLeastSquaresProblemTypes();
std::vector<ProblemType> listComplexityProblemTypes();
std::vector<ProblemType> listBayesianProblemTypes();

} // namespace basislab
