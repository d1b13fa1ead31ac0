#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace tessera::test {

using ProbeInput = std::array<float, 6>;
using ProbeOutput = std::array<float, 4>;

/// Runs the wide function `name` on each input. `subject` is the `Texels` for those that sample.
using Probe = void(std::string_view name, const void* subject, const std::vector<ProbeInput>& inputs,
                   std::vector<ProbeOutput>& outputs);

}  // namespace tessera::test
