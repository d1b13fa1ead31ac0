#pragma once

#include <tessera/golden/verdict.hpp>

namespace tessera {

/// Encodes the pixels afresh, at eight bits: a browser would apply the gamma or the profile of the original file.
[[nodiscard]] ReportPicture report_picture(const Image16& image);

}  // namespace tessera
