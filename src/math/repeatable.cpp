#include <cmath>
#include <limits>

#include <tessera/math/repeatable.hpp>

namespace tessera::repeatable {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// ln 2 in two parts. The first has so few bits that whole multiples of it are exact.
constexpr double ln2_high = 0x1.62e42fee00000p-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

/// Taylor's series for |x| ≤ π/4: of cos x for `first` = 1, and of sin x / x for `first` = 2.
double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2) sum = 1 - sum * (x * x) * (1.0 / (n * (n + 1)));
    return sum;
}

/// sin(angle + quarters · 90°)
double shifted_sine(double angle, int quarters) {
    if (!std::isfinite(angle)) return not_a_number;
    const double turn = std::fmod(angle, 360.0);
    const double nearest = std::round(turn / 90);
    const double x = (turn - 90 * nearest) * (pi / 180);
    const int quadrant = (static_cast<int>(nearest) + quarters + 4) % 4;
    const double magnitude = quadrant % 2 == 0 ? x * alternating_series(x, 2) : alternating_series(x, 1);
    return quadrant < 2 ? magnitude : 0 - magnitude;
}

/// x + x·s/3 + x·s²/5 + …, for |s| ≤ 0.04: atanh x when s = x², and atan x when s = −x².
double odd_series(double x, double s) {
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) sum = sum * s + 1.0 / n;
    return x * sum;
}

/// For 0 ≤ t ≤ 1.
double atan(double t) {
    for (int i = 0; i < 2; ++i) t /= 1 + std::sqrt(1 + t * t);  // Each step halves the angle.
    return 4 * odd_series(t, -t * t);
}

}  // namespace

double sin_degrees(double angle) { return shifted_sine(angle, 0); }
double cos_degrees(double angle) { return shifted_sine(angle, 1); }
double tan_degrees(double angle) { return sin_degrees(angle) / cos_degrees(angle); }

double sin(double radians) { return sin_degrees(radians * (180 / pi)); }
double cos(double radians) { return cos_degrees(radians * (180 / pi)); }

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    if (across == 0 && up == 0) return 0;
    const double angle = up <= across ? atan(up / across) : pi / 2 - atan(across / up);
    return std::copysign(x < 0 ? pi - angle : angle, y);
}

double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double exp(double x) {
    if (std::isnan(x)) return x;
    if (std::abs(x) > 750) return x > 0 ? infinity : 0;
    const double twos = std::round(x / ln2_high);
    const double rest = (x - twos * ln2_high) - twos * ln2_low;
    double sum = 1;
    for (int n = 14; n >= 1; --n) sum = 1 + sum * rest * (1.0 / n);
    return std::ldexp(sum, static_cast<int>(twos));
}

double log(double x) {
    if (!(x > 0)) return x == 0 ? -infinity : not_a_number;
    if (x == infinity) return x;
    int twos = 0;
    double mantissa = std::frexp(x, &twos);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        --twos;
    }
    const double t = (mantissa - 1) / (mantissa + 1);
    return twos * ln2_high + (2 * odd_series(t, t * t) + twos * ln2_low);
}

double pow(double base, double exponent) { return exponent == 0 ? 1 : exp(exponent * log(base)); }

}  // namespace tessera::repeatable
