#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/asset_folder.hpp"
#include "formats/json/json.hpp"

namespace tessera::gltf {

using json::Json;
using json::JsonDocument;

/// Counts the bytes that a model unpacks to. Any thread may spend.
class Budget {
public:
    /// Throws `Error` at `place` once the sum passes `limits::decompressed_bytes`.
    void spend(std::uint64_t count, std::uint64_t bytes_each, const Json& place);

private:
    std::atomic<std::uint64_t> spent_ = 0;
};

/// The bytes of a `data:` URI, or nothing for any other.
[[nodiscard]] std::optional<std::string> decode_data_uri(const Json& uri);

/// `byteLength` bytes from `byteOffset` on, as `range` gives them.
[[nodiscard]] std::string_view slice(std::string_view bytes, const Json& range);

/// A file's JSON and its buffers, which are read and decompressed when first used. The file's bytes must outlive it.
class Document {
public:
    /// Throws `Error` for another version of glTF, and for a required extension that is not supported.
    Document(std::string_view bytes, AssetFolder& folder);

    [[nodiscard]] Json operator[](std::string_view key) const { return json_.root()[key]; }
    [[nodiscard]] AssetFolder& folder() { return folder_; }
    [[nodiscard]] Budget& budget() { return budget_; }

    /// The bytes of the buffer view that `index` names.
    [[nodiscard]] std::string_view view(const Json& index);

private:
    struct Chunks {
        std::string_view json;
        std::optional<std::string_view> binary;
    };

    [[nodiscard]] static Chunks split(std::string_view bytes);
    [[nodiscard]] std::string_view buffer(const Json& index);
    [[nodiscard]] std::string_view load(const Json& uri, std::size_t buffer);
    void check_version() const;
    void check_extensions();

    Chunks chunks_;
    JsonDocument json_;
    AssetFolder& folder_;
    Budget budget_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<std::size_t, std::string> inline_buffers_;
    std::map<std::filesystem::path, std::string> files_;
    std::map<std::size_t, std::string> unpacked_views_;
};

}  // namespace tessera::gltf
