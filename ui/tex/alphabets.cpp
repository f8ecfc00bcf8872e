#include "ui/tex/symbols.h"

#include <array>
#include <string_view>

namespace basislab::tex {
namespace {

/// The code points of an alphabet's capital A and digit zero, in regular and bold weight. A value of 0 leaves
/// those characters unmapped.
struct AlphabetStarts {
    std::array<char32_t, 2> letters;
    std::array<char32_t, 2> digits{0, U'𝟎'};
};

// Indexed by FontFamily.
constexpr std::array<AlphabetStarts, 9> alphabetStarts{{{{U'𝐴', U'𝑨'}},
                                                        {{0, U'𝐀'}},
                                                        {{U'𝐴', U'𝑨'}},
                                                        {{U'𝒜', U'𝓐'}},
                                                        {{U'𝔄', U'𝕬'}},
                                                        {{U'𝔸', U'𝔸'}, {U'𝟘', U'𝟘'}},
                                                        {{U'𝖠', U'𝗔'}, {U'𝟢', U'𝟬'}},
                                                        {{U'𝙰', U'𝙰'}, {U'𝟶', U'𝟶'}},
                                                        {{0, U'𝐀'}}}};

/// Returns the code point of `letter` in Unicode's Letterlike Symbols block, or 0. The mathematical alphabets
/// have gaps for these older characters.
char32_t findLetterlikeSymbol(char32_t letter, Alphabet alphabet) {
    const auto mapLetter = [letter](std::u32string_view letters, std::u32string_view symbols) {
        const std::size_t index = letters.find(letter);
        return index == std::u32string_view::npos ? U'\0' : symbols[index];
    };
    if (alphabet.family == FontFamily::blackboard) {
        return mapLetter(U"CHNPQRZ", U"ℂℍℕℙℚℝℤ");
    }
    if (alphabet.isBold) {
        return 0;
    }
    switch (alphabet.family) {
    case FontFamily::math:
    case FontFamily::italic:
        return mapLetter(U"h", U"ℎ");
    case FontFamily::calligraphic:
        return mapLetter(U"BEFHILMR", U"ℬℰℱℋℐℒℳℛ");
    case FontFamily::fraktur:
        return mapLetter(U"CHIRZ", U"ℭℌℑℜℨ");
    default:
        return 0;
    }
}

const AlphabetStarts& getAlphabetStarts(Alphabet alphabet) {
    return alphabetStarts.at(static_cast<std::size_t>(alphabet.family));
}

char32_t mapLatinLetter(char32_t letter, Alphabet alphabet) {
    const bool isCapital = letter <= 'Z';
    if (!isCapital && alphabet.family == FontFamily::calligraphic) {
        alphabet.family = FontFamily::italic; // As in TeX, only capitals have a calligraphic form.
    }
    if (const char32_t letterlikeSymbol = findLetterlikeSymbol(letter, alphabet); letterlikeSymbol != 0) {
        return letterlikeSymbol;
    }
    const char32_t start = getAlphabetStarts(alphabet).letters.at(alphabet.isBold ? 1 : 0);
    return start == 0 ? letter : start + (isCapital ? letter - 'A' : letter - 'a' + 26);
}

/// Returns the code point of the Greek `letter` in `alphabet`. As in TeX, lowercase letters are italic and
/// capitals are upright by default.
char32_t mapGreekLetter(char32_t letter, Alphabet alphabet) {
    constexpr std::u32string_view greekLetters =
        U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";
    const std::size_t position = greekLetters.find(letter);
    if (position == std::u32string_view::npos) {
        return letter;
    }
    const auto index = static_cast<char32_t>(position);
    if ((position >= greekLetters.find(U'α') && alphabet.family != FontFamily::upright) ||
        alphabet.family == FontFamily::italic) {
        return (alphabet.isBold ? U'𝜜' : U'𝛢') + index;
    }
    return alphabet.isBold ? U'𝚨' + index : letter;
}

} // namespace

char32_t mapToAlphabet(char32_t code, Alphabet alphabet) {
    if (code >= '0' && code <= '9') {
        const char32_t zeroCode = getAlphabetStarts(alphabet).digits.at(alphabet.isBold ? 1 : 0);
        return zeroCode == 0 ? code : zeroCode + (code - '0');
    }
    return code < 0x80 && QChar::isLetter(code) ? mapLatinLetter(code, alphabet)
                                                : mapGreekLetter(code, alphabet);
}

} // namespace basislab::tex
