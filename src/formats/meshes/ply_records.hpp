#pragma once

#include <span>

#include "formats/meshes/ply_header.hpp"
#include "formats/meshes/scanner.hpp"

namespace tessera {

/// Reads the body of a PLY file one record at a time, in any encoding.
class PlyRecords {
public:
    PlyRecords(std::string_view bytes, const PlyHeader& header);

    /// From now on, the memory of what has been read goes back to the system, and those bytes turn to zero.
    void consume(std::string& bytes) { kept_ = bytes.data(); }

    /// Throws `Error` if the file ends first.
    void read(const PlyElement& element);

    /// A property of the record that was read last.
    [[nodiscard]] double value(std::size_t property) const { return values_[starts_[property]]; }
    [[nodiscard]] std::span<const double> list(std::size_t property) const {
        return {values_.data() + starts_[property], values_.data() + starts_[property + 1]};
    }

private:
    void read_numbers(PlyType type, std::size_t count);
    void give_back();

    PlyEncoding encoding_;
    Scanner text_;
    std::string_view binary_;
    char* kept_ = nullptr;
    std::size_t filled_ = 0;
    std::vector<double> values_;
    std::vector<std::size_t> starts_;
};

}  // namespace tessera
