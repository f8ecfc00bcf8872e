#include "core/base/number_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <regex>
#include <sstream>

namespace basislab {
namespace {

constexpr std::string_view minusSign = "−";

template <class... Format>
std::string formatDouble(double value, Format... format) {
    std::array<char, 64> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

} // namespace

bool hasAmbiguousComma(std::string_view text) {
    static const std::regex thousandsPattern(R"( *(\+|-|−)?[1-9]\d{0,2},\d{3} *)");
    constexpr std::size_t maxLength = 40; // std::regex recurses per character.
    return text.size() <= maxLength && text.contains(',') &&
           std::regex_match(text.begin(), text.end(), thousandsPattern);
}

std::optional<double> parseNumber(std::string_view text) {
    if (hasAmbiguousComma(text)) {
        return std::nullopt;
    }
    std::string normalizedText(text);
    for (std::size_t position = 0; (position = normalizedText.find(minusSign)) != std::string::npos;) {
        normalizedText.replace(position, minusSign.size(), "-");
    }
    std::ranges::replace(normalizedText, ',', '.');
    normalizedText.erase(normalizedText.find_last_not_of(' ') + 1);
    normalizedText.erase(0, normalizedText.find_first_not_of(" +"));
    double value = 0;
    const char* const last = normalizedText.data() + normalizedText.size();
    const auto [end, error] = fast_float::from_chars(normalizedText.data(), last, value);
    return error == std::errc() && end == last && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string formatExact(double value) {
    const bool isInteger = value == std::round(value) && std::abs(value) < 1e15;
    return isInteger ? formatDouble(value, std::chars_format::fixed) : formatDouble(value);
}

std::string formatRounded(double value, int digitCount) {
    if (!std::isfinite(value)) {
        return "–";
    }
    const double magnitude = std::abs(value);
    const bool isInteger = magnitude >= std::pow(10, digitCount) - 0.5 && magnitude < 1e6;
    std::string text = isInteger ? formatExact(std::round(magnitude))
                                 : formatDouble(magnitude, std::chars_format::general, digitCount);
    if (const std::size_t exponentPosition = text.find('e'); exponentPosition != std::string::npos) {
        const int exponent = std::stoi(text.substr(exponentPosition + 1));
        text = text.substr(0, exponentPosition + 1) + std::string(exponent < 0 ? minusSign : "") +
               std::to_string(std::abs(exponent));
    }
    return value < 0 ? std::string(minusSign) + text : text;
}

std::string formatCount(long long count) {
    std::string text = std::to_string(count);
    for (auto position = std::ssize(text) - 3; position > 0; position -= 3) {
        text.insert(text.begin() + position, ',');
    }
    return text;
}

std::string formatCount(long long count, std::string_view noun) {
    return formatCount(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::vector<std::string> splitText(std::string_view text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream{std::string(text)};
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

std::string joinText(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        text.append(&part == parts.data() ? "" : separator).append(part);
    }
    return text;
}

} // namespace basislab
