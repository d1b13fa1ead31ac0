#include "formats/meshes/ply_records.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include <tessera/base/error.hpp>
#include <tessera/base/os/pages.hpp>

#include "formats/meshes/assembly.hpp"

namespace tessera {
namespace {

constexpr const char* cut_short = "the file is cut short: it holds less than its header declares";

[[gnu::always_inline]] inline double load(const char* bytes, PlyType type, std::endian order) {
    switch (type) {
        case PlyType::Int8: return load_number<std::int8_t>(bytes, order);
        case PlyType::Uint8: return load_number<std::uint8_t>(bytes, order);
        case PlyType::Int16: return load_number<std::int16_t>(bytes, order);
        case PlyType::Uint16: return load_number<std::uint16_t>(bytes, order);
        case PlyType::Int32: return load_number<std::int32_t>(bytes, order);
        case PlyType::Uint32: return load_number<std::uint32_t>(bytes, order);
        case PlyType::Int64: return static_cast<double>(load_number<std::int64_t>(bytes, order));
        case PlyType::Uint64: return static_cast<double>(load_number<std::uint64_t>(bytes, order));
        case PlyType::Float32: return load_number<float>(bytes, order);
        case PlyType::Float64: break;
    }
    return load_number<double>(bytes, order);
}

}  // namespace

PlyRecords::PlyRecords(std::string_view bytes, const PlyHeader& header)
    : encoding_(header.encoding), text_(bytes), binary_(bytes.substr(header.size)) {
    while (text_.remaining().size() > binary_.size()) text_.next_line();
}

[[gnu::always_inline]] inline void PlyRecords::read_numbers(PlyType type, std::size_t count) {
    const bool text = encoding_ == PlyEncoding::Text;
    const std::size_t size = size_of(type);
    if (text ? count > text_.remaining().size() : count * size > binary_.size()) throw Error(cut_short);
    if (filled_ + count > values_.size()) values_.resize(2 * (filled_ + count));
    double* const values = values_.data() + filled_;
    filled_ += count;
    if (text) {
        std::generate_n(values, count, [&] { return text_.number(); });
        return;
    }
    const std::endian order = encoding_ == PlyEncoding::BigEndian ? std::endian::big : std::endian::little;
    for (std::size_t i = 0; i < count; ++i) values[i] = load(&binary_[i * size], type, order);
    binary_.remove_prefix(count * size);
}

void PlyRecords::give_back() {
    constexpr std::size_t block = os::huge_page;
    const char* next = (encoding_ == PlyEncoding::Text ? text_.remaining() : binary_).data();
    void* first = kept_;
    auto spent = static_cast<std::size_t>(next - kept_);
    if (std::align(block, block, first, spent) == nullptr) return;
    os::release_pages(first, block);
    kept_ = static_cast<char*>(first) + block;
}

void PlyRecords::read(const PlyElement& element) {
    const bool text = encoding_ == PlyEncoding::Text;
    if (text && !text_.find_word()) text_.fail(cut_short);
    filled_ = 0;
    starts_.resize(element.properties.size() + 1);
    std::size_t* start = starts_.data();
    for (const PlyProperty& property : element.properties) {
        if (!property.list) {
            read_numbers(property.type, 1);
        } else if (!text || text_.more()) {  // A list that a line leaves out is empty.
            read_numbers(property.length_type, 1);
            const double length = values_[--filled_];
            if (!(length >= 0 && length < 0x1p32)) throw Error(fmt::format("{} is not the length of a list", length));
            read_numbers(property.type, static_cast<std::uint32_t>(length));
        }
        *++start = filled_;
    }
    if (text) text_.next_line();
    if (kept_ != nullptr) give_back();
}

}  // namespace tessera
