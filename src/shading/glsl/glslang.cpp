#include "shading/glsl/glslang.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/printable.hpp>
#include <tessera/base/spelling.hpp>
#include <tessera/shading/limits.hpp>

#include "base/child_process.hpp"
#include "base/os/modules.hpp"

namespace tessera::glsl {
namespace {

void replace_all(std::string& text, std::string_view old_part, std::string_view part) {
    for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += part.size())
        text.replace(at, old_part.size(), part);
}

/// The text between `before` and the next of `ends`, or nothing.
std::string_view after(std::string_view text, std::string_view before, std::string_view ends) {
    const std::size_t start = text.find(before);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + before.size());
    return text.substr(0, text.find_first_of(ends));
}

/// "' temp highp 3-component vector of float'" becomes "'vec3'", and "COMMA" becomes "','".
std::string in_plain_words(std::string message) {
    for (const char* qualifier :
         {"temp", "global", "const", "uniform", "smooth", "in", "out", "inout", "highp", "mediump", "lowp"}) {
        replace_all(message, fmt::format("' {} ", qualifier), "' ");
        replace_all(message, fmt::format("'{} ", qualifier), "' ");
    }
    for (const char* lead : {"type '", "from '", "to '"}) replace_all(message, fmt::format("{} ", lead), lead);
    for (int size = 2; size <= 4; ++size) {
        for (const auto& [scalar, prefix] : {std::pair{"float", ""}, {"int", "i"}, {"uint", "u"}, {"bool", "b"}})
            replace_all(message, fmt::format("{}-component vector of {}", size, scalar),
                        fmt::format("{}vec{}", prefix, size));
        replace_all(message, fmt::format("{0}X{0} matrix of float", size), fmt::format("mat{}", size));
    }
    for (const auto& [name, symbol] : {std::pair{"COMMA", "','"},
                                       {"SEMICOLON", "';'"},
                                       {"LEFT_PAREN", "'('"},
                                       {"RIGHT_PAREN", "')'"},
                                       {"LEFT_BRACE", "'{'"},
                                       {"RIGHT_BRACE", "'}'"},
                                       {"RIGHT_BRACKET", "']'"},
                                       {"COLON", "':'"},
                                       {"IDENTIFIER", "a name"},
                                       {"  ", " "},
                                       {"' : ", "': "}}) {
        replace_all(message, name, symbol);
    }
    message.erase(message.find_last_not_of(' ') + 1);
    return printable(message.substr(0, 400));
}

std::string suggest_name(std::span<const Token> earlier, std::string_view name) {
    std::set<std::string_view> names = {"iResolution", "iTime", "iMouse", "iFrame", "gl_FragCoord", "gl_FragColor"};
    for (const Token& token : earlier.last(std::min<std::size_t>(earlier.size(), 20'000))) {
        if (token.is_identifier() && token.text.size() < 80) names.insert(token.text);
    }
    names.erase(name);
    return name.size() > 2 ? suggest_if_close(name, std::vector(names.begin(), names.end())) : "";
}

/// The linker names functions, and no lines.
Complaint link_complaint(std::string_view log, const Unit& unit) {
    const auto call_of = [&](std::string_view callee, std::size_t from) {
        while (from < unit.tokens.size() && !unit.tokens[from].is(callee)) ++from;
        return from < unit.tokens.size() ? unit.tokens[from].position : Position{unit.file};
    };
    if (const std::string_view callee = after(log, " calling ", "("); !callee.empty()) {
        const auto caller = find_function(unit.tokens, after(log, "detected:\n    ", "("));
        return {call_of(callee, caller.value_or(0) + 1),
                fmt::format("'{}' calls itself, and GLSL has no recursion", callee)};
    }
    if (const std::string_view name = after(log, "(body) found: \n    ", "("); !name.empty())
        return {call_of(name, 0), fmt::format("'{}' is declared, but has no body", name)};
    return {{unit.file}, in_plain_words(std::string(after(log, "ERROR: ", "\n")))};
}

/// A line of the log is `ERROR: 0:LINE: 'TOKEN' : MESSAGE`.
Complaint first_complaint(std::string_view log, const Unit& unit) {
    const std::string_view entry = after(log, "ERROR: 0:", "\n");
    std::size_t line = 0;
    const char* end = std::from_chars(entry.begin(), entry.end(), line).ptr;
    if (line == 0) return link_complaint(log, unit);

    const std::size_t at = std::min(line, unit.tokens.size()) - 1;
    const Token& token = unit.tokens[at];
    std::string message(entry.substr(std::min<std::size_t>(end - entry.begin() + 2, entry.size())));
    Complaint complaint{token.position, "", unit.tokens.size() - at};
    if (message.find("syntax error") != std::string::npos) {
        const std::string_view wanted = after(entry, ", expecting ", "\n");
        message = fmt::format("unexpected {}{}{}",
                              line > unit.tokens.size() || token.text.find(' ') != std::string::npos
                                  ? "end of the file"
                                  : fmt::format("'{}'", token.text),
                              wanted.empty() ? "" : ", expecting ", wanted);
    } else if (message.find("undeclared identifier") != std::string::npos) {
        message = fmt::format("'{}' is not declared{}", after(entry, "'", "'"),
                              suggest_name(std::span(unit.tokens).first(at), after(entry, "'", "'")));
    } else if (message.find("no matching overloaded") != std::string::npos) {
        const std::string_view name = after(entry, "'", "'");
        message = fmt::format("no function '{}' takes these arguments", name);
        std::size_t call = at;
        while (call > 0 && !unit.tokens[call].is(name)) --call;
        if (call > 0) complaint.position = unit.tokens[call].position;
    } else if (message.find("memory exhausted") != std::string::npos) {
        message = "this is nested too deeply";
    }
    complaint.message = in_plain_words(std::move(message));
    return complaint;
}

/// Starting glslang costs more than all else in a short shader. Materials often share a file, and an edit leaves the
/// other files as they were, so the last few answers are remembered.
std::string glslang_answer(const std::string& stage, const std::string& text) {
    constexpr std::size_t most_remembered = 32, largest_remembered = std::size_t{1} << 20U;
    thread_local std::map<std::pair<std::string, std::string>, std::string> remembered;
    if (const auto known = remembered.find({stage, text}); known != remembered.end()) return known->second;
    std::string answer = run_child("the GLSL compiler",
                                   {os::library_folder() / "tessera-glslang", stage,
                                    std::to_string(limits::glslang_seconds), std::to_string(limits::glslang_bytes)},
                                   text, std::chrono::seconds(10 * limits::glslang_seconds), limits::glslang_bytes / 8);
    if (remembered.size() == most_remembered) remembered.clear();
    if (text.size() + answer.size() <= largest_remembered) remembered[{stage, text}] = answer;
    return answer;
}

}  // namespace

std::optional<Complaint> run_glslang(Unit& unit, const Sources& sources) {
    std::string text, answer;
    for (const Token& token : unit.tokens) text.append(token.text) += '\n';
    try {
        answer = glslang_answer(unit.stage == shading::Stage::Vertex ? "vertex" : "fragment", text);
    } catch (const Error& error) {
        sources.fail({unit.file}, error.what());
    }
    constexpr std::uint32_t spirv_magic = 0x07230203;
    unit.spirv.assign(answer.size() / 4 + 1, 0);
    std::memcpy(unit.spirv.data(), answer.data(), answer.size());
    if (unit.spirv[0] != spirv_magic) return first_complaint(answer, unit);
    unit.spirv.pop_back();
    return {};
}

}  // namespace tessera::glsl
