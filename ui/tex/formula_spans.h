#pragma once

#include "core/io/text/markdown.h"
#include "ui/tex/box.h"
#include "ui/tex/formula.h"

namespace basislab::tex {

/// A span with its typeset formula. If typesetting fails, it is a text span with an error.
struct TypesetSpan : TextSpan {
    NodeList formula;
    std::vector<Box> segments; ///< The parts of an inline formula, or the whole of a display formula.
};

TypesetSpan typesetSpan(const TextSpan& span);

} // namespace basislab::tex
