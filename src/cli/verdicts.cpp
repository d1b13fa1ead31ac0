#include "cli/verdicts.hpp"

#include <array>
#include <climits>
#include <cstdlib>
#include <sstream>

#include <fmt/core.h>

#include "base/os/this_process.hpp"
#include "cli/messages.hpp"

namespace tessera::cli {
namespace {

constexpr int label_width = 9;

std::string label_of(Outcome outcome) {
    constexpr int red = 31, green = 32, yellow = 33, cyan = 36;
    constexpr std::array<std::pair<std::string_view, int>, 6> labels{
        {{"ok", green}, {"updated", cyan}, {"FAILED", red}, {"MISSING", yellow}, {"MISSING", yellow}, {"ERROR", red}}};
    const auto [word, color] = labels[static_cast<std::size_t>(outcome)];
    const std::string label = fmt::format("{:<{}}", word, label_width);
    const char* no_color = std::getenv("NO_COLOR");
    const bool colored = os::is_terminal(stdout) && (no_color == nullptr || *no_color == '\0');
    return colored ? fmt::format("\033[{}m{}\033[0m", color, label) : label;
}

}  // namespace

void VerdictOptions::declare_limits(Arguments& arguments) {
    arguments.heading("Limits (by default, any difference fails)");
    arguments.option("--max-diff", "D", "Ignore pixels whose channels all differ by D or less, of 255",
                     store_integer(limits.max_diff, 0, 255));
    arguments.option("--max-pixels", "N", "Allow N other pixels, or N%", [this](std::string_view text) {
        limits.max_pixels.reset();
        limits.max_pixels_percent.reset();
        if (text.ends_with('%')) {
            limits.max_pixels_percent = parse_number(text.substr(0, text.size() - 1), 0, 100);
        } else {
            limits.max_pixels = parse_integer(text, 0, INT_MAX);
        }
    });
    arguments.option("--max-flip", "E", "Judge by the mean FLIP error, from 0 to 1, in place of both",
                     store_number(limits.max_flip, 0, 1));
}

void VerdictOptions::declare_reports(Arguments& arguments) {
    arguments.heading("Reports");
    arguments.option("--report", "DIR", "Write DIR/index.html, with the pictures in it", store(reports.html_folder));
    arguments.option("--junit", "FILE", "Write the results as JUnit XML", store(reports.junit));
    arguments.flag("--json", "Print the results as JSON", json);
    arguments.flag("--no-flip", "Leave out FLIP, the slowest measure, unless it is the limit", no_flip);
}

JudgeOptions VerdictOptions::judge() const {
    return {limits, no_flip ? FlipUse::OnlyAsLimit : FlipUse::Always, !reports.html_folder.empty()};
}

void VerdictOptions::print(const Verdict& verdict) const {
    const bool is_error = verdict.outcome == Outcome::Error;
    if (!json) {
        std::istringstream lines(describe(verdict));
        std::string line;
        std::getline(lines, line);
        const bool unchanged = verdict.comparison && verdict.comparison->changed_pixels == 0;
        print_labelled(label_of(verdict.outcome), is_error || unchanged ? verdict.name : verdict.name + ": " + line);
        while (std::getline(lines, line)) print_labelled(std::string(label_width, ' '), line);
    }
    if (is_error) print_error(verdict.error);
    if (!verdict.warning.empty()) print_warning(verdict.warning);
}

Exit VerdictOptions::conclude(const Results& results) const {
    if (json) {
        fmt::print("{}\n", json_report(results));
    } else {
        for (const auto& orphan : results.orphans)
            print_result(fmt::format("orphan   {} has no scene", orphan.string()));
        print_result(summarize(results));
    }
    reports.write(results);
    if (!reports.html_folder.empty()) print_error("wrote " + (reports.html_folder / "index.html").string());
    return static_cast<Exit>(results.exit_status());
}

}  // namespace tessera::cli
