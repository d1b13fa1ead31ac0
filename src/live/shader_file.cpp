#include <algorithm>

#include <fmt/core.h>

#include <tessera/base/file.hpp>
#include <tessera/live/folders.hpp>
#include <tessera/live/shader_file.hpp>

#include "base/os/modules.hpp"
#include "embedded/effect_sources.hpp"
#include "live/compile_cache.hpp"
#include "toolchain.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// The first error is the one worth reading, so the compiler stops there. There is no `-Wall`, under which GCC warns of
/// its own intrinsics once they come from a precompiled header.
Words shader_flags(const Compiler& compiler, const std::string& isa, const ShaderOptions& options) {
    return toolchain::flags_of(isa) +
           Words{"-std=c++20",
                 "-fPIC",
                 "-fvisibility=hidden",
                 "-fvisibility-inlines-hidden",
                 "-pipe",
                 "-Werror=return-type",
                 "-I" + header_folder().string()} +
           (options.debug ? Words{"-O0", "-g"} : Words{"-O2", "-DNDEBUG"}) +
           (compiler.is_clang() ? Words{"-ferror-limit=1", "-Xclang", "-fno-pch-timestamp"}
                                : toolchain::gcc_flags() + Words{"-Wfatal-errors"});
}

/// Returns a header whose precompiled form lies beside it, where compilers look for one.
fs::path precompiled_header(const Compiler& compiler, const Words& flags) {
    constexpr std::string_view text = "#include <tessera/shader.hpp>\n";
    const fs::path source = header_folder() / "tessera/shader/prelude.hpp";
    const Product product = compile_cached(compiler, {flags + Words{"-x", "c++-header", source}, ".gch"});
    if (product.file.empty()) {
        throw CompileError(
            "tessera's shader headers do not compile; they need a C++20 compiler, libglm-dev and libhwy-dev",
            product.output);
    }
    fs::path header = fs::path(product.file).replace_extension();
    if (!exists(header)) write_file(header, text);
    return header;
}

/// The mistakes that the headers cannot put into words themselves, as GCC and Clang report them.
std::string hint_for(std::string_view output) {
    // Only the error's own line counts: those around it name `Varyings` whatever the mistake.
    std::string_view error = output.substr(std::min(output.find("error: "), output.size()));
    error = error.substr(0, error.find('\n'));
    const auto says = [&](std::string_view words) { return error.find(words) != std::string_view::npos; };
    if (says("Varyings") && says("no member named"))
        return "hint: a varying must be declared in the struct Varyings, and given a value in vertex()\n";
    if ((says("Rgb") || says("glm::vec")) && says("no member named"))
        return "hint: a value of the draw has no rgb() or xyz(): write vec3(color), or color.a\n";
    if ((says("could not convert") && says("Projected<")) ||
        output.find("with omitted initializer") != std::string_view::npos)
        return "hint: a wide value has no default: vertex() must give every field of Varyings, in their order\n";
    return "";
}

/// For a file that does not compile. Headers that are missing are expected beside it.
std::vector<fs::path> included_by(const Compiler& compiler, const Words& flags, const fs::path& source) {
    const Compiler::Result rule =
        compiler.run(flags + Words{"-w", "-MM", "-MG", "-MT", "product", "-x", "c++", source});
    std::vector<fs::path> files = rule.succeeded ? prerequisites(rule.output) : std::vector<fs::path>();
    for (fs::path& file : files) file = source.parent_path() / file;
    return files;
}

}  // namespace

LoadedShader load_shader(Engine& engine, const fs::path& source, std::vector<fs::path>& files,
                         const ShaderOptions& options) {
    files.push_back(source);
    static_cast<void>(read_file(source));  // Its errors are plainer than the compiler's.
    const Compiler compiler;
    const Words flags = shader_flags(compiler, engine.isa(), options);
    const fs::path library = weakly_canonical(os::library_folder() / fmt::format("tessera-{}.so", engine.isa()));
    const Words linking{"-shared", "-Wl,-z,defs", "-include",       precompiled_header(compiler, flags),
                        "-x",      "c++",         absolute(source), "-x",
                        "none",    library};
    const Product product =
        compile_cached(compiler, {.arguments = flags + linking, .extension = ".so", .versions_kept = 16});

    const std::vector<fs::path> inputs =
        product.file.empty() ? included_by(compiler, flags, absolute(source)) : product.inputs;
    files.insert(files.end(), inputs.begin(), inputs.end());
    if (product.file.empty()) {
        throw CompileError(
            fmt::format("{} does not compile; docs/shaders.md explains the common errors", source.string()),
            product.output + hint_for(product.output));
    }

    LoadedShader loaded{engine.load_effects(product.file), product.compiled, product.output};
    if (loaded.effects.empty()) {
        throw Error(
            fmt::format(R"({} defines no effect: put TESSERA_EFFECT(Struct, "name", "summary"); after the struct)",
                        source.string()));
    }
    return loaded;
}

std::optional<std::string_view> builtin_effect_source(std::string_view name) {
    return find_embedded(embedded::effect_sources, fmt::format("../effects/{}.cpp", name));
}

}  // namespace tessera
