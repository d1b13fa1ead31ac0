"""The benchmark's scenes. Each function writes its assets into the folder `out`, and returns the scene's text."""
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

import assets

Maker = Callable[[Path, Generator], str]
SIZE = (1920, 1080)


def toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, (list, tuple, np.ndarray)):
        return "[" + ", ".join(map(toml, value)) + "]"
    return f"{value:.5f}" if isinstance(value, float) else json.dumps(value)


def table(header: str, **keys: object) -> str:
    return header + "\n" + "".join(f"{key} = {toml(value)}\n" for key, value in keys.items()) + "\n"


def view(rng: Generator, samples: int, position: Sequence[float], look_at: Sequence[float], fov: int = 45) -> str:
    return (table("[image]", size=SIZE, samples=samples)
            + table("[camera]", position=np.array(position) + rng.uniform(-.15, .15, 3), look_at=look_at,
                    fov=fov, near=.1, far=400)
            + table("[[light]]", direction=[-.5, -1, -.35], intensity=.9))


def hall(out: Path, rng: Generator, samples: int = 1) -> str:
    """An interior of about 260,000 triangles: normal maps, trilinear textures, two lights."""
    text = view(rng, samples, [1.2, 1.8, 19], [-2, 2.6, 0], 60)
    text += table("[[light]]", position=[0, 4, 10], color="#ffd9a0", intensity=9)
    for i in range(6):
        assets.write_stone(out / f"stone{i}.png", rng, 1024)
        assets.write_bumps(out / f"bumps{i}.png", rng, 1024)
        tiling = [[6, 12], [10, 3], [2, 3], [2, 3], [1, 1], [2, 1]][i]
        text += table(f"[material.m{i}]", effect="blinn_phong", texture=f"stone{i}.png", tiling=tiling,
                      normal_map=f"bumps{i}.png", normal_tiling=tiling, specular=[.3, .3, .3], gloss=40,
                      cull="none" if i == 4 else "back")
    assets.write_glb(out / "column.glb", assets.column())
    assets.write_glb(out / "curtain.glb", assets.curtain(rng.uniform(0, 6)))
    assets.write_glb(out / "boulder.glb", assets.rock(rng, 64, 32))
    objects: list[dict[str, object]] = [
        dict(shape="plane", scale=[22, 1, 44], material="m0"),
        dict(shape="plane", scale=[22, 1, 44], rotation=[180, 0, 0], position=[0, 10, 0], material="m0"),
        dict(shape="quad", scale=[22, 10, 1], position=[0, 5, -22], material="m1")]
    for side in (-1, 1):
        objects.append(dict(shape="quad", scale=[44, 10, 1], rotation=[0, -90 * side, 0],
                            position=[11 * side, 5, 0], material="m1"))
        for z in range(-18, 19, 4):
            objects += [dict(model="column.glb", position=[x * side, y, z], material=m)
                        for x, y, m in ((3.5, 0, "m2"), (3.5, 5, "m3"), (7.5, 0, "m3"))]
            objects.append(dict(model="curtain.glb", position=[3.5 * side, 5, z + 2],
                                rotation=[0, 90, 0], material="m4"))
        objects += [dict(model="boulder.glb", position=[2 * side, .5, z], scale=.6, material="m5")
                    for z in range(-10, 15, 6)]
    return text + "".join(table("[[object]]", **objects[i]) for i in rng.permutation(len(objects)))


def scan(out: Path, rng: Generator) -> str:
    """One mesh of two million triangles, most of them about a pixel in size."""
    assets.write_glb(out / "scan.glb", assets.rock(rng, 1414, 708))
    return (view(rng, 1, [0, .6, 3.3], [0, 0, 0])
            + table("[material.clay]", effect="blinn_phong", color="#c8a080", specular=[.2, .2, .2])
            + table("[[object]]", model="scan.glb", material="clay"))


def crowd(out: Path, rng: Generator) -> str:
    """A thousand instanced figures with planar stencil shadows: four million triangles."""
    assets.write_glb(out / "figure.glb", assets.figure())
    assets.write_stone(out / "cloth.png", rng, 256)
    assets.write_stone(out / "field.png", rng, 1024)
    spots = [dict(position=[1.3 * (i % 40 - 19.5) + rng.uniform(-.3, .3), 0, -1.6 * (i // 40)],
                  rotation=[0, rng.uniform(0, 360), 0]) for i in rng.permutation(1000).tolist()]
    return (view(rng, 1, [0, 13, 13], [0, 0, -11], 50)
            + table("[material.field]", effect="lambert", texture="field.png", tiling=[20, 20])
            + table("[material.cloth]", effect="half_lambert", texture="cloth.png")
            + table("[material.shadow]", effect="planar_shadow", cull="back")
            + table("[[object]]", shape="plane", scale=300, material="field")
            + table("[[object]]", model="figure.glb", material="cloth", extra_passes=["shadow"],
                    instances=spots))


def clouds(out: Path, rng: Generator) -> str:
    """Twelve blended, fogged layers, each of which fills the picture."""
    assets.write_cloud(out / "cloud.png", rng, 1024)
    assets.write_stone(out / "land.png", rng, 1024)
    text = (view(rng, 1, [0, 30, 20], [0, 0, 0])
            + table("[fog]", mode="exp", color="#9db4d0", density=.02)
            + table("[material.land]", effect="lambert", texture="land.png", tiling=[6, 6])
            + table("[[object]]", shape="plane", scale=200, material="land"))
    for i in range(12):
        text += table(f"[material.c{i}]", effect="unlit", texture="cloud.png", blend="alpha",
                      tiling=[5, 5], offset=rng.uniform(0, 1, 2), scroll=[.01, 0])
        text += table("[[object]]", shape="plane", scale=200, position=[0, 2 + i, 0], material=f"c{i}")
    return text


def gallery(out: Path, rng: Generator) -> str:
    """A mirror floor, a sky, Fresnel and refraction, and frosted glass, all multisampled."""
    assets.write_glb(out / "orb.glb", assets.rock(rng, 96, 48))
    assets.write_bumps(out / "frost.png", rng, 512)
    faces = [f"sky{i}.png" for i in range(6)]
    for face in faces:
        assets.write_stone(out / face, rng, 512)
    text = (view(rng, 4, [0, 3, 10], [0, 1, 0])
            + table("[environment]", sky="sky") + table("[cubemap.sky]", faces=faces)
            + table("[material.floor]", effect="planar_reflection", color="#405060", blur=1.5, samples=4)
            + table("[material.glass]", effect="frosted_glass", normal_map="frost.png", amount=.8,
                    grab="once", bleed=True)
            + table("[[object]]", shape="plane", scale=30, material="floor"))
    effects = ["reflection", "refraction", "fresnel"]
    text += "".join(table(f"[material.{e}]", effect=e, color=rng.uniform(.05, .4, 3)) for e in effects)
    for i in range(15):
        text += table("[[object]]", model="orb.glb", position=[2.8 * (i % 5 - 2), 1.3, -3 * (i // 5)],
                      rotation=rng.uniform(0, 360, 3), material=effects[i % 3])
    for x in (-2.6, 2.6):
        text += table("[[object]]", shape="quad", scale=3, position=[x, 1.5, 3], material="glass")
    return text


def globe(out: Path, rng: Generator, triangles: int) -> str:
    """One mesh, which covers the same pixels however many triangles it has."""
    assets.write_glb(out / f"globe{triangles}.glb", assets.globe(triangles))
    return (view(rng, 1, [0, .6, 3], [0, 0, 0]) + table("[material.clay]", effect="blinn_phong")
            + table("[[object]]", model=f"globe{triangles}.glb", material="clay"))


def cubes(out: Path, rng: Generator, count: int) -> str:
    """Separate objects in eight materials, all in view, which cover about the same pixels however many they are."""
    text = view(rng, 1, [0, 0, 4], [0, 0, 0])
    text += "".join(table(f"[material.m{i}]", effect="lambert", color=rng.uniform(.1, 1, 3)) for i in range(8))
    return text + "".join(
        table("[[object]]", shape="cube", position=place, rotation=turn, scale=2 / count ** .5, material=f"m{i % 8}")
        for i, (place, turn) in enumerate(zip(rng.uniform(-1, 1, (count, 3)) * [2, 1, .5],
                                              rng.uniform(0, 360, (count, 3)))))


def still_life(out: Path, rng: Generator) -> str:
    """Three lit shapes on a floor, at four samples."""
    return (view(rng, 4, [0, 2, 5], [0, .4, 0]) + table("[material.paint]", effect="blinn_phong", color="#c8a080")
            + table("[[object]]", shape="plane", scale=8, material="paint")
            + "".join(table("[[object]]", shape=shape, position=[x, .5, 0], material="paint")
                      for shape, x in (("cube", -1.5), ("sphere", 0), ("torus", 1.5))))


WORKLOADS: dict[str, Maker] = {"hall": hall, "hall_msaa": partial(hall, samples=4), "scan": scan, "crowd": crowd,
                               "clouds": clouds, "gallery": gallery}


def write_scene(path: Path, make: Maker, seed: int) -> Path:
    path.write_text(make(path.parent, np.random.default_rng(seed)))
    return path
