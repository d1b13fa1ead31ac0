#pragma once

/// The functions of libm that scene code needs, with the same bits on every processor.
///
/// The C library picks its versions by processor, so nothing that reaches a pixel may call them. These use only
/// + − × ÷ and √, and are within 1e-14 of the true value (relative for `exp`, and 1e-13 for `pow`).
namespace tessera::repeatable {

inline constexpr double pi = 3.14159265358979323846;

/// Exact at multiples of 90°.
[[nodiscard]] double sin_degrees(double angle);
[[nodiscard]] double cos_degrees(double angle);
[[nodiscard]] double tan_degrees(double angle);

[[nodiscard]] double sin(double radians);
[[nodiscard]] double cos(double radians);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double acos(double x);

[[nodiscard]] double exp(double x);
[[nodiscard]] double log(double x);

/// For `base` ≥ 0.
[[nodiscard]] double pow(double base, double exponent);

}  // namespace tessera::repeatable
