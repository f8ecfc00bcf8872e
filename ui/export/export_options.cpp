#include "ui/export/export_options.h"

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/io/text/markdown_escapes.h"
#include "ui/style/theme.h"
#include "ui/tex/rich_text.h"

#include <algorithm>
#include <climits>
#include <format>

namespace basislab {
namespace {

/// Throws InputError if `text` contains invalid TeX. The error message identifies the label by `labelName`.
void validateLabelTex(const std::string& labelName, const std::string& text) {
    const QString label = sanitizeLine(text);
    if (const QString error = containsTex(label) ? findTexSyntaxError(basicTextToMarkdown(label)) : QString();
        !error.isEmpty()) {
        const bool isTruncated = label != sanitizeLine(text, INT_MAX);
        throw InputError(std::format("The {} cannot be typeset: {}.", labelName,
                                     isTruncated ? "it is longer than 300 characters" : error.toStdString()));
    }
}

} // namespace

Interval parseLimits(const std::string& text) {
    const std::vector<std::string> bounds = splitText(text, ',');
    const auto parseBound = [&](std::size_t i) {
        return bounds.size() == 2
                   ? parseNumber(QString::fromStdString(bounds[i]).trimmed().toStdString()).value_or(NAN)
                   : NAN;
    };
    const Interval limits{parseBound(0), parseBound(1)};
    const double magnitude = std::max({std::abs(limits.low), std::abs(limits.high), 1e-100});
    if (magnitude <= 1e100 && limits.length() > 1e-12 * magnitude) {
        return limits;
    }
    throw InputError(std::format("Limits must be two numbers LOW,HIGH with LOW below HIGH, not “{}”.", text));
}

void ExportOptions::validate() const {
    if (size.width() < 100 || size.height() < 100) {
        throw InputError(
            std::format("The size must be at least 100x100, not {}x{}.", size.width(), size.height()));
    }
    if (scale < 0.25 || scale > 16) {
        throw InputError(std::format("The scale must be from 0.25 to 16, not {}.", scale));
    }
    if (annotations.fontPointSize != 0 && !fontPointSizeLimits.contains(annotations.fontPointSize)) {
        throw InputError(
            std::format("The text size must be from 4 to 72 points, not {}.", annotations.fontPointSize));
    }
    if (annotations.fontPointSize * 10 > std::min(size.width(), size.height())) {
        throw InputError(
            std::format("A text size of {0} points needs a size of at least {1}x{1}, not {2}x{3}.",
                        annotations.fontPointSize, std::ceil(annotations.fontPointSize * 10), size.width(),
                        size.height()));
    }
    validateLabelTex("title", annotations.title);
    validateLabelTex("x label", annotations.x.label.value_or(""));
    validateLabelTex("y label", annotations.y.label.value_or(""));
    const QSizeF pixelSize = QSizeF(size) * std::max(scale, 1.0);
    if (std::max(pixelSize.width(), pixelSize.height()) > 16'384 ||
        pixelSize.width() * pixelSize.height() > 1e8) {
        throw InputError(std::format(
            "The image has {:.0f}x{:.0f} pixels, but may have at most 16,384 a side and 100 million in all.",
            pixelSize.width(), pixelSize.height()));
    }
}

} // namespace basislab
