#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace tessera::test {

/// Seeded choices that are the same with every standard library.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) { return low + (high - low) * (static_cast<double>(engine_()) / 0x1p32); }
    int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(count)); }
    bool chance(double share) { return between(0, 1) < share; }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

private:
    std::mt19937 engine_;
};

}  // namespace tessera::test
