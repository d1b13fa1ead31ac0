#pragma once

#include <string>
#include <string_view>

namespace tessera::json {

/// Mends what editors and exporters put in JSON, and that can mean only one thing: comments, a comma after the last
/// item, and a code fence. `NaN` and `Infinity` become strings, which are refused only where a number is needed.
/// Lines and columns stay as they were.
[[nodiscard]] std::string mend_json(std::string_view text);

}  // namespace tessera::json
