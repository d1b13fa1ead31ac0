#include "formats/meshes/scanner.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/core.h>

#include <tessera/base/error.hpp>

namespace tessera {

Scanner::Scanner(std::string_view text) : begin_(text.data()), at_(begin_), end_(begin_ + text.size()) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw Error("the text is in UTF-16; save it as UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) at_ += 3;
}

bool Scanner::more_after_backslash() {
    while (at_ != end_ && *at_ == '\\') {
        const char* after = std::find_if_not(at_ + 1, end_, is_blank);
        if (after != end_ && !is_break(*after)) return true;
        at_ = after;
        skip_break();
        at_ = std::find_if_not(at_, end_, is_blank);
    }
    return more();
}

std::string_view Scanner::name() {
    const auto name_ends = [&] {
        const bool numbered = at_ + 1 != end_ && at_[1] >= '0' && at_[1] <= '9';
        return is_break(*at_) || (*at_ == '#' && at_ != begin_ && is_blank(at_[-1]) && !numbered);
    };
    more();
    const char* first = at_;
    while (at_ != end_ && !name_ends()) ++at_;
    std::string_view text(first, at_);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    const bool quoted = text.size() >= 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1;
    return quoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<double> Scanner::try_any_number() {
    const char* first = *at_ == '+' ? at_ + 1 : at_;
    double value = 0;
    auto [last, error] = std::from_chars(first, end_, value);
    if (error == std::errc::invalid_argument || !at_word_end(last)) return std::nullopt;
    if (error == std::errc::result_out_of_range) {
        const bool tiny = std::string_view(first, last).find('-', 1) != std::string_view::npos;
        value = tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    if (last != end_ && *last == '#' && last[-1] == '.') {  // Microsoft's 1.#IND, 1.#QNAN and 1.#INF.
        value = std::numeric_limits<double>::quiet_NaN();
        for (++last; !at_word_end(last);) ++last;
    }
    at_ = last;
    return value;
}

void Scanner::fail_for_number() {
    const std::string_view found = word();
    if (found.empty()) fail(finished() ? "the file ends where a number should be" : "a number is missing");
    fail(fmt::format("\"{}\" is not a number{}", found.substr(0, 40),
                     found.find(',') == std::string_view::npos ? "" : "; use a decimal point, and no commas"));
}

void Scanner::fail(std::string_view cause) const { throw Error(fmt::format("line {}: {}", line_, cause)); }

}  // namespace tessera
