#include <algorithm>
#include <iterator>
#include <sstream>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/image/video.hpp>

#include "base/child_process.hpp"
#include "base/os/child.hpp"
#include "image/writers/writers.hpp"

namespace tessera {
namespace {

std::string ffmpeg_program() {
    const std::optional<std::string> program = os::find_program("ffmpeg");
    if (!program) {
        throw Error(
            "GIF, MP4 and WebM are written by the program ffmpeg, which is not on the PATH: install the package "
            "ffmpeg (`apt install ffmpeg`), or write numbered pictures");
    }
    return *program;
}

ivec2 encoded_size(const VideoSettings& settings) {
    return settings.format == VideoFormat::Mp4 ? (settings.size + 1) / 2 * 2 : settings.size;
}

std::string codec_options(const VideoSettings& settings) {
    // Without tags, players guess the matrix from the size, and colours shift.
    constexpr std::string_view colors =
        "-vf scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd+full_chroma_inp -color_range tv "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
    const int loss = 100 - settings.quality.value_or(75);
    if (settings.format == VideoFormat::Mp4) {
        return fmt::format("{} -c:v libx264 -preset fast -crf {} -pix_fmt yuv420p -movflags +faststart -f mp4", colors,
                           8 + loss * 2 / 5);
    }
    if (settings.format == VideoFormat::Webm) {
        return fmt::format("{} -c:v libvpx-vp9 -cpu-used 4 -row-mt 1 -b:v 0 -crf {} -pix_fmt {} -f webm", colors,
                           10 + loss / 2, settings.transparent ? "yuva420p" : "yuv420p");
    }
    // One palette and an ordered dither keep still parts still. Browsers slow a GIF down if it passes 50 a second.
    return fmt::format("-vf {}split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif",
                       settings.fps > 50 ? "fps=50:eof_action=pass," : "");
}

std::vector<std::string> ffmpeg_command(const VideoSettings& settings) {
    const ivec2 size = encoded_size(settings);
    std::istringstream options(
        fmt::format("-v error -f rawvideo -pix_fmt rgba -s {}x{} -framerate {} -i pipe:0 -fflags +bitexact {} "
                    "-y file:/proc/self/fd/1",
                    size.x, size.y, settings.fps, codec_options(settings)));
    std::vector<std::string> command{ffmpeg_program()};
    command.insert(command.end(), std::istream_iterator<std::string>(options), {});
    return command;
}

Rgba8 video_pixel(Rgba8 pixel, const VideoSettings& settings) {
    if (pixel.a == 255 || (settings.transparent && settings.format == VideoFormat::Webm)) return pixel;
    Rgba8 flat = over_white(pixel);
    if (settings.transparent && settings.format == VideoFormat::Gif && pixel.a < 128) flat.a = 0;
    return flat;
}

}  // namespace

void require_ffmpeg() { std::ignore = ffmpeg_program(); }

VideoEncoder::VideoEncoder(const VideoSettings& settings)
    : settings_(settings), ffmpeg_(std::make_unique<FedChild>(ffmpeg_command(settings))) {}

VideoEncoder::~VideoEncoder() = default;

void VideoEncoder::add(const Image& frame) {
    if (frame.size() != settings_.size) throw Error("the frames of a video must all be of one size");
    Image sent(encoded_size(settings_));
    for (int y = 0; y < sent.height; ++y) {
        const Rgba8* row = &frame.at(0, std::min(y, frame.height - 1));
        for (int x = 0; x < sent.width; ++x) sent.at(x, y) = video_pixel(row[std::min(x, frame.width - 1)], settings_);
    }
    ffmpeg_->feed({reinterpret_cast<const char*>(sent.pixels.data()), sent.pixels.size() * sizeof(Rgba8)});
}

std::string VideoEncoder::finish() { return ffmpeg_->finish(); }

}  // namespace tessera
