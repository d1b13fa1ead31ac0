#include "lab/secret.hpp"

#include <array>
#include <fstream>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <tessera/base/error.hpp>

#include "base/os/files.hpp"
#include "live/compile_cache.hpp"

namespace tessera::lab {
namespace {

constexpr std::size_t secret_digits = 32;

std::string random_digits() {
    std::array<unsigned char, secret_digits / 2> bytes{};
    if (RAND_bytes(bytes.data(), bytes.size()) != 1) throw Error("cannot get random numbers for the lab's address");
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string hmac_digits(std::string_view key, std::string_view text) {
    std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
    if (HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
             reinterpret_cast<const unsigned char*>(text.data()), text.size(), bytes.data(), nullptr) == nullptr)
        throw Error("cannot compute the lab's address");
    return fmt::format("{:02x}", fmt::join(bytes, "")).substr(0, secret_digits);
}

/// Kept in a file that only the user can read. Where there can be none, it is new, and pages do not reconnect.
std::string users_key() {
    std::string fresh = random_digits();
    try {
        const std::filesystem::path file = cache_folder() / "lab-key";
        create_directories(file.parent_path());
        if (os::create_private_file(file)) std::ofstream(file) << fresh;
        std::string kept;
        std::ifstream(file) >> kept;
        return kept.size() == secret_digits ? kept : fresh;
    } catch (const std::exception&) {
        return fresh;
    }
}

}  // namespace

Secret::Secret(int port)
    : key(hmac_digits(users_key(), std::to_string(port))),
      nonce(random_digits()),
      path("/" + hmac_digits(key, nonce)) {}

bool Secret::begins(std::string_view request_path) const {
    return request_path.size() >= path.size() && CRYPTO_memcmp(request_path.data(), path.data(), path.size()) == 0;
}

}  // namespace tessera::lab
