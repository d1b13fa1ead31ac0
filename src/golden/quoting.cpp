#include "golden/quoting.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tessera {
namespace {

bool is_plain(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           std::string_view("+,-./:=@_").find(letter) != std::string_view::npos;
}

std::string shell_word(const std::string& word) {
    if (!word.empty() && word[0] != '=' && std::ranges::all_of(word, is_plain)) return word;
    const bool needs_escapes = printable(word) != word;
    std::string quoted = needs_escapes ? "$'" : "'";
    for (const char letter : word) {
        if (needs_escapes && !is_plain(letter)) {
            quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
        } else {
            quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
        }
    }
    return quoted + "'";
}

}  // namespace

std::string xml_text(std::string_view text) {
    std::string result;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (start > 0) result += '\n';
        for (const char letter : printable(text.substr(start, end - start))) {
            const bool markup = letter == '<' || letter == '>' || letter == '&' || letter == '"';
            result += markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
        }
        start = end + 1;
    }
    return result;
}

std::string shell_command(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
    return line;
}

}  // namespace tessera
