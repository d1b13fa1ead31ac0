#include <fmt/format.h>

#include <tessera/base/printable.hpp>

namespace tessera {

std::string printable(std::string_view text) {
    // A debug string has all the escapes, and also quotes and escaped quotes and backslashes, which are taken out.
    const std::string literal = fmt::format("{:?}", text);
    std::string result;
    for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
        if (literal[i] == '\\' && (literal[i + 1] == '\\' || literal[i + 1] == '"')) ++i;
        result += literal[i];
    }
    return result;
}

}  // namespace tessera
