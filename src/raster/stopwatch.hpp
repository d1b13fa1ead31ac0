#pragma once

#include <chrono>

#include <tessera/shader/wide/isa.hpp>

namespace tessera::inline TESSERA_ISA {

class Stopwatch {
public:
    /// The milliseconds since the last lap, or since the start.
    double lap() {
        const Clock::time_point before = last_;
        last_ = Clock::now();
        return std::chrono::duration<double, std::milli>(last_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point last_ = Clock::now();
};

}  // namespace tessera::inline TESSERA_ISA
