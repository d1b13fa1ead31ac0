#pragma once

#include <tessera/image/image.hpp>

namespace tessera {

/// What shows through the transparent parts of an image while it is judged.
enum class Backdrop : std::uint8_t { Black, White };

/// The mean LDR-FLIP error between two sRGB images of one size, at 67 pixels per degree: how much of a difference a
/// person sees who flips between them, from 0 for none to 1.
///
/// Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, "FLIP: A Difference Evaluator for Alternating
/// Images", Proc. ACM Comput. Graph. Interact. Tech. 3(2), 2020. The result is the same on every machine.
[[nodiscard]] double mean_flip(const Image16& expected, const Image16& actual, Backdrop backdrop = Backdrop::Black);

}  // namespace tessera
