#include "formats/json/slips.hpp"

#include <algorithm>

#include "formats/code_fence.hpp"

namespace tessera::json {
namespace {

std::size_t json_string_length(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

std::size_t json_comment_length(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
    return text.starts_with("/*") ? std::min(text.find("*/", 2), text.size() - 2) + 2 : 0;
}

std::size_t non_number_length(std::string_view text) {
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
        if (text.starts_with(word)) return word.size();
    }
    return 0;
}

}  // namespace

std::string mend_json(std::string_view text) {
    std::string mended(text);
    blank_code_fence(mended);
    char* comma = nullptr;  // If only blanks have followed it.
    for (std::size_t at = 0, length = 0; at < mended.size(); at += std::max<std::size_t>(length, 1)) {
        const std::string_view rest = std::string_view(mended).substr(at);
        char* const token = &mended[at];
        length = json_comment_length(rest);
        std::replace_if(
            token, token + length, [](char letter) { return letter != '\n'; }, ' ');
        if (std::string_view(" \t\r\n").find(*token) != std::string_view::npos) continue;

        if (comma != nullptr && (*token == ']' || *token == '}')) *comma = ' ';
        comma = *token == ',' ? token : nullptr;
        length = *token == '"' ? json_string_length(rest) : non_number_length(rest);
        if (length > 0 && *token != '"') token[0] = token[length - 1] = '"';
    }
    return mended;
}

}  // namespace tessera::json
