#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tessera {

/// The end of a message about a name that is not among `known`: `; did you mean "x"?`, or else what there is to choose.
[[nodiscard]] std::string suggest(std::string_view name, std::span<const std::string_view> known);

/// The same without the list of choices: empty unless one of `known` is close.
[[nodiscard]] std::string suggest_if_close(std::string_view name, std::span<const std::string_view> known);

}  // namespace tessera
