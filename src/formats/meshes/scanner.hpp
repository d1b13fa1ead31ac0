#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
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
        // Eight letters at a time, as far as the first that is no greater than CR.
        for (std::uint64_t letters = 0; end_ - at_ >= 8; at_ += 8) {
            constexpr std::uint64_t each = 0x0101010101010101;
            std::memcpy(&letters, at_, sizeof letters);
            if (const std::uint64_t low = (letters - each * ('\r' + 1)) & ~letters & each * 0x80; low != 0) {
                at_ += std::countr_zero(low) / 8;
                break;
            }
        }
        advance_until([](char letter) { return is_break(letter); });
        skip_break();
    }

    /// Whether this line has another word.
    bool more() {
        advance_until([](char letter) { return !is_blank(letter); });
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
        advance_until([](char letter) { return ends_word(letter); });
        return {first, at_};
    }

    /// Reads the next word only if it is up to three numbers of plain digits, with slashes between them. A number that
    /// is left out is 0.
    std::optional<std::array<std::uint32_t, 3>> try_plain_indices() {
        std::array<std::uint32_t, 3> numbers{};
        constexpr std::ptrdiff_t most_digits = 9;
        if (end_ - at_ <= 3 * (most_digits + 1)) return std::nullopt;
        const char* next = at_;
        for (std::uint32_t& number : numbers) {
            for (const char* last = next + most_digits; next != last && *next >= '0' && *next <= '9'; ++next)
                number = 10 * number + (*next - '0');
            if (*next != '/' || &number == &numbers.back()) break;
            ++next;
        }
        if (numbers[0] == 0 || !ends_word(*next)) return std::nullopt;
        at_ = next;
        return numbers;
    }

    /// The rest of the line, comment and all, without the blanks around it.
    std::string_view rest_of_line();

    /// The rest of the line without quotes or a comment. In `maps/tile #2.png` the `#` belongs to the name.
    std::string_view file_name();

    /// Reads the next word only if it is a number. NaN and infinity count, in any C library's spelling.
    std::optional<double> try_number() {
        if (!more()) return std::nullopt;
        // Up to fifteen digits and a power of ten are exact, so their quotient is what `from_chars` would give.
        static constexpr std::array<double, 16> powers = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
        const bool negative = *at_ == '-';
        const char* next = at_ + (negative ? 1 : 0);
        std::uint64_t digits = 0;
        const auto take_digits = [&] {
            const char* first = next;
            for (; next != end_ && *next >= '0' && *next <= '9'; ++next) digits = digits * 10 + (*next - '0');
            return static_cast<std::size_t>(next - first);
        };
        const std::size_t whole = take_digits();
        std::size_t decimals = 0;
        if (next != end_ && *next == '.') {
            ++next;
            decimals = take_digits();
        }
        if (whole == 0 || whole + decimals >= powers.size() || next == end_ || static_cast<unsigned char>(*next) > ' ')
            return try_any_number();
        at_ = next;
        const auto value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals];
        return negative ? -value : value;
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

    static bool ends_word(char letter) {
        return static_cast<unsigned char>(letter) <= ' ' || letter == '\\' || letter == '#';
    }

    [[nodiscard]] bool at_word_end(const char* place) const { return place == end_ || ends_word(*place); }

    template <class Test>
    void advance_until(const Test& test) {
        const char* next = at_;
        while (next != end_ && !test(*next)) ++next;
        at_ = next;
    }

    void skip_break() {
        if (at_ == end_) return;
        if (*at_++ == '\r' && at_ != end_ && *at_ == '\n') ++at_;
        ++line_;
    }

    bool more_after_backslash();
    std::optional<double> try_any_number();
    [[noreturn]] void fail_for_number();

    const char* begin_;
    const char* at_;
    const char* end_;
    std::size_t line_ = 1;
};

/// Without the blanks at its end, and then without quotes around it.
[[nodiscard]] std::string_view unquoted(std::string_view name);

/// Where the first `#` at or after `from` is that begins a word, or `npos`.
[[nodiscard]] std::size_t find_hash_word(std::string_view text, std::size_t from = 0);

}  // namespace tessera
