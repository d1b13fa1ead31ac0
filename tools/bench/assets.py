"""Procedural meshes and images for the benchmark's scenes."""
import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]
Mesh = dict[str, Array]  # glTF's attributes, and "indices".
Field = Callable[[Array, Array], Any]  # An array for each (u, v): u runs right and v down, as seen from outside.
Point = tuple[float, float, float]
TAU = 2 * np.pi


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-20))


def grid_indices(columns: int, rows: int) -> Array:
    corner = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).ravel().astype(np.uint32)
    below = corner + columns + 1
    return np.ravel(np.stack([corner, below, corner + 1, corner + 1, below, below + 1], -1))


def surface(point: Field, columns: int, rows: int) -> Mesh:
    v, u = np.meshgrid(np.linspace(0, 1, rows + 1), np.linspace(0, 1, columns + 1), indexing="ij")
    inner, step = np.clip(v, 1e-4, 1 - 1e-4), 1e-6
    along = point(u + step, inner) - point(u - step, inner)
    down = point(u, inner + step) - point(u, inner - step)
    return {
        "POSITION": point(u, v).reshape(-1, 3),
        "NORMAL": unit(np.cross(unit(down), unit(along))).reshape(-1, 3),
        "TANGENT": np.concatenate([unit(along), np.ones_like(u)[..., None]], -1).reshape(-1, 4),
        "TEXCOORD_0": np.stack([u, v], -1).reshape(-1, 2),
        "indices": grid_indices(columns, rows),
    }


def on_sphere(u: Array, v: Array) -> Array:
    ring = np.sin(np.pi * v)
    return np.stack(np.broadcast_arrays(ring * np.sin(TAU * u), np.cos(np.pi * v), ring * np.cos(TAU * u)), -1)


def globe(triangles: int) -> Mesh:
    """A unit sphere, which is quick to make at any size."""
    rows = round((triangles / 4) ** .5)
    points = on_sphere(np.linspace(0, 1, 2 * rows + 1), np.linspace(0, 1, rows + 1)[:, None]).reshape(-1, 3)
    return {"POSITION": points, "NORMAL": points, "indices": grid_indices(2 * rows, rows)}


def lathe(radius: Field, height: Field, columns: int, rows: int, at: Point = (0, 0, 0)) -> Mesh:
    return surface(lambda u, v: np.stack([radius(u, v) * np.sin(TAU * u), height(u, v),
                                          radius(u, v) * np.cos(TAU * u)], -1) + at, columns, rows)


def figure() -> Mesh:
    """A standing figure of 2,016 triangles, whose limbs overlap as seen from any light."""
    def limb(at: Point, width: float, height: float) -> Mesh:
        return lathe(lambda u, v: width * np.sin(np.pi * v), lambda u, v: height * np.cos(np.pi * v), 14, 12, at)

    limbs = [limb((0, 1.62, 0), .14, .17), limb((0, 1.13, 0), .24, .42), limb((-.3, 1.1, .05), .08, .36),
             limb((.3, 1.1, -.05), .08, .36), limb((-.12, .45, -.05), .11, .45), limb((.12, .45, .05), .11, .45)]
    for index, mesh in enumerate(limbs):
        mesh["indices"] += index * len(mesh["POSITION"])
    return {key: np.concatenate([mesh[key] for mesh in limbs]) for key in limbs[0]}


def column() -> Mesh:
    return lathe(lambda u, v: .45 + .025 * np.cos(TAU * 16 * u) + .25 * (2 * v - 1) ** 12,
                 lambda u, v: 5 * (1 - v), 96, 16)


def curtain(phase: float) -> Mesh:
    return surface(lambda u, v: np.stack([2.6 * (u - .5), 4.6 - 3.4 * v, .2 * v * np.sin(TAU * 5 * u + phase)], -1),
                   48, 24)


def rock(rng: Generator, columns: int, rows: int) -> Mesh:
    waves = [(rng.normal(size=3) * 2 ** octave, rng.uniform(0, TAU), .11 / 1.9 ** octave)
             for octave in range(6) for _ in range(3)]

    def point(u: Array, v: Array) -> Any:
        out = on_sphere(u, v)
        return out * np.asarray(1 + sum(size * np.sin(out @ wave + phase) for wave, phase, size in waves))[..., None]
    return surface(point, columns, rows)


def write_glb(path: Path, mesh: Mesh) -> None:
    arrays = [values.astype("<u4" if key == "indices" else "<f4") for key, values in mesh.items()]
    views, accessors, length = [], [], 0
    for index, (key, data) in enumerate(zip(mesh, arrays)):
        accessors.append({"bufferView": index, "count": len(data),
                          "componentType": 5125 if key == "indices" else 5126,
                          "type": "SCALAR" if key == "indices" else f"VEC{data.shape[1]}"})
        if key == "POSITION":
            accessors[-1] |= {"min": data.min(0).tolist(), "max": data.max(0).tolist()}
        views.append({"buffer": 0, "byteOffset": length, "byteLength": data.nbytes})
        length += data.nbytes
    slots = {key: index for index, key in enumerate(mesh)}
    primitive = {"indices": slots.pop("indices"), "attributes": slots}
    head = json.dumps({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                       "meshes": [{"primitives": [primitive]}], "accessors": accessors, "bufferViews": views,
                       "buffers": [{"byteLength": length}]}).encode()
    head += b" " * (-len(head) % 4)
    with path.open("wb") as file:
        file.write(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(head) + length, len(head), b"JSON") + head)
        file.write(struct.pack("<I4s", length, b"BIN\0"))
        file.writelines(data.tobytes() for data in arrays)


def noise(rng: Generator, size: int, slope: float = 1.5) -> Array:
    """Tiling noise in [0, 1], whose spectrum falls with the given slope."""
    across, down = np.meshgrid(np.fft.rfftfreq(size, 1), np.fft.fftfreq(size, 1))
    frequency = np.hypot(across, down) * size
    field = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(size, size))) / np.maximum(frequency, 3) ** slope)
    return np.asarray((field - field.min()) / np.ptp(field))


def write_png(path: Path, values: Array) -> None:
    Image.fromarray(np.round(255 * np.clip(values, 0, 1)).astype(np.uint8)).save(path, compress_level=1)


def write_stone(path: Path, rng: Generator, size: int) -> None:
    write_png(path, (.35 + .65 * noise(rng, size, 1.2))[..., None] * rng.uniform(.6, 1, 3))


def write_bumps(path: Path, rng: Generator, size: int) -> None:
    height = noise(rng, size, 2) * size / 40
    slopes = [np.roll(height, 1, 1) - np.roll(height, -1, 1), np.roll(height, -1, 0) - np.roll(height, 1, 0)]
    write_png(path, unit(np.stack([*slopes, np.ones_like(height)], -1)) * .5 + .5)


def write_cloud(path: Path, rng: Generator, size: int) -> None:
    shade = .75 + .25 * noise(rng, size)
    write_png(path, np.stack([shade, shade, shade, .03 + .5 * noise(rng, size, 1.7) ** 3], -1))
