#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include <sys/mman.h>

namespace tessera {

/// Reserves room in a vector or a string, on huge pages if it is large. That saves most of the time of filling it.
template <class Container>
void reserve_large(Container& container, std::size_t count) {
    if (count <= container.capacity()) return;
    container.reserve(count);
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    void* first = container.data();
    std::size_t bytes = count * sizeof(*container.data());
    if (std::align(huge_page, huge_page, first, bytes) != nullptr)
        madvise(first, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

/// Memory for plain values, left uninitialised and aligned for any vector.
template <class Value>
class Buffer {
    static_assert(std::is_trivially_copyable_v<Value>);

public:
    Buffer() = default;
    explicit Buffer(std::size_t count) { make_room(count); }

    /// Holds at least `count` values afterwards. If it has to grow, what it held is lost.
    void make_room(std::size_t count) {
        if (count <= capacity_) return;
        // Huge pages save most of the page faults of a first touch, and the TLB misses of reading a texture.
        constexpr std::size_t huge_page = std::size_t{2} << 20U;
        const std::size_t bytes = count * sizeof(Value);
        const std::size_t alignment = bytes >= huge_page ? huge_page : 64;
        values_.reset();
        capacity_ = 0;
        values_.reset(
            static_cast<Value*>(std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment)));
        if (!values_) throw std::bad_alloc();
        if (alignment == huge_page) madvise(values_.get(), bytes, MADV_HUGEPAGE);
        capacity_ = count;
    }

    [[nodiscard]] Value* data() { return values_.get(); }
    [[nodiscard]] const Value* data() const { return values_.get(); }
    Value& operator[](std::size_t index) { return data()[index]; }
    const Value& operator[](std::size_t index) const { return data()[index]; }

private:
    struct Free {
        void operator()(Value* values) const { std::free(values); }
    };

    std::unique_ptr<Value, Free> values_;
    std::size_t capacity_ = 0;
};

}  // namespace tessera
