#include "scene/figure_poses.hpp"

#include <tessera/math/repeatable.hpp>

namespace tessera::figure {
namespace {

using repeatable::cos_degrees, repeatable::sin_degrees;

constexpr int left = 0, right = to_right;

void set_arm(Posture& posture, int side, const dvec3& shoulder, double elbow) {
    posture.turns[Arm + side] = shoulder;
    posture.turns[Forearm + side].x = -elbow;
}

/// `toe` is the angle of the sole above level.
void set_leg(Posture& posture, int side, double forward, double knee, double toe = 0, double outward = 2) {
    posture.turns[Thigh + side] = {-forward, 0, outward};
    posture.turns[Shin + side].x = knee;
    posture.turns[Foot + side] = {forward - knee - toe, 6, -outward};
}

/// 1 at `peak`, falling smoothly to 0 half a cycle away.
double pulse(double phase, double peak) {
    const double wide = (1 + cos_degrees(phase - peak)) / 2;
    return wide * wide * wide;
}

Posture stand(double /*phase*/) {
    Posture posture;
    for (const int side : {left, right}) {
        set_arm(posture, side, {4, 0, 8}, 14);
        set_leg(posture, side, 0, 0);
    }
    return posture;
}

/// The left heel strikes at phase 0.
Posture walk(double phase) {
    Posture posture;
    for (const int side : {left, right}) {
        const double own = side == left ? phase : phase + 180, swing = cos_degrees(own);
        set_leg(posture, side, 6 + 22 * swing + 10 * pulse(own, 280), 4 + 58 * pulse(own, 255) + 8 * pulse(own, 50),
                16 * pulse(own, 350) - 44 * pulse(own, 225), 0);
        set_arm(posture, side, {4 + 24 * swing, 0, 7}, 24 - 12 * swing);
    }
    posture.turns[Hips].y = -5 * cos_degrees(phase);
    posture.turns[Chest] = {3, 11 * cos_degrees(phase), 0};
    posture.turns[Head].y = -6 * cos_degrees(phase);
    return posture;
}

Posture run(double phase) {
    Posture posture;
    for (const int side : {left, right}) {
        const double own = side == left ? phase : phase + 180, swing = cos_degrees(own);
        set_leg(posture, side, 14 + 38 * cos_degrees(own + 15), 22 + 90 * pulse(own, 265), -80 * pulse(own, 230), 0);
        set_arm(posture, side, {10 + 42 * swing, 0, 9}, 88 - 10 * swing);
    }
    posture.turns[Chest] = {13, 14 * cos_degrees(phase), 0};
    posture.turns[Head] = {-7, -12 * cos_degrees(phase), 0};
    posture.lift = 0.02 * (1 + cos_degrees(2 * phase));
    return posture;
}

Posture wave(double phase) {
    Posture posture = stand(0);
    posture.turns[Arm + right] = {-10, 0, 105};
    posture.turns[Forearm + right] = {0, 0, 55 + 22 * sin_degrees(phase)};
    posture.turns[Hand + right].y = 80;
    posture.turns[Chest].z = -4;
    posture.turns[Head].z = -4;
    return posture;
}

Posture point(double /*phase*/) {
    Posture posture = stand(0);
    set_arm(posture, right, {-102, 0, 0}, 4);
    set_arm(posture, left, {18, 0, 10}, 30);
    set_leg(posture, right, 14, 8);
    set_leg(posture, left, -8, 2);
    posture.turns[Head].x = -8;
    return posture;
}

Posture cheer(double /*phase*/) {
    Posture posture;
    for (const int side : {left, right}) {
        set_arm(posture, side, {0, 0, 145}, 10);
        set_leg(posture, side, 0, 0, 0, 10);
    }
    posture.turns[Chest].x = -6;
    posture.turns[Head].x = -14;
    return posture;
}

Posture sit(double /*phase*/) {
    Posture posture;
    for (const int side : {left, right}) {
        set_arm(posture, side, {-14, 0, 4}, 48);
        set_leg(posture, side, 88, 86, 0, 0);
    }
    posture.turns[Chest].x = 5;
    return posture;
}

}  // namespace

std::span<const Movement> movements() {
    static constexpr Movement all[] = {{"stand", 0, stand}, {"walk", 1, walk},   {"run", 0.7, run}, {"wave", 0.8, wave},
                                       {"point", 0, point}, {"cheer", 0, cheer}, {"sit", 0, sit}};
    return all;
}

}  // namespace tessera::figure
