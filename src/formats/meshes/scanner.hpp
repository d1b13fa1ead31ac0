#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace tessera {

/// Reads text line by line and word by word. Lines end in LF, CRLF or CR. A backslash after the last word joins the
/// next line on, and a word that begins with `#` starts a comment.
class Scanner {
public:
    /// Skips a byte order mark. Throws `Error` for UTF-16.
    explicit Scanner(std::string_view text);

    [[nodiscard]] bool finished() const { return at_ == end_; }
    [[nodiscard]] std::string_view remaining() const { return {at_, end_}; }

    /// Leaves the rest of this line unread.
    void next_line() {
        while (at_ != end_ && !is_break(*at_)) ++at_;
        skip_break();
    }

    /// Whether this line has another word.
    bool more() {
        while (at_ != end_ && is_blank(*at_)) ++at_;
        if (at_ == end_ || is_break(*at_) || *at_ == '#') return false;
        return *at_ != '\\' || more_after_backslash();
    }

    /// Moves on to the next word, on whichever line. False at the end of the text.
    bool find_word() {
        while (!more() && !finished()) next_line();
        return !finished();
    }

    /// Empty at the end of the line.
    std::string_view word() {
        if (!more()) return {};
        const char* first = at_++;
        while (!at_word_end(at_)) ++at_;
        return {first, at_};
    }

    /// The rest of the line without quotes or a comment. `Material #25` is a name, as 3ds Max writes them.
    std::string_view name();

    /// Reads the next word only if it is a number. NaN and infinity count, in any C library's spelling.
    std::optional<double> try_number() {
        if (!more()) return std::nullopt;
        double value = 0;
        const auto [last, error] = std::from_chars(at_, end_, value);
        if (error != std::errc() || !at_word_end(last) || (last != end_ && *last == '#')) return try_rare_number();
        at_ = last;
        return value;
    }

    double number() {
        const std::optional<double> value = try_number();
        if (!value) fail_for_number();
        return *value;
    }

    /// Throws `Error` with the number of this line.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    static bool is_break(char letter) { return letter == '\n' || letter == '\r'; }
    static bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' ' && !is_break(letter); }

    [[nodiscard]] bool at_word_end(const char* place) const {
        return place == end_ || static_cast<unsigned char>(*place) <= ' ' || *place == '\\' || *place == '#';
    }

    void skip_break() {
        if (at_ != end_ && *at_++ == '\r' && at_ != end_ && *at_ == '\n') ++at_;
    }

    bool more_after_backslash();
    std::optional<double> try_rare_number();
    [[noreturn]] void fail_for_number();

    const char* begin_;
    const char* at_;
    const char* end_;
};

}  // namespace tessera
