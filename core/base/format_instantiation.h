#pragma once

// In C++23 libstdc++ instantiates its formatting engine in every translation unit that calls std::format,
// which takes 4 s. The precompiled headers include this declaration, so that it is instantiated only once.
// The name is internal to the library, so other versions keep the implicit instantiation.

#include <format>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE == 16
#define BASISLAB_FORMAT_INSTANTIATION                                                                        \
    template std::format_context::iterator std::__format::__do_vformat_to<char, 1>(                          \
        std::format_context::iterator, std::string_view, std::format_context&)
extern BASISLAB_FORMAT_INSTANTIATION;
#elifdef _LIBCPP_VERSION
/// Never called. It makes clang instantiate libc++'s formatting engine in the precompiled header.
inline std::string instantiateFormatting() {
    return std::format("{}{}{}{}{}{}", 0, 0UZ, 0L, 0.0, std::string(), std::string_view());
}
#endif
