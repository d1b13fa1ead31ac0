#include <algorithm>

#include <fmt/core.h>

#include <tessera/golden/reports.hpp>

#include "golden/quoting.hpp"
#include "golden/text_report.hpp"

namespace tessera {
namespace {

std::string attribute(std::string_view text) { return xml_text(printable(text)); }

std::string test_case(const Verdict& verdict) {
    const std::filesystem::path& file = verdict.scene.empty() ? verdict.expected : verdict.scene;
    std::string xml = fmt::format("    <testcase classname=\"tessera\" name=\"{}\" file=\"{}\" time=\"{:.3f}\">\n",
                                  attribute(verdict.name), attribute(file.native()), verdict.seconds);
    std::string output;
    if (verdict.ok()) {
        output = describe(verdict);
    } else {
        xml += fmt::format("      <{0} message=\"{1}\">{2}</{0}>\n",
                           verdict.outcome == Outcome::Error ? "error" : "failure", attribute(headline(verdict)),
                           xml_text(describe(verdict)));
        // GitLab and Jenkins show a picture that is named in this way.
        if (!verdict.diff.empty()) output = fmt::format("[[ATTACHMENT|{}]]", printable(verdict.diff.native()));
    }
    if (!output.empty()) xml += fmt::format("      <system-out>{}</system-out>\n", xml_text(output));
    return xml + "    </testcase>\n";
}

}  // namespace

std::string junit_report(const Results& results) {
    // A run that found nothing must fail for those who read only this file, too.
    const std::vector<Verdict> nothing{{.name = "discovery", .error = summarize(results)}};
    const std::vector<Verdict>& verdicts = results.selected > 0 ? results.verdicts : nothing;

    std::string cases;
    double seconds = 0;
    for (const Verdict& verdict : verdicts) {
        cases += test_case(verdict);
        seconds += verdict.seconds;
    }
    const auto errors = std::ranges::count(verdicts, Outcome::Error, &Verdict::outcome);
    const auto failures = std::ssize(verdicts) - std::ranges::count_if(verdicts, &Verdict::ok) - errors;
    const std::string totals = fmt::format(R"(name="tessera" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                                           verdicts.size(), failures, errors, seconds);
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0}>
{1}  </testsuite>
</testsuites>
)",
                       totals, cases);
}

}  // namespace tessera
