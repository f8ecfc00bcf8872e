#pragma once

// Tables of the commands that differ only in a value. The keys have no backslash.

#include "ui/tex/formula.h"

#include <map>

namespace basislab::tex {

template <class Entry>
using CommandTable = std::map<QStringView, Entry>;

/// Returns the entry for `name` in `table`, or null if there is none.
template <class Entry>
const Entry* findEntry(const CommandTable<Entry>& table, QStringView name) {
    const auto it = table.find(name);
    return it == table.end() ? nullptr : &it->second;
}

/// The effect of a font command on the current alphabet.
struct FontChange {
    std::optional<FontFamily> family;
    bool isBold = false;

    Alphabet applyTo(Alphabet alphabet) const {
        return {family.value_or(alphabet.family), isBold || alphabet.isBold};
    }
};

struct AccentSpec {
    char32_t mark;
    AccentExtent extent = AccentExtent::narrow;
    LimitPlacement limits = LimitPlacement::never;
};

struct BigDelimiterSpec {
    double height;
    AtomClass atom;
};

// clang-format off
struct CommandTables {
    using enum AccentExtent;
    using enum AtomClass;
    using enum ColorRole;
    using enum DecorationType;
    using enum FontFamily;
    using enum LimitPlacement;

    CommandTable<double> spaces{
        {u",", 3 / 18.0}, {u":", 4 / 18.0}, {u">", 4 / 18.0}, {u";", 5 / 18.0}, {u"!", -3 / 18.0},
        {u" ", 1 / 3.0}, {u"\n", 1 / 3.0}, {u"thinspace", 3 / 18.0}, {u"medspace", 4 / 18.0},
        {u"thickspace", 5 / 18.0}, {u"enspace", 0.5}, {u"quad", 1}, {u"qquad", 2},
        {u"negthinspace", -3 / 18.0}};

    CommandTable<LimitPlacement> functionNames{
        {u"arccos", never}, {u"arcsin", never}, {u"arctan", never}, {u"arg", never}, {u"cos", never},
        {u"cosh", never}, {u"cot", never}, {u"coth", never}, {u"csc", never}, {u"deg", never},
        {u"dim", never}, {u"exp", never}, {u"hom", never}, {u"ker", never}, {u"lg", never}, {u"ln", never},
        {u"log", never}, {u"sec", never}, {u"sin", never}, {u"sinh", never}, {u"tan", never},
        {u"tanh", never}, {u"cov", never}, {u"Cov", never}, {u"var", never}, {u"Var", never},
        {u"corr", never}, {u"diag", never}, {u"erf", never}, {u"rank", never}, {u"sgn", never},
        {u"sign", never}, {u"tr", never}, {u"Tr", never}, {u"KL", never}, {u"det", inDisplay},
        {u"gcd", inDisplay}, {u"inf", inDisplay}, {u"lim", inDisplay}, {u"max", inDisplay},
        {u"min", inDisplay}, {u"Pr", inDisplay}, {u"sup", inDisplay}};

    CommandTable<FontChange> fonts{
        {u"mathrm", {roman}}, {u"mathbf", {roman, true}}, {u"mathit", {italic}}, {u"mathnormal", {math}},
        {u"mathcal", {calligraphic}}, {u"mathscr", {calligraphic}}, {u"mathfrak", {fraktur}},
        {u"mathbb", {blackboard}}, {u"mathds", {blackboard}}, {u"mathsf", {sans}}, {u"mathtt", {typewriter}},
        {u"mathbbm", {blackboard}}, {u"Bbb", {blackboard}}, {u"mathbfit", {italic, true}},
        {u"mathup", {upright}}, {u"bold", {roman, true}},
        {u"boldsymbol", {std::nullopt, true}}, {u"bm", {std::nullopt, true}}, {u"pmb", {std::nullopt, true}}};

    CommandTable<FontChange> fontSwitches{
        {u"rm", {roman}}, {u"bf", {roman, true}}, {u"it", {italic}}, {u"cal", {calligraphic}},
        {u"sf", {sans}}, {u"tt", {typewriter}}};

    CommandTable<FontChange> textFonts{
        {u"text", {}}, {u"mbox", {}}, {u"textrm", {roman}}, {u"textnormal", {roman}},
        {u"textbf", {std::nullopt, true}}, {u"textit", {italic}}, {u"emph", {italic}}, {u"textsf", {sans}},
        {u"texttt", {typewriter}}};

    CommandTable<AccentSpec> accents{
        {u"grave", {0x300}}, {u"acute", {0x301}}, {u"hat", {0x302}}, {u"tilde", {0x303}}, {u"bar", {0x304}},
        {u"breve", {0x306}}, {u"dot", {0x307}}, {u"ddot", {0x308}}, {u"mathring", {0x30a}},
        {u"check", {0x30c}}, {u"vec", {0x20d7}}, {u"widehat", {0x302, wide}}, {u"widetilde", {0x303, wide}},
        {u"overrightarrow", {0x20d7, wide}}, {u"overleftarrow", {0x20d6, wide}},
        {u"overbrace", {U'⏞', wide, always}}, {u"underbrace", {U'⏟', wideBelow, always}}};

    CommandTable<DecorationType> decorations{
        {u"overline", overline}, {u"underline", underline}, {u"boxed", boxed}, {u"cancel", cancel},
        {u"not", negation}, {u"phantom", phantom}, {u"hphantom", horizontalPhantom}, {u"vphantom", verticalPhantom},
        {u"smash", smash}};

    CommandTable<AtomClass> atomClasses{
        {u"mathord", ordinary}, {u"mathop", operation}, {u"mathbin", binary}, {u"mathrel", relation},
        {u"mathopen", open}, {u"mathclose", close}, {u"mathpunct", punctuation}, {u"mathinner", inner}};

    CommandTable<MathSize> sizeSwitches{
        {u"displaystyle", MathSize::display}, {u"textstyle", MathSize::text},
        {u"scriptstyle", MathSize::script}, {u"scriptscriptstyle", MathSize::scriptScript}};

    /// The commands that expand to other TeX. No expansion contains a command of this table.
    CommandTable<QStringView> abbreviations{
        {u"argmax", uR"(\operatorname*{arg\,max})"}, {u"argmin", uR"(\operatorname*{arg\,min})"},
        {u"limsup", uR"(\operatorname*{lim\,sup})"}, {u"liminf", uR"(\operatorname*{lim\,inf})"},
        {u"iff", uR"(\mathrel{\;⟺\;})"}, {u"implies", uR"(\mathrel{\;⟹\;})"},
        {u"impliedby", uR"(\mathrel{\;⟸\;})"}, {u"bmod", uR"(\mathbin{\mathrm{mod}})"}, {u"bot", uR"({⊥})"},
        {u"mathstrut", uR"(\vphantom{[})"}, {u"mod", uR"({\quad\mathrm{mod}\ })"}};

    /// The commands for upright characters, such as \AA, which are valid in text mode and math mode.
    CommandTable<QStringView> textLetters{
        {u"AA", u"Å"}, {u"aa", u"å"}, {u"AE", u"Æ"}, {u"ae", u"æ"}, {u"O", u"Ø"}, {u"o", u"ø"}, {u"ss", u"ß"},
        {u"S", u"§"}, {u"pounds", u"£"}, {u"euro", u"€"}, {u"textdegree", u"°"}, {u"textmu", u"µ"},
        {u"textperthousand", u"‰"}};

    /// The combining mark of each text-mode accent command, such as \".
    CommandTable<char16_t> textAccents{
        {u"`", 0x300}, {u"'", 0x301}, {u"^", 0x302}, {u"~", 0x303}, {u"\"", 0x308}, {u"H", 0x30b},
        {u"v", 0x30c}, {u"c", 0x327}};

    CommandTable<ColorRole> colorNames{
        {u"text", text}, {u"muted", muted}, {u"truth", truth}, {u"ml", ml}, {u"map", map},
        {u"penalized", penalized}, {u"lasso", penalized}, {u"robust", robust}, {u"process", gaussianProcess},
        {u"own", manual}, {u"bias", bias}, {u"variance", variance}, {u"neighbours", neighbors},
        {u"descent", gradientDescent}, {u"validation", validation}, {u"test", test}, {u"train", training},
        {u"training", training}, {u"noise", noise}, {u"warning", warning}, {u"black", text}, {u"gray", noise},
        {u"grey", noise}, {u"red", warning}, {u"orange", ml}, {u"green", truth}, {u"blue", map},
        {u"cyan", gaussianProcess}, {u"purple", bias}, {u"magenta", validation}, {u"brown", variance},
        {u"local", localRegression}};
};
// clang-format on

const CommandTables& getCommands();

/// Parses a `name` such as big, Bigl or biggr. Returns nullopt for other commands.
std::optional<BigDelimiterSpec> parseBigDelimiterCommand(QStringView name);

/// Converts a length such as "2pt" to ems. Throws FormulaError if `text` is invalid or exceeds 20 em.
double parseLength(const QString& text);

} // namespace basislab::tex
