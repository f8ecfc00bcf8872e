#pragma once

#include "core/io/text/markdown.h"

#include <utility>

namespace basislab {

/// The code point that represents the first extracted span. It starts the private use plane 16.
constexpr char32_t firstPlaceholder = 0x100000;

/// Markdown in which a placeholder character replaces each formula. md4c's own math spans are not used,
/// because they have neither LaTeX's delimiters nor the rule for prices.
struct MaskedSource {
    QString markdown;
    std::vector<TextSpan> extractedSpans;

    void appendPlaceholder(TextSpan span) {
        markdown += QChar::fromUcs4(firstPlaceholder + static_cast<char32_t>(extractedSpans.size()));
        extractedSpans.push_back(std::move(span));
    }
};

/// Masks the formulas outside code, up to `maxRichTextLength`, and any character that resembles a
/// placeholder.
MaskedSource maskFormulas(const QString& source);

} // namespace basislab
