#include <fstream>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/golden/reports.hpp>

namespace tessera {
namespace {

namespace fs = std::filesystem;

void check_replaceable(const fs::path& path, std::string_view sign_of_a_report, std::string_view option) {
    std::error_code absent;
    if (!fs::is_regular_file(path, absent) || fs::is_empty(path, absent)) return;
    std::string start(512, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    if (start.find(sign_of_a_report) == std::string::npos) {
        throw Error(
            fmt::format("{}: {} would replace this file, which is not a report; move it, or choose another place",
                        path.string(), option));
    }
}

}  // namespace

void ReportFiles::check() const {
    if (!html_folder.empty()) {
        check_replaceable(html_folder / "index.html", R"(<meta name="generator" content="tessera">)", "--report");
    }
    if (!junit.empty()) check_replaceable(junit, "<testsuite", "--junit");
}

void ReportFiles::write(const Results& results) const {
    check();
    if (!junit.empty()) write_file(junit, junit_report(results));
    if (!html_folder.empty()) write_file(html_folder / "index.html", html_report(results));
}

}  // namespace tessera
