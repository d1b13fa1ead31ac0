#pragma once

#include <string>
#include <string_view>

namespace tessera {

/// Valid UTF-8 on one line: control characters, invisible ones and stray bytes become escapes such as \x1b.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace tessera
