#include <algorithm>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/golden/suite.hpp>

#include "golden/in_order.hpp"
#include "golden/paths.hpp"
#include "golden/quoting.hpp"

namespace tessera {
namespace {

TestLimits overridden(TestLimits limits, const TestLimits& given) {
    const bool counts_given = given.max_pixels || given.max_pixels_percent;
    if (given.max_diff) limits.max_diff = given.max_diff;
    if (counts_given) {
        limits.max_pixels = given.max_pixels;
        limits.max_pixels_percent = given.max_pixels_percent;
    }
    // A scene's FLIP limit would silence the other limits given.
    if (given.max_flip || given.max_diff || counts_given) limits.max_flip = given.max_flip;
    return limits;
}

std::string accept_command(const SceneTest& test, const SuiteOptions& options) {
    std::vector<std::string> words{options.program, "test", as_argument(test.scene), "--update"};
    if (test.golden_option != Selection().golden)
        words.insert(words.end(), {"--golden", as_argument(test.golden_option)});
    words.insert(words.end(), options.arguments.begin(), options.arguments.end());
    return shell_command(words);
}

Verdict run_test(const Engine& engine, const SceneTest& test, const SuiteOptions& options) {
    LoadOptions strict = options.load;
    strict.strict = true;
    LoadLog log;
    SceneFile file = load_scene(test.scene, engine.effects(), strict, log);
    if (std::ranges::any_of(log.files, [&](const auto& input) { return same_file(input, test.golden); })) {
        throw Error(fmt::format("{}: the scene reads this file, so it cannot be its golden; choose another --golden",
                                test.golden.string()));
    }
    CheckOptions check = options.check;
    check.judge.limits = overridden(file.test, check.judge.limits);

    Renderer renderer(engine, std::move(file.scene), options.tuning);
    Verdict verdict = check_golden(renderer.render(options.shot), test.golden, test.name, check,
                                   [&] { return renderer.visible_surfaces(options.shot); });
    verdict.scene = test.scene;
    verdict.notes.insert(verdict.notes.end(), log.notes.begin(), log.notes.end());
    if (!verdict.ok() && !check.update) verdict.accept_command = accept_command(test, options);
    return verdict;
}

}  // namespace

Results run_tests(const Engine& engine, const Suite& suite, const SuiteOptions& options,
                  const std::function<void(const Verdict&)>& on_verdict) {
    Results results{.orphans = suite.orphans, .selected = suite.selected};
    for (const SceneTest& test : suite.tests) {
        results.verdicts.push_back({.name = test.name, .scene = test.scene, .expected = test.golden});
    }
    judge_in_order(
        results.verdicts,
        [&](std::size_t index, Verdict& verdict) { verdict = run_test(engine, suite.tests[index], options); },
        on_verdict);
    return results;
}

}  // namespace tessera
