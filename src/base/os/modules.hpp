#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace tessera::os {

/// Where this library is. Its modules and helper programs lie beside it.
[[nodiscard]] const std::filesystem::path& library_folder();

/// The file of one of tessera's own modules, such as "avx2" or "jit".
[[nodiscard]] std::filesystem::path module_file(std::string_view name);

/// A shared library. It is never closed, since effects, kernels and renderers point into it.
class Module {
public:
    /// When the functions that it calls are looked up.
    enum class Binding : std::uint8_t { Now, Lazy };

    /// Throws `Error`, with the loader's reason.
    explicit Module(const std::filesystem::path& file, Binding binding = Binding::Now);

    /// Searches its dependencies too. Throws `Error` if there is none of this name.
    [[nodiscard]] void* symbol(const char* name) const;

    template <class Function>
    [[nodiscard]] Function* function(const char* name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

    /// Identifies the library that defines a symbol: this one or a dependency. Null if none does.
    [[nodiscard]] const void* owner_of(const char* name) const;

private:
    void* handle_;
};

}  // namespace tessera::os
