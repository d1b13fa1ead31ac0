#include "formats/meshes/ply_records.hpp"

#include <fmt/core.h>

#include <tessera/base/error.hpp>

#include "formats/meshes/assembly.hpp"

namespace tessera {
namespace {

double load(const char* bytes, PlyType type, std::endian order) {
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

void PlyRecords::read_numbers(PlyType type, double count) {
    if (!(count >= 0 && count < 0x1p32)) throw Error(fmt::format("{} is not the length of a list", count));
    const auto whole = static_cast<std::size_t>(count);
    if (encoding_ == PlyEncoding::Text) {
        for (std::size_t i = 0; i < whole; ++i) values_.push_back(text_.number());
        return;
    }
    const std::size_t size = size_of(type);
    if (whole * size > binary_.size()) throw Error("the file is cut short: it holds less than its header declares");
    const std::endian order = encoding_ == PlyEncoding::BigEndian ? std::endian::big : std::endian::little;
    for (std::size_t i = 0; i < whole; ++i) values_.push_back(load(&binary_[i * size], type, order));
    binary_.remove_prefix(whole * size);
}

void PlyRecords::read(const PlyElement& element) {
    const bool text = encoding_ == PlyEncoding::Text;
    if (text && !text_.find_word()) text_.fail("the file is cut short: it holds less than its header declares");
    values_.clear();
    starts_.assign(1, 0);
    for (const PlyProperty& property : element.properties) {
        if (!property.list) {
            read_numbers(property.type, 1);
        } else if (!text || text_.more()) {  // A list that a line leaves out is empty.
            read_numbers(property.length_type, 1);
            const double length = values_.back();
            values_.pop_back();
            read_numbers(property.type, length);
        }
        starts_.push_back(values_.size());
    }
    if (text) text_.next_line();
}

}  // namespace tessera
