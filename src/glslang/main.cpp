// tessera-glslang STAGE SECONDS BYTES
//
// Compiles the GLSL on standard input, within those limits, and writes SPIR-V or else glslang's messages.

#include <cstdlib>
#include <iostream>
#include <sstream>

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "base/os/process_limits.hpp"

namespace {

/// Taking glslang's tables apart would cost as much as making them.
[[noreturn]] void answer(std::string_view bytes) {
    std::_Exit(std::cout.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush() ? 0 : 1);
}

/// No SPIR-V target is set, since each one brings rules that shaders for WebGL and old OpenGL break.
[[noreturn]] void compile(EShLanguage stage, const char* source) {
    constexpr auto rules = static_cast<EShMessages>(EShMsgRelaxedErrors | EShMsgSuppressWarnings);
    glslang::InitializeProcess();
    glslang::TShader shader(stage);
    shader.setStrings(&source, 1);
    if (!shader.parse(GetDefaultResources(), 100, false, rules)) answer(shader.getInfoLog());

    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) answer(program.getInfoLog());

    std::vector<unsigned> words;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    glslang::GlslangToSpv(*program.getIntermediate(stage), words, &logger, &options);
    if (logger.getAllMessages().find("Missing functionality") != std::string::npos)
        answer("ERROR: it calls a built-in function that is not supported, such as noise1");
    answer({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(unsigned)});
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 4) {
        std::cerr << "tessera runs this program to compile GLSL.\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    tessera::os::limit_this_process(std::strtoull(arguments[2], nullptr, 10), std::strtoull(arguments[3], nullptr, 10));
    try {
        std::ostringstream input;
        input << std::cin.rdbuf();
        compile(std::string_view(arguments[1]) == "vertex" ? EShLangVertex : EShLangFragment, input.str().c_str());
    } catch (const std::exception&) {
        answer("ERROR: compiling it needs more memory than the limit; is an array or a struct very large?");
    }
}
