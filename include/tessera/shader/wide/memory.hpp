#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <tessera/shader/wide/lanes.hpp>

// Ways to move data between memory and lanes that need no gather instruction. They serve the sampler and the
// rasterizer. Shaders have no use for them.

namespace tessera::inline TESSERA_ISA {

/// How many of the lanes before `lane` are in `bits`.
TESSERA_INLINE int count_below(std::uint32_t bits, int lane) { return std::popcount(bits & ((1U << lane) - 1)); }

/// Asks for the cache line at any address, valid or not.
TESSERA_INLINE void prefetch(const void* address) {
    __builtin_prefetch(address);
    asm volatile("");  // GCC drops the calls of a function that does nothing but prefetch.
}

template <class Value>
TESSERA_INLINE void prefetch(const Value* values, std::size_t count) {
    const char* bytes = reinterpret_cast<const char*>(values);
    for (std::size_t offset = 0; offset < count * sizeof(Value); offset += 64) prefetch(bytes + offset);
}

/// Indices to load from. Reading them back from memory is faster than extracting them from registers.
template <int N>
struct Indices {
    alignas(64) std::uint32_t values[N];

    TESSERA_INLINE explicit Indices(Ints<N> index) {
        index.store(reinterpret_cast<std::int32_t*>(values));
        asm("" : "+m"(values));
    }
};

/// Four consecutive 32-bit words in each lane.
template <int N>
struct Records {
    Ints<N> a{Uninitialized{}}, b{Uninitialized{}}, c{Uninitialized{}}, d{Uninitialized{}};

    /// Lane n reads 16 bytes at `base + index[n] · Stride`.
    template <std::size_t Stride, class Index>
    TESSERA_INLINE static Records load(const void* base, const Index* index) {
        Records records;
        TESSERA_EACH_PART(Ints<N>, {
            const native::Words words = native::load_records<Stride>(base, index + i * native::width);
            records.a.parts[i] = words.a;
            records.b.parts[i] = words.b;
            records.c.parts[i] = words.c;
            records.d.parts[i] = words.d;
        });
        return records;
    }

    template <std::size_t Stride>
    TESSERA_INLINE static Records load(const void* base, Ints<N> index) {
        return load<Stride>(base, Indices<N>(index).values);
    }

    TESSERA_INLINE void store(std::int32_t* to) const {
        TESSERA_EACH_PART(Ints<N>, {
            native::store_records(a.parts[i], b.parts[i], c.parts[i], d.parts[i], to + 4 * i * native::width);
        });
    }
};

/// In each lane, the highest of the 4×4 values from its index on.
template <int N>
TESSERA_INLINE Floats<N> highest_in_square(const float* values, int row_length, const Indices<N>& first) {
    TESSERA_BY_PARTS(Floats<N>, native::highest_in_square(values, row_length, first.values + i * native::width));
}

/// A place in a row for each lane, where the lanes of one register lie close together.
/// Reading a row is then one load and one permutation. Rows need a register's room after their end.
template <int N>
class Window {
public:
    /// For the places `codes[n] >> shift`, which never fall and never skip a value.
    TESSERA_INLINE static Window rising(const std::int32_t* codes, int shift) {
        const Ints<N> places = Ints<N>::load(codes) >> shift;
        Window window;
        TESSERA_EACH_PART(Ints<N>, {
            const std::int32_t low = codes[i * native::width] >> shift;
            const std::int32_t high = codes[(i + 1) * native::width - 1] >> shift;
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

/// Stands in for a `Window` whose lanes all have one place.
template <int N>
struct OnePlace {
    int place;

    TESSERA_INLINE Floats<N> read(const float* row) const { return row[place]; }
};

/// Stores the lanes of `bits` side by side. All of `to[0, N)` may be written.
template <class T, int N>
TESSERA_INLINE void store_packed(Lanes<T, N> values, std::uint32_t bits, T* to) {
    TESSERA_EACH_PART(Ints<N>, {
        const int before = count_below(bits, i * native::width);
        native::store_packed(values.parts[i], bits >> (i * native::width), to + before);
    });
}

/// Stores the two words of each lane side by side.
template <int N>
TESSERA_INLINE void store_pairs(Ints<N> a, Ints<N> b, std::int32_t* to) {
    TESSERA_EACH_PART(Ints<N>, native::store_pairs(a.parts[i], b.parts[i], to + 2 * i * native::width));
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
