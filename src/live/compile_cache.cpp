#include "live/compile_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>

#include <tessera/base/error.hpp>
#include <tessera/base/file.hpp>
#include <tessera/live/file_watcher.hpp>

#include "base/os/files.hpp"
#include "toolchain.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;

std::string digest(std::string_view bytes) { return fmt::format("{:016x}", std::hash<std::string_view>()(bytes)); }

std::string digest_of_files(const std::vector<fs::path>& files) {
    std::string all;
    for (const fs::path& file : files) all += file.string() + (is_regular_file(file) ? digest(read_file(file)) : "");
    return digest(all);
}

/// Tells a whole product from one that a loss of power has cut short, or left with zeros at its end. A precompiled
/// header is too large to read on every run, so only the last mebibyte is.
std::string seal_of(const fs::path& product) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(product, absent);
    if (absent) return "absent";
    std::string end(std::min<std::uintmax_t>(size, 1U << 20U), '\0');
    std::ifstream(product, std::ios::binary).seekg(-std::ssize(end), std::ios::end).read(end.data(), std::ssize(end));
    return fmt::format("{} {}", size, digest(end));
}

fs::path seal_file(const fs::path& product) { return fs::path(product) += ".seal"; }

bool is_whole(const fs::path& product) {
    return exists(seal_file(product)) && read_file(seal_file(product)) == seal_of(product);
}

/// Makes a recipe's folder, and keeps other processes out of it for as long as this one or its compiler works there.
os::FileLock lock_folder(const fs::path& folder) {
    try {
        fs::create_directories(folder);
        std::error_code not_ours;  // Compiled shaders tell as much as their sources, which may be private.
        fs::permissions(folder, fs::perms::owner_all, not_ours);
        fs::last_write_time(folder, fs::file_time_type::clock::now(), not_ours);
        return os::FileLock(folder / "lock");
    } catch (const std::system_error& error) {
        throw Error(fmt::format("{}: cannot keep compiled shaders here: {}; set XDG_CACHE_HOME to a folder of yours",
                                folder.parent_path().string(), error.code().message()));
    }
}

/// Makes room for one more product. Failing to tidy up is no reason to stop.
void prune(const fs::path& folder, const Recipe& recipe) {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> products;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == recipe.extension) products.emplace_back(entry.last_write_time(ignored), entry);
    }
    std::ranges::sort(products, std::greater());
    for (; products.size() >= recipe.versions_kept; products.pop_back()) {
        fs::remove(products.back().second, ignored);
        fs::remove(seal_file(products.back().second), ignored);
    }

    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(30);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.parent_path(), ignored)) {
        if (entry.last_write_time(ignored) < long_ago && fs::exists(entry.path() / "lock", ignored))
            fs::remove_all(entry, ignored);
    }
}

}  // namespace

fs::path cache_folder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    if (cache != nullptr && *cache == '/') return fs::path(cache) / "tessera";
    const char* home = std::getenv("HOME");
    if (home != nullptr && *home == '/') return fs::path(home) / ".cache/tessera";
    throw Error("there is nowhere to keep compiled shaders: set XDG_CACHE_HOME to an absolute path");
}

Product compile_cached(const Compiler& compiler, const Recipe& recipe) {
    const fs::path folder = cache_folder() / digest(fmt::format("{}\n{}\n{}", toolchain::version, compiler.version(),
                                                                fmt::join(recipe.arguments, "\n")));
    const os::FileLock lock = lock_folder(folder);
    const fs::path rule = folder / "inputs.d";
    Product product;
    const auto name_product = [&] {
        product.inputs = prerequisites(read_file(rule));
        product.file = folder / (digest_of_files(product.inputs) + recipe.extension);
    };
    if (exists(rule)) name_product();
    if (is_whole(product.file)) return product;

    const fs::path partial = folder / "partial";
    std::vector<std::string> arguments = recipe.arguments;
    arguments.insert(arguments.end(), {"-MD", "-MT", "product", "-MF", rule, "-o", partial});
    // An input that is saved while the compiler runs would give the old product the new contents' name.
    for (bool settled = false; !settled;) {
        FileWatcher watcher;
        const Compiler::Result result = compiler.run(arguments);
        product = {.compiled = true, .output = result.output};
        if (!result.succeeded) return product;
        name_product();
        watcher.add(product.inputs);
        settled = !watcher.changed();
    }
    prune(folder, recipe);
    fs::rename(partial, product.file);
    write_file(seal_file(product.file), seal_of(product.file));
    return product;
}

}  // namespace tessera
