#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <random>
#include <string_view>

namespace tessera::test {

/// Seeded choices that are the same with every standard library.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    /// A fuzzer's bytes make the first choices, four each.
    explicit Random(std::string_view script) : engine_(script.size()), script_(script) {}

    double between(double low, double high) { return low + (high - low) * (static_cast<double>(next()) / 0x1p32); }
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint32_t>(count)); }
    float any_float() { return std::bit_cast<float>(next()); }
    bool chance(double share) { return between(0, 1) < share; }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

private:
    std::uint32_t next() {
        std::uint32_t bits = engine_();
        if (script_.size() < sizeof bits) return bits;
        std::memcpy(&bits, script_.data(), sizeof bits);
        script_.remove_prefix(sizeof bits);
        return bits;
    }

    std::mt19937 engine_;
    std::string_view script_;
};

}  // namespace tessera::test
