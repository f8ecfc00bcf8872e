#include "ui/controls/penalty_control.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/report/library_penalties.h"
#include "ui/controls/buttons.h"

#include <QGridLayout>

#include <cmath>
#include <format>

namespace basislab {
namespace {

std::string describeLibraryPenalties(FitSetup setup, Cache& cache) {
    const std::optional<LibraryPenalties> penalties = computeLibraryPenalties(setup, setup.model.q, cache);
    if (!penalties) {
        return setup.model.standardize ? "λ applies to standardized x and t.\nTurn off Standardize x and t "
                                         "to match\na course, scikit-learn or glmnet."
                                       : "scikit-learn and glmnet have\nno equivalent penalty.";
    }
    const bool penalizesIntercept = setup.model.featureSettings.intercept == Intercept::penalized;
    return std::format("scikit-learn: {}(alpha = {})\nglmnet: lambda = {}{}",
                       setup.model.q == 1 ? "Lasso" : "Ridge", formatRounded(penalties->scikitLearnAlpha),
                       formatRounded(penalties->glmnetLambda),
                       penalizesIntercept ? "\nTo match them, set Intercept to Free." : "");
}

} // namespace

PenaltyControl::PenaltyControl(const Parameter& parameter, Document& document, const Appearance& appearance)
    : NumberControl(parameter, document, appearance), lambdaField_("Penalty λ"),
      librariesLabel_(makeLabel("hint")) {
    lambdaField_.setAlignment(Qt::AlignRight);
    setScaledWidth(lambdaField_, 68);
    connect(&lambdaField_, &ValueField::textCommitted, this, &PenaltyControl::commitLambda);
    librariesLabel_->setMinimumWidth(1);
    librariesLabel_->setToolTip("The same penalty in these libraries, if they are given the same features.");

    auto* detailsLayout = new QGridLayout(&details_);
    detailsLayout->setContentsMargins({});
    detailsLayout->setSpacing(0);
    detailsLayout->setColumnStretch(0, 1);
    detailsLayout->addWidget(makeLabel("caption", "Penalty λ"), 0, 0);
    detailsLayout->addWidget(&lambdaField_, 0, 1);
    detailsLayout->addWidget(librariesLabel_, 1, 0, 1, 2);
    auto* grid = static_cast<QGridLayout*>(layout());
    grid->addWidget(&details_, grid->rowCount(), 0, 1, grid->columnCount());
    details_.hide();
}

void PenaltyControl::syncFromDocument() {
    NumberControl::syncFromDocument();
    const bool hasTable = scene().data.hasTableRows();
    if (details_.isHidden() == hasTable) {
        details_.setVisible(hasTable);
    }
    if (!hasTable) {
        return;
    }
    lambdaField_.showValue(formatRounded(std::exp(getValue())));
    librariesLabel_->setText(
        QString::fromStdString(describeLibraryPenalties(document().getResolvedScene(), document().cache())));
}

void PenaltyControl::commitLambda(const std::string& text) {
    commitTypedValue([&] {
        const double lambda = parseNumber(text).value_or(0);
        if (lambda <= 0) {
            throw InputError(std::format(
                "λ must be a positive number, not “{}”. For no penalty, choose the fit Least squares.",
                text));
        }
        return std::log(lambda);
    });
    syncFromDocument();
}

} // namespace basislab
