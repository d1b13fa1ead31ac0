#include <cstdlib>

#include <tessera/golden/doctest.hpp>
#include <tessera/golden/image_files.hpp>
#include <tessera/image/decode.hpp>
#include <tessera/image/png.hpp>

#include "support/scratch.hpp"

namespace tessera::test {
namespace {

namespace fs = std::filesystem;

const Image red({8, 8}, {200, 0, 0, 255});
const Image redder({8, 8}, {202, 0, 0, 255});

struct OneGolden {
    Scratch folder;
    fs::path golden = folder / "golden/a.png";
    fs::path candidate = folder / "results/a.actual.png";
    CheckOptions options{.results = folder / "results"};

    Verdict check(const Image& image) const { return check_golden(image, golden, "a", options); }
};

TEST_CASE_FIXTURE(OneGolden, "a missing golden fails and stays missing, and the candidate is kept as a sound PNG") {
    CHECK(check(red).outcome == Outcome::NoExpected);
    CHECK_FALSE(fs::exists(golden));
    CHECK(read_image_to_compare(candidate) == widened(red));
}

TEST_CASE_FIXTURE(OneGolden, "a pass takes away the pictures of an earlier failure") {
    write_png(golden, red);
    const Verdict failure = check(redder);
    CHECK(failure.outcome == Outcome::Differs);
    CHECK(fs::exists(failure.diff));
    CHECK(check(red).ok());
    CHECK(fs::is_empty(options.results));
}

TEST_CASE_FIXTURE(OneGolden, "a file of the user's under a candidate's name is neither replaced nor removed") {
    write_png(golden, red);
    write_png(candidate, red);
    const Verdict failure = check(redder);
    CHECK(failure.outcome == Outcome::Differs);
    CHECK(failure.notes.size() == 1);
    CHECK(check(red).ok());
    CHECK(read_file(candidate) == encode_png(red));
}

TEST_CASE_FIXTURE(OneGolden, "an update writes a golden that is missing, damaged or beyond the limits, and no other") {
    options.update = true;
    CHECK(check(red).outcome == Outcome::Updated);

    options.judge.limits.max_diff = 2;
    CHECK(check(redder).outcome == Outcome::Passed);
    CHECK(check(Image()).outcome == Outcome::Error);
    CHECK(read_image(golden) == red);

    options.judge.limits = {};
    CHECK(check(redder).outcome == Outcome::Updated);
    CHECK(read_image(golden) == redder);

    write_file(golden, encode_png(red).substr(0, 50));
    CHECK(check(red).outcome == Outcome::Updated);
    CHECK(read_image(golden) == red);
}

TEST_CASE_FIXTURE(OneGolden, "a damaged golden is an error") {
    write_file(golden, encode_png(red).substr(0, 50));
    CHECK(check(red).outcome == Outcome::Error);
}

TEST_CASE_FIXTURE(OneGolden, "one doctest line checks a picture, with limits and an update switch") {
    setenv("TESSERA_UPDATE", "1", 1);
    REQUIRE_GOLDEN(red, golden);
    unsetenv("TESSERA_UPDATE");
    CHECK_GOLDEN(red, golden);
    CHECK_GOLDEN(redder, golden, {.max_diff = 2, .max_pixels = 0});
    CHECK(read_image(golden) == red);
}

TEST_CASE("one doctest line fails for a picture that differs" * doctest::expected_failures(1)) {
    const OneGolden files;
    write_png(files.golden, red);
    setenv("TESSERA_RESULTS", files.options.results.c_str(), 1);
    CHECK_GOLDEN(redder, files.golden);
    unsetenv("TESSERA_RESULTS");
    if (!fs::exists(files.options.results)) throw Error("no candidate was kept");
}

TEST_CASE("folders are compared by name, and a bad or missing file does not stop the rest") {
    const Scratch folder;
    for (const char* name : {"a/same.PNG", "b/same.PNG", "a/sub/off.png", "a/old.png", "b/new.png", "a/bad.png"}) {
        write_png(folder / name, red);
    }
    write_png(folder / "b/sub/off.png", redder);
    for (const char* name : {"b/bad.png", "b/notes.txt", "b/._new.png"}) folder.write(name, "text");
    fs::create_directory_symlink(folder / "a", folder / "a/sub/circle");

    std::vector<std::pair<std::string, Outcome>> seen;
    const auto record = [&](const Verdict& verdict) { seen.emplace_back(verdict.name, verdict.outcome); };
    const Results results = compare_folders(folder / "a", folder / "b", folder / "diffs", {}, record);
    CHECK(seen == decltype(seen){{"bad.png", Outcome::Error},
                                 {"new.png", Outcome::NoExpected},
                                 {"old.png", Outcome::NoActual},
                                 {"same.PNG", Outcome::Passed},
                                 {"sub/off.png", Outcome::Differs}});
    CHECK(results.exit_status() == 2);
    CHECK(read_image(folder / "diffs/sub/off.png").size() == red.size());
}

TEST_CASE("a diff picture never replaces an input") {
    const Scratch folder;
    write_png(folder / "a/x.png", red);
    write_png(folder / "b/x.png", redder);
    fs::create_symlink(folder / "a/x.png", folder / "link.png");
    CHECK_THROWS_AS((void)compare_files(folder / "a/x.png", folder / "b/x.png", folder / "link.png", {}), Error);
    CHECK_THROWS_AS((void)compare_folders(folder / "a", folder / "b", folder / "b/../a/", {}, {}), Error);
    CHECK(read_image(folder / "a/x.png") == red);
}

}  // namespace
}  // namespace tessera::test
