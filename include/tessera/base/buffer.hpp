#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include <tessera/base/os/pages.hpp>

namespace tessera {

/// Reserves room in a vector or a string, on huge pages if it is large. That saves most of the time of filling it.
template <class Container>
void reserve_large(Container& container, std::size_t count) {
    if (count <= container.capacity()) return;
    container.reserve(count);
    void* first = container.data();
    std::size_t bytes = count * sizeof(*container.data());
    if (std::align(os::huge_page, os::huge_page, first, bytes) != nullptr)
        os::prefer_huge_pages(first, bytes / os::huge_page * os::huge_page);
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
        const std::size_t bytes = count * sizeof(Value);
        const std::size_t alignment = bytes >= os::huge_page ? os::huge_page : 64;
        values_.reset();
        capacity_ = 0;
        values_.reset(
            static_cast<Value*>(std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment)));
        if (!values_) throw std::bad_alloc();
        if (alignment == os::huge_page) os::prefer_huge_pages(values_.get(), bytes);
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
