// The three ways to move a camera. Each gives a new one.

import { clamp } from "./dom.js";

/** @typedef {import("./server.js").Camera} Camera */
/** @typedef {number[]} Vector */

/**
 * a + b · times.
 * @type {(a: Vector, b: Vector, times?: number) => Vector}
 */
const plus = (a, b, times = 1) => a.map((along, axis) => along + b[axis] * times);
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector) => Vector} */
const unit = (a) => a.map((along) => along / Math.hypot(...a));

/**
 * The camera's axes, as the renderer finds them.
 * @param {Camera} camera
 */
function axesOf(camera) {
    const offset = plus(camera.position, camera.target, -1);
    const back = unit(offset);
    const pole = unit(camera.up);
    let right = cross(pole, back);
    if (Math.hypot(...right) < 1e-9) right = cross(Math.abs(back[2]) < 0.9 ? [0, 0, -1] : [0, 1, 0], back);
    return { distance: Math.hypot(...offset), back, pole, right: unit(right) };
}

/**
 * Round the target, in radians. It stops short of the poles.
 * @param {Camera} camera @param {number} across @param {number} down @returns {Camera}
 */
export function orbit(camera, across, down) {
    const { distance, back, pole, right } = axesOf(camera);
    const fromPole = clamp(Math.acos(clamp(dot(back, pole), -1, 1)) - down, 0.01, Math.PI - 0.01);
    const level = plus(plus([0, 0, 0], cross(right, pole), Math.cos(across)), right, -Math.sin(across));
    const out = plus(camera.target, level, distance * Math.sin(fromPole));
    return { ...camera, position: plus(out, pole, distance * Math.cos(fromPole)) };
}

/**
 * Makes the target follow the pointer, which has moved by these shares of the picture's height.
 * @param {Camera} camera @param {number} across @param {number} down @returns {Camera}
 */
export function pan(camera, across, down) {
    const { distance, back, right } = axesOf(camera);
    const height = camera.height || 2 * distance * Math.tan((camera.fov * Math.PI) / 360);
    const shift = plus(plus([0, 0, 0], right, -across * height), cross(back, right), down * height);
    return { ...camera, position: plus(camera.position, shift), target: plus(camera.target, shift) };
}

/** @param {Camera} camera @param {number} factor Above 1 to move away. @returns {Camera} */
export function zoom(camera, factor) {
    const limited = (/** @type {number} */ length) =>
        clamp(length * factor, 1e-9 * Math.max(Math.hypot(...camera.target), 1e-9), 1e25);
    if (camera.height) return { ...camera, height: limited(camera.height) };
    const { distance, back } = axesOf(camera);
    return { ...camera, position: plus(camera.target, back, limited(distance)) };
}
