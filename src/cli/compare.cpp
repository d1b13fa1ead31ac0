#include <fmt/core.h>
#include <tbb/global_control.h>

#include <tessera/base/error.hpp>
#include <tessera/base/limits.hpp>
#include <tessera/golden/image_files.hpp>

#include "cli/outputs.hpp"
#include "cli/scene_options.hpp"
#include "cli/verdicts.hpp"

namespace tessera::cli {
namespace {

namespace fs = std::filesystem;

class Compare : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("EXPECTED", Arguments::Count::One, "An image, or a folder of them", store(expected_));
        arguments.positional("ACTUAL", Arguments::Count::One, "Another of the same kind", store(actual_));
        arguments.option("--diff", "PATH", "Draw the difference: in a PNG, or for folders in a folder", store(diff_));
        arguments.option("--threads", "N", "Default: the cores that the process may use",
                         store_integer(threads_, 1, limits::threads));
        verdicts_.declare_limits(arguments);
        verdicts_.declare_reports(arguments);
        arguments.examples(
            "  tessera compare old.png new.png --diff diff.png\n"
            "  tessera compare golden out --max-diff 2 --max-pixels 0.1% --report report");
    }

    Exit run() override {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads_);
        verdicts_.reports.check();
        std::error_code unreadable;  // Reading it says why.
        const bool folders = fs::is_directory(expected_, unreadable) || fs::is_directory(actual_, unreadable);
        return folders ? run_on_folders() : run_on_files();
    }

private:
    [[nodiscard]] Exit run_on_folders() const {
        for (const fs::path& path : {expected_, actual_}) {
            if (!fs::is_directory(path)) {
                throw Error(fmt::format("{}: {}; give two images or two folders", path.string(),
                                        fs::exists(path) ? "this is not a folder" : "there is no such folder"));
            }
        }
        const auto print = [&](const Verdict& verdict) { verdicts_.print(verdict); };
        return verdicts_.conclude(compare_folders(expected_, actual_, diff_, verdicts_.judge(), print));
    }

    [[nodiscard]] Exit run_on_files() const {
        require_png_name(diff_);
        const Results results{.verdicts = {compare_files(expected_, actual_, diff_, verdicts_.judge())}, .selected = 1};
        const Verdict& verdict = results.verdicts[0];
        fmt::print("{}\n", verdicts_.json ? json_report(verdict) : describe(verdict));
        verdicts_.reports.write(results);
        return static_cast<Exit>(results.exit_status());
    }

    fs::path expected_;
    fs::path actual_;
    fs::path diff_;
    int threads_ = SceneOptions::usable_cores();
    VerdictOptions verdicts_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace tessera::cli
