#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tessera/base/printable.hpp>

namespace tessera {

/// Printable text for an XML element or attribute. Line breaks stay.
[[nodiscard]] std::string xml_text(std::string_view text);

/// One printable line from which a shell reads exactly these words.
[[nodiscard]] std::string shell_command(const std::vector<std::string>& words);

}  // namespace tessera
