#include <cstdlib>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <tessera/golden/reports.hpp>

#include "golden/quoting.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"

namespace tessera::test {
namespace {

Results one_failure(const std::string& name, const std::string& object) {
    const Comparison comparison{.changed_pixels = 1024, .different_pixels = 1024, .psnr = 30};
    const Verdict verdict{.name = name,
                          .outcome = Outcome::Differs,
                          .comparison = comparison,
                          .suspects = {{object, "brass", 993, 0.9697, 1}}};
    return {.verdicts = {verdict}, .selected = 1};
}

/// Any bytes but zero, with many of those that mean something to somebody.
std::string awkward_text(Random& random) {
    std::string text;
    for (int i = random.below(10); i > 0; --i) {
        text += random.chance(0.5)
                    ? std::string(1, static_cast<char>(1 + random.below(255)))
                    : random.pick({"'", "\"", "\\", "$", "`", "é", "\n", " ", "~", "*", "!", "\xf0\x9f"});
    }
    return text;
}

TEST_CASE("a failure names the object and the material under it") {
    CHECK(describe(one_failure("a", "lantern").verdicts[0])
              .starts_with("1,024 pixels differ: 97% on `lantern` (material `brass`)\n"));
}

TEST_CASE("markup, control characters and stray bytes stay text in every report") {
    const Results results = one_failure("<b>&\"é\x1b\n\xff]]>\xef\xbf\xbe", "</script>");
    const std::string shown = R"(<b>&"é\x1b\n\xff]]>\ufffe)";

    pugi::xml_document xml;
    REQUIRE(xml.load_string(junit_report(results).c_str()));
    const pugi::xml_node suite = xml.child("testsuites").child("testsuite");
    CHECK(suite.attribute("failures").as_int() == 1);
    CHECK(suite.child("testcase").attribute("name").value() == shown);
    CHECK(suite.child("testcase").child("failure").text().get() == describe(results.verdicts[0]));

    const auto json = nlohmann::json::parse(json_report(results))["results"][0];
    CHECK(json["name"] == "<b>&\"é\x1b\n\ufffd]]>\xef\xbf\xbe");
    CHECK(json["blame"][0]["object"] == "</script>");

    CHECK(html_report(results).find("<b>") == std::string::npos);
}

TEST_CASE("printable text is valid UTF-8 with no control character, and loses none of the letters") {
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const std::string text = printable("A" + awkward_text(random) + "Z");
        CHECK_NOTHROW(nlohmann::json(text).dump());
        CHECK(std::ranges::none_of(text, [](unsigned char byte) { return byte < 32 || byte == 127; }));
        CHECK((text.starts_with('A') && text.ends_with('Z')));
    }
}

TEST_CASE("a shell reads back exactly the words of a quoted command") {
    Random random(2);
    std::vector<std::string> words{"printf", "%s/"};
    std::string expected;
    for (int i = 0; i < 500; ++i) expected += words.emplace_back(awkward_text(random)) + "/";

    const Scratch folder;
    const std::string command = shell_command(words);
    CHECK(printable(command) == command);
    const auto script = folder.write("script", command + " >\"$1\"");
    REQUIRE(std::system(shell_command({"bash", script, folder / "out"}).c_str()) == 0);
    CHECK(read_file(folder / "out") == expected);
}

TEST_CASE("a run that found nothing fails, also in its JUnit file") {
    CHECK(Results().exit_status() == 1);
    CHECK(junit_report({}).find("<error ") != std::string::npos);
}

TEST_CASE("a report replaces an earlier report, and no other file") {
    const Scratch folder;
    const ReportFiles files{folder.path(), folder / "junit.xml"};
    files.write(one_failure("first", "box"));
    files.write(one_failure("second", "box"));
    CHECK(read_file(files.junit).find("second") != std::string::npos);

    folder.write("index.html", "<p>My site");
    CHECK_THROWS_AS(files.write({}), Error);
    CHECK(read_file(folder / "index.html") == "<p>My site");
    CHECK_THROWS_AS(ReportFiles{.junit = folder.write("a.toml", "[image]")}.check(), Error);
}

}  // namespace
}  // namespace tessera::test
