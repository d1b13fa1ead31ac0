#include <tessera/shader/program.hpp>

namespace tessera::inline TESSERA_ISA::tuned {
namespace {

template <class Element>
TESSERA_INLINE Vec4 fetch_four(const std::vector<Element>& values, const std::uint32_t* vertices) {
    const auto words = Records<lane_count>::load<sizeof(Element)>(values.data(), vertices);
    return {float_from_bits(words.a), float_from_bits(words.b), float_from_bits(words.c), float_from_bits(words.d)};
}

}  // namespace

Vec2 fetch(const std::vector<vec2>& values, const std::uint32_t* vertices, vec2 missing) {
    return values.empty() ? Vec2(missing) : fetch_four(values, vertices).xy();
}

Vec3 fetch(const std::vector<vec3>& values, const std::uint32_t* vertices, vec3 missing) {
    return values.empty() ? Vec3(missing) : fetch_four(values, vertices).xyz();
}

Vec4 fetch(const std::vector<vec4>& values, const std::uint32_t* vertices, vec4 missing) {
    return values.empty() ? Vec4(missing) : fetch_four(values, vertices);
}

}  // namespace tessera::inline TESSERA_ISA::tuned
