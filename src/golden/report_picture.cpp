#include "golden/report_picture.hpp"

#include <algorithm>

#include <tessera/image/png.hpp>

namespace tessera {

ReportPicture report_picture(const Image16& image) {
    Image narrow(image.size());
    std::ranges::transform(image.pixels, narrow.pixels.begin(), [](Rgba16 pixel) {
        const auto byte = [](std::uint16_t value) { return static_cast<std::uint8_t>((value + 128) / 257); };
        return Rgba8{byte(pixel.r), byte(pixel.g), byte(pixel.b), byte(pixel.a)};
    });
    ReportPicture picture{encode_png(narrow)};
    if (std::ranges::any_of(narrow.pixels, [](Rgba8 pixel) { return pixel.a < 255; })) {
        for (Rgba8& pixel : narrow.pixels) pixel.a = 255;
        picture.opaque_png = encode_png(narrow);
    }
    return picture;
}

}  // namespace tessera
