#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <tessera/shader/wide/lanes.hpp>

// Ways to move data between memory and lanes that need no gather instruction. They serve the sampler and the
// rasterizer. Shaders have no use for them.

namespace tessera::inline TESSERA_ISA {

/// How many of the lanes before `lane` are in `bits`.
TESSERA_INLINE int count_below(std::uint32_t bits, int lane) { return std::popcount(bits & ((1U << lane) - 1)); }

/// Four consecutive 32-bit words in each lane.
template <int N>
struct Records {
    Ints<N> a{Uninitialized{}}, b{Uninitialized{}}, c{Uninitialized{}}, d{Uninitialized{}};

    /// Lane n reads 16 bytes at `base + index[n] · Stride`. `index` is an array or `Ints`.
    template <std::size_t Stride, class Indices>
    TESSERA_INLINE static Records load(const void* base, const Indices& index) {
        return load_two<Stride>(base, base, index).first;
    }

    /// The same places in two arrays, for little more than the price of one.
    template <std::size_t Stride, class Index>
    TESSERA_INLINE static std::pair<Records, Records> load_two(const void* first, const void* second,
                                                               const Index* index) {
        Records one;
        Records other;
        TESSERA_EACH_PART(Ints<N>, {
            const auto words = native::load_records<Stride>(first, second, index + i * native::width);
            one.set_part(i, words.first);
            other.set_part(i, words.second);
        });
        return {one, other};
    }

    template <std::size_t Stride>
    TESSERA_INLINE static std::pair<Records, Records> load_two(const void* first, const void* second, Ints<N> index) {
        alignas(64) std::uint32_t indices[N];
        index.store(reinterpret_cast<std::int32_t*>(indices));
        asm("" : "+m"(indices));  // Reading them back from memory is faster than extracting them from registers.
        return load_two<Stride>(first, second, +indices);
    }

    TESSERA_INLINE void set_part(int i, const native::Words& words) {
        a.parts[i] = words.a;
        b.parts[i] = words.b;
        c.parts[i] = words.c;
        d.parts[i] = words.d;
    }

    TESSERA_INLINE void store(std::int32_t* to) const {
        TESSERA_EACH_PART(Ints<N>, {
            native::store_records(a.parts[i], b.parts[i], c.parts[i], d.parts[i], to + 4 * i * native::width);
        });
    }
};

/// A place in a row for each lane, where the lanes of one register lie close together.
/// Reading a row is then one load and one permutation. Rows need a register's room after their end.
template <int N>
class Window {
public:
    /// For places that never fall and never skip a value. `first` holds the same values as `places`.
    TESSERA_INLINE static Window rising(Ints<N> places, const std::int32_t* first) {
        Window window;
        TESSERA_EACH_PART(Ints<N>, {
            const std::int32_t low = first[i * native::width];
            const std::int32_t high = first[(i + 1) * native::width - 1];
            const std::int32_t aligned = low & -native::width;  // An aligned load touches one cache line, not two.
            window.starts_[i] = high - aligned < native::width ? aligned : low;
            window.offsets_.parts[i] = native::subtract(places.parts[i], native::splat(window.starts_[i]));
        });
        return window;
    }

    /// Deals consecutive values to the lanes of `bits`, which undoes `store_packed`.
    TESSERA_INLINE static Window dealing(std::uint32_t bits) {
        Window window;
        TESSERA_EACH_PART(Ints<N>, {
            window.starts_[i] = count_below(bits, i * native::width);
            window.offsets_.parts[i] = native::ranks(bits >> (i * native::width));
        });
        return window;
    }

    TESSERA_INLINE Floats<N> read(const float* row) const {
        TESSERA_BY_PARTS(Floats<N>, native::load_permuted(row + starts_[i], offsets_.parts[i]));
    }

private:
    TESSERA_INLINE Window() {}

    std::int32_t starts_[Ints<N>::part_count];
    Ints<N> offsets_{Uninitialized{}};
};

/// Stores the lanes of `bits` side by side. All of `to[0, N)` may be written.
template <class T, int N>
TESSERA_INLINE void store_packed(Lanes<T, N> values, std::uint32_t bits, T* to) {
    TESSERA_EACH_PART(Ints<N>, {
        const int before = count_below(bits, i * native::width);
        native::store_packed(values.parts[i], bits >> (i * native::width), to + before);
    });
}

/// `table[index]`, for a table of 16.
template <int N>
TESSERA_INLINE Ints<N> look_up(const std::int32_t* table, Ints<N> index) {
    TESSERA_BY_PARTS(Ints<N>, native::look_up(table, index.parts[i]));
}

/// `a + (b − a) · t / 2¹⁵` on each 16-bit half.
template <int N>
TESSERA_INLINE Ints<N> mix_halves(Ints<N> a, Ints<N> b, Ints<N> t) {
    TESSERA_BY_PARTS(Ints<N>, native::mix_halves(a.parts[i], b.parts[i], t.parts[i]));
}

}  // namespace tessera::inline TESSERA_ISA
