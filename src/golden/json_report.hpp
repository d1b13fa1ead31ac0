#pragma once

#include <tessera/golden/verdict.hpp>

namespace tessera {

/// `json_report` for the page's script: with printable names, the pictures as data URLs, and no `<`, which could end
/// the element that holds it.
[[nodiscard]] std::string page_data(const Results& results);

}  // namespace tessera
