#pragma once

#include <algorithm>
#include <vector>

namespace tessera {

/// A value over time: linear between its keys and held at the ends.
template <class Value>
struct Track {
    struct Key {
        double time;
        Value value;
    };

    std::vector<Key> keys;  ///< At least one, in order of time.

    Track(const Value& constant) : keys{{0, constant}} {}

    [[nodiscard]] Value at(double time) const {
        const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
        if (next == keys.begin()) return keys.front().value;
        if (next == keys.end()) return keys.back().value;
        const Key& last = *(next - 1);
        return last.value + (next->value - last.value) * ((time - last.time) / (next->time - last.time));
    }
};

}  // namespace tessera
