#include <cstdlib>
#include <utility>

#include <tessera/base/error.hpp>
#include <tessera/golden/check.hpp>
#include <tessera/image/decode.hpp>
#include <tessera/image/png.hpp>

#include "golden/artefact.hpp"
#include "golden/paths.hpp"
#include "golden/report_picture.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;

/// Returns the path, or none after a note: the test has its outcome whether or not its pictures can be kept.
fs::path keep(const fs::path& path, std::string png, Verdict& verdict) {
    try {
        write_artefact(path, std::move(png));
        return path;
    } catch (const Error& error) {
        verdict.notes.emplace_back(error.what());
        return {};
    }
}

std::optional<Image16> read_golden(Verdict& verdict) {
    if (is_absent(verdict.expected)) {
        verdict.outcome = Outcome::NoExpected;
        return std::nullopt;
    }
    try {
        return read_image_to_compare(verdict.expected);
    } catch (const Error& error) {
        verdict.outcome = Outcome::Error;
        verdict.error = error.what();
        return std::nullopt;
    }
}

void update_golden(const Image& actual, Verdict& verdict) {
    try {
        write_png(verdict.expected, actual);
        verdict.outcome = Outcome::Updated;
        if (!verdict.error.empty()) verdict.notes.push_back(std::exchange(verdict.error, {}));
    } catch (const Error& error) {
        verdict.outcome = Outcome::Error;
        verdict.error = error.what();
    }
}

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

Verdict check_golden(const Image& actual, const fs::path& golden, const std::string& name, const CheckOptions& options,
                     const std::function<std::vector<VisibleSurface>()>& surfaces) {
    Verdict verdict{.name = name, .expected = golden};
    if (actual.pixels.empty()) {
        verdict.error = "the picture has no pixels";
        return verdict;
    }
    const fs::path candidate_path = options.results / (name + ".actual.png");
    const fs::path diff_path = options.results / (name + ".diff.png");
    remove_artefact(candidate_path);
    remove_artefact(diff_path);

    const TestLimits& limits = options.judge.limits;
    const Image16 wide = widened(actual);
    const std::optional<Image16> expected = read_golden(verdict);
    std::string diff_png;
    if (expected) {
        verdict.comparison = compare_images(*expected, wide, limits, options.judge.flip);
        verdict.outcome = verdict.comparison->match ? Outcome::Passed : Outcome::Differs;
        if (verdict.ok()) return verdict;
        diff_png = encode_png(diff_picture(*expected, wide, limits));
        if (surfaces && verdict.comparison->same_size()) {
            verdict.suspects = blame(different_pixels(*expected, wide, limits), surfaces());
        }
    }
    if (options.judge.report_pictures) {
        if (expected) verdict.expected_picture = report_picture(*expected);
        verdict.actual_picture = report_picture(wide);
        verdict.diff_picture.png = diff_png;
    }

    if (options.update) update_golden(actual, verdict);
    if (verdict.ok()) return verdict;
    verdict.actual = keep(candidate_path, encode_png(actual), verdict);
    if (expected) verdict.diff = keep(diff_path, std::move(diff_png), verdict);
    return verdict;
}

Verdict check_golden(const Image& actual, const fs::path& golden, const TestLimits& limits) {
    CheckOptions options{.judge = {limits}, .update = environment("TESSERA_UPDATE") == "1"};
    if (const std::string_view results = environment("TESSERA_RESULTS"); !results.empty()) options.results = results;

    // The whole path names the pictures, so that those of goldens in different folders do not meet.
    fs::path name = path_within(golden, ".").value_or((fs::current_path() / golden).lexically_normal().relative_path());
    Verdict verdict = check_golden(actual, golden, name.replace_extension().string(), options);
    if (!verdict.ok() && !options.update) verdict.notes.emplace_back("to accept it, run again with TESSERA_UPDATE=1");
    return verdict;
}

}  // namespace tessera
