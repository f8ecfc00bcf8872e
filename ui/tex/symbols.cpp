#include "ui/tex/symbols.h"

#include "core/base/find.h"

#include <span>

namespace basislab::tex {
namespace {

using enum AtomClass;

// The first entry for a code point gives its spoken name, and its atom class when it is typed literally.
// clang-format off
const std::initializer_list<NamedSymbol> namedSymbols{
    // Greek letters
    {"alpha", U'α'}, {"beta", U'β'}, {"gamma", U'γ'}, {"delta", U'δ'}, {"epsilon", U'ϵ'},
    {"varepsilon", U'ε', ordinary, "epsilon"}, {"zeta", U'ζ'}, {"eta", U'η'}, {"theta", U'θ'},
    {"vartheta", U'ϑ', ordinary, "theta"}, {"iota", U'ι'}, {"kappa", U'κ'},
    {"varkappa", U'ϰ', ordinary, "kappa"}, {"lambda", U'λ'}, {"mu", U'μ'}, {"nu", U'ν'}, {"xi", U'ξ'},
    {"omicron", U'ο'}, {"pi", U'π'}, {"varpi", U'ϖ', ordinary, "pi"}, {"rho", U'ρ'},
    {"varrho", U'ϱ', ordinary, "rho"}, {"sigma", U'σ'}, {"varsigma", U'ς', ordinary, "sigma"}, {"tau", U'τ'},
    {"upsilon", U'υ'}, {"phi", U'ϕ'}, {"varphi", U'φ', ordinary, "phi"}, {"chi", U'χ'}, {"psi", U'ψ'},
    {"omega", U'ω'}, {"Gamma", U'Γ', ordinary, "capital gamma"}, {"Delta", U'Δ', ordinary, "capital delta"},
    {"Theta", U'Θ', ordinary, "capital theta"}, {"Lambda", U'Λ', ordinary, "capital lambda"},
    {"Xi", U'Ξ', ordinary, "capital xi"}, {"Pi", U'Π', ordinary, "capital pi"},
    {"Sigma", U'Σ', ordinary, "capital sigma"}, {"Upsilon", U'Υ', ordinary, "capital upsilon"},
    {"Phi", U'Φ', ordinary, "capital phi"}, {"Psi", U'Ψ', ordinary, "capital psi"},
    {"Omega", U'Ω', ordinary, "capital omega"},
    // Other ordinary symbols
    {"infty", U'∞', ordinary, "infinity"}, {"partial", U'∂'}, {"nabla", U'∇', ordinary, "gradient"},
    {"ell", U'ℓ'}, {"hbar", U'ℏ', ordinary, "h bar"}, {"imath", U'𝚤', ordinary, "i"},
    {"jmath", U'𝚥', ordinary, "j"}, {"Re", U'ℜ', ordinary, "real part"},
    {"Im", U'ℑ', ordinary, "imaginary part"}, {"aleph", U'ℵ'}, {"wp", U'℘'},
    {"emptyset", U'∅', ordinary, "the empty set"}, {"varnothing", U'∅'},
    {"forall", U'∀', ordinary, "for all"}, {"exists", U'∃', ordinary, "there is"},
    {"nexists", U'∄', ordinary, "there is no"}, {"neg", U'¬', ordinary, "not"}, {"lnot", U'¬'},
    {"top", U'⊤', ordinary, "transpose"}, {"intercal", U'⊺', ordinary, "transpose"}, {"prime", U'′'},
    {"angle", U'∠'}, {"triangle", U'△'}, {"square", U'□'}, {"Box", U'□'},
    {"blacksquare", U'■', ordinary, "square"}, {"checkmark", U'✓'}, {"degree", U'°', ordinary, "degrees"},
    {"surd", U'√', ordinary, "root"}, {"vdots", U'⋮', ordinary, "and so on"}, {"backslash", U'\\'},
    {"vert", U'|', ordinary, "bar"}, {"Vert", U'‖', ordinary, "double bar"}, {"|", U'‖'},
    {"slash", U'/', ordinary, "over"}, {"%", U'%', ordinary, "percent"}, {"$", U'$', ordinary, "dollar"},
    {"#", U'#', ordinary, "number"}, {"&", U'&', ordinary, "and"}, {"_", U'_', ordinary, "underscore"},
    // Dots
    {"ldots", U'…', inner, "and so on"}, {"dotsc", U'…', inner}, {"cdots", U'⋯', inner, "and so on"},
    {"dotsb", U'⋯', inner}, {"ddots", U'⋱', inner, "and so on"},
    {"hdots", U'…', inner}, {"dotso", U'…', inner}, {"dotsm", U'⋯', inner}, {"dotsi", U'⋯', inner},
    // Large operators
    {"sum", U'∑', operation, "the sum"}, {"prod", U'∏', operation, "the product"},
    {"coprod", U'∐', operation, "the coproduct"}, {"int", U'∫', operation, "the integral"},
    {"iint", U'∬', operation, "the double integral"}, {"iiint", U'∭', operation, "the triple integral"},
    {"oint", U'∮', operation, "the contour integral"}, {"bigcup", U'⋃', operation, "the union"},
    {"bigcap", U'⋂', operation, "the intersection"}, {"bigvee", U'⋁', operation, "the disjunction"},
    {"bigwedge", U'⋀', operation, "the conjunction"}, {"bigoplus", U'⨁', operation, "the direct sum"},
    {"bigotimes", U'⨂', operation, "the tensor product"},
    // Binary operators
    {"", U'+', binary, "plus"}, {"", U'−', binary, "minus"}, {"pm", U'±', binary, "plus or minus"},
    {"mp", U'∓', binary, "minus or plus"}, {"times", U'×', binary}, {"cdot", U'⋅', binary, "times"},
    {"div", U'÷', binary, "divided by"}, {"ast", U'∗', binary, "star"}, {"star", U'⋆', binary},
    {"circ", U'∘', binary, "ring"}, {"bullet", U'∙', binary}, {"oplus", U'⊕', binary, "circled plus"},
    {"ominus", U'⊖', binary, "circled minus"}, {"otimes", U'⊗', binary, "circled times"},
    {"odot", U'⊙', binary, "circled dot"}, {"oslash", U'⊘', binary, "circled slash"},
    {"cup", U'∪', binary, "union"}, {"cap", U'∩', binary, "intersection"},
    {"setminus", U'∖', binary, "without"}, {"wedge", U'∧', binary, "and"}, {"land", U'∧', binary},
    {"vee", U'∨', binary, "or"}, {"lor", U'∨', binary}, {"dagger", U'†', binary},
    {"ddagger", U'‡', binary, "double dagger"}, {"diamond", U'⋄', binary},
    // Relations
    {"", U'=', relation, "equals"}, {"lt", U'<', relation, "is less than"},
    {"gt", U'>', relation, "is greater than"}, {"", U':', relation, "colon"},
    {"leq", U'≤', relation, "is at most"}, {"le", U'≤', relation}, {"leqslant", U'⩽', relation, "is at most"},
    {"geq", U'≥', relation, "is at least"}, {"ge", U'≥', relation},
    {"geqslant", U'⩾', relation, "is at least"}, {"neq", U'≠', relation, "is not equal to"},
    {"ne", U'≠', relation}, {"approx", U'≈', relation, "is about"}, {"simeq", U'≃', relation, "is about"},
    {"sim", U'∼', relation, "is distributed as"}, {"cong", U'≅', relation, "is congruent to"},
    {"equiv", U'≡', relation, "is identical to"}, {"propto", U'∝', relation, "is proportional to"},
    {"asymp", U'≍', relation, "is of the order of"}, {"triangleq", U'≜', relation, "is defined as"},
    {"coloneqq", U'≔', relation, "is defined as"}, {"doteq", U'≐', relation, "is defined as"},
    {"ll", U'≪', relation, "is much less than"}, {"gg", U'≫', relation, "is much greater than"},
    {"lesssim", U'≲', relation, "is at most about"}, {"gtrsim", U'≳', relation, "is at least about"},
    {"prec", U'≺', relation, "precedes"}, {"succ", U'≻', relation, "follows"},
    {"preceq", U'⪯', relation, "precedes or equals"}, {"succeq", U'⪰', relation, "follows or equals"},
    {"in", U'∈', relation}, {"notin", U'∉', relation, "not in"}, {"ni", U'∋', relation, "contains"},
    {"subset", U'⊂', relation, "is a subset of"}, {"subseteq", U'⊆', relation, "is a subset of"},
    {"supset", U'⊃', relation, "is a superset of"}, {"supseteq", U'⊇', relation, "is a superset of"},
    {"mid", U'∣', relation, "given"}, {"nmid", U'∤', relation, "does not divide"},
    {"parallel", U'∥', relation, "is parallel to"}, {"perp", U'⟂', relation, "is perpendicular to"},
    {"vdash", U'⊢', relation, "proves"}, {"models", U'⊨', relation}, {"therefore", U'∴', relation},
    {"because", U'∵', relation}, {"nleq", U'≰', relation, "is not at most"},
    {"ngeq", U'≱', relation, "is not at least"}, {"nsim", U'≁', relation, "is not distributed as"},
    {"subsetneq", U'⊊', relation, "is a proper subset of"}, {"eqqcolon", U'≕', relation, "defines"},
    // Arrows
    {"to", U'→', relation, "goes to"}, {"rightarrow", U'→', relation},
    {"longrightarrow", U'⟶', relation, "goes to"}, {"gets", U'←', relation, "becomes"},
    {"leftarrow", U'←', relation}, {"longleftarrow", U'⟵', relation, "becomes"},
    {"leftrightarrow", U'↔', relation, "corresponds to"},
    {"longleftrightarrow", U'⟷', relation, "corresponds to"}, {"Rightarrow", U'⇒', relation, "implies"},
    {"Longrightarrow", U'⟹', relation, "implies"}, {"Leftarrow", U'⇐', relation, "follows from"},
    {"Longleftarrow", U'⟸', relation, "follows from"}, {"Leftrightarrow", U'⇔', relation, "if and only if"},
    {"Longleftrightarrow", U'⟺', relation, "if and only if"}, {"mapsto", U'↦', relation, "maps to"},
    {"longmapsto", U'⟼', relation, "maps to"}, {"uparrow", U'↑', relation, "up"},
    {"downarrow", U'↓', relation, "down"}, {"nearrow", U'↗', relation, "rises to"},
    {"searrow", U'↘', relation, "falls to"}, {"rightsquigarrow", U'⇝', relation, "leads to"},
    {"leadsto", U'⇝', relation},
    // Opening brackets
    {"", U'(', open, "open bracket"}, {"lbrack", U'[', open, "open bracket"}, {"{", U'{', open, "open brace"},
    {"lbrace", U'{', open}, {"langle", U'⟨', open, "open angle"}, {"lfloor", U'⌊', open, "open floor"},
    {"lceil", U'⌈', open, "open ceiling"}, {"llbracket", U'⟦', open, "open bracket"}, {"lvert", U'|', open},
    {"lVert", U'‖', open},
    // Closing brackets
    {"", U')', close, "close bracket"}, {"rbrack", U']', close, "close bracket"},
    {"}", U'}', close, "close brace"}, {"rbrace", U'}', close}, {"rangle", U'⟩', close, "close angle"},
    {"rfloor", U'⌋', close, "close floor"}, {"rceil", U'⌉', close, "close ceiling"},
    {"rrbracket", U'⟧', close, "close bracket"}, {"rvert", U'|', close}, {"rVert", U'‖', close},
    {"", U'!', close, "factorial"}, {"", U'?', close, "?"},
    // Punctuation
    {"", U',', punctuation, ","}, {"", U';', punctuation, ";"}, {"colon", U':', punctuation},
};
// clang-format on

} // namespace

const NamedSymbol* findSymbolByName(QStringView name) {
    return findFirst(std::span(namedSymbols), [name](const NamedSymbol& symbol) {
        return !name.isEmpty() && name == QLatin1String(symbol.name);
    });
}

const NamedSymbol* findSymbolByCode(char32_t code) {
    return findFirst(std::span(namedSymbols),
                     [code](const NamedSymbol& symbol) { return symbol.code == code; });
}

} // namespace basislab::tex
