from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pinhole import Pinhole

import tessera

ALL = ["depth", "position", "normal", "camera_normal", "uv", "id"]
FRONT = {"size": (20, 20), "camera": {"position": [0, 0, 5], "ortho_height": 2}}


def quads(*materials, **keys):
    """One behind the other, at depths 5, 6 and so on."""
    return {"material": {f"m{index}": material for index, material in enumerate(materials)},
            "object": [{"shape": "quad", "material": f"m{index}", "position": [0, 0, -index], "scale": 2}
                       for index in range(len(materials))], **keys}


@pytest.mark.parametrize("seed", range(6))
def test_data_is_what_a_ray_through_the_pixels_centre_meets(seed):
    random = np.random.default_rng(seed)
    triangles = random.uniform(-1.2, 1.2, (4, 3, 3))
    uvs = random.uniform(0, 1, (4, 3, 2))
    shift = np.array([300, -20, 7])
    scene = tessera.load({"object": [{"mesh": tessera.Mesh(corners / 2, [[0, 1, 2]], uvs=uv), "scale": 2,
                                      "position": shift} for corners, uv in zip(triangles, uvs)]})
    camera = Pinhole.at_random(seed)
    camera.t -= camera.r @ shift
    frame = scene.render(**camera.view(), outputs=ALL)

    depth, nearest, weights, clear = camera.cast(triangles + shift)
    hit = (nearest >= 0)[..., None]
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normal = (normals / np.linalg.norm(normals, axis=1)[:, None])[nearest] * hit
    normal *= -np.sign((normal * camera.rays()).sum(-1))[..., None]
    assert (clear & hit[..., 0]).sum() > 200
    assert_array_equal(frame.id[clear], nearest[clear] + 1)
    for name, expected, tolerance in [
            ("depth", depth, 2e-3), ("position", (camera.eye() + camera.rays() * depth[..., None]) * hit, 2e-3),
            ("normal", normal, 1e-5), ("camera_normal", normal @ camera.r.T, 1e-5),
            ("uv", (uvs[nearest] * weights[..., None]).sum(-2) * hit, 2e-3)]:
        assert_allclose(getattr(frame, name)[clear], expected[clear], atol=tolerance, rtol=0, err_msg=name)


def test_data_does_not_depend_on_the_samples_or_the_region_and_leaves_the_colour_alone():
    scene = tessera.load({"object": [{"shape": "torus"}, {"shape": "figure"}], "image": {"ground": "mirror"}})
    whole = scene.render(size=(90, 70), samples=8, outputs=ALL)
    part = scene.render(size=(90, 70), samples=1, outputs=ALL, region=(33, 21, 40, 30))
    assert set(np.unique(whole.id)) == {0, 1, 2}
    for name in ALL:
        assert_array_equal(getattr(part, name), getattr(whole, name)[21:51, 33:73])
    assert_array_equal(whole.color, scene.render(size=(90, 70), samples=8).color)


@pytest.mark.parametrize("outputs", [ALL, ["uv", "id"]])
def test_data_that_comes_with_the_colour_equals_that_of_a_pass_of_its_own(outputs):
    """With one sample and opaque objects, one pass draws both."""
    Path("dots.glsl").write_text("void mainImage(out vec4 c, in vec2 p) { if (sin(p.x) > 0.5) discard; c = vec4(1); }")
    holes = {"effect": "unlit", "texture": "holes", "alpha_cutoff": 0.5}
    scene = tessera.load({
        "light": [{"direction": [-1, -2, -1]}], "image": {"ground": "shadow"} if outputs == ALL else {},
        "texture": {"holes": {"noise": ["transparent", "white"]}},
        "material": {"holes": holes, "dots": {"shader": "dots.glsl"}, "clay": {"effect": "lambert"}},
        "object": [{"shape": "figure", "material": "clay"}, {"shape": "torus", "material": "clay"}] + (
            [] if outputs == ALL else [{"shape": "cube", "material": "holes", "position": [0.6, 0, 0.5]},
                                       {"shape": "sphere", "material": "dots", "position": [-0.6, 0, 0.5]}])})
    together = scene.render(size=(150, 90), samples=1, outputs=outputs, region=(3, 5, 141, 83))
    apart = scene.render(size=(150, 90), samples=2, outputs=outputs, region=(3, 5, 141, 83))
    assert len(np.unique(together.id)) == (3 if outputs == ALL else 5)
    for name in outputs:
        assert_array_equal(getattr(together, name), getattr(apart, name))
    assert_array_equal(together.color, scene.render(size=(150, 90), samples=1, region=(3, 5, 141, 83)).color)


def test_each_instance_and_each_node_has_an_id_and_a_name():
    Path("two.obj").write_text("v -1 -1 0\nv 0 -1 0\nv 0 0 0\nv 1 -1 0\no left\nf 1 2 3\no right\nf 2 4 3\n")
    scene = tessera.load({"object": [{"model": "two.obj", "instances": [{}, {"position": [0, 1, 0]}]}]})
    frame = scene.render(**FRONT, outputs="id")
    assert [frame.id_names[frame.id[y, x]] for y in (18, 8) for x in (7, 12)] == [
        "two[0]/left", "two[0]/right", "two[1]/left", "two[1]/right"]
    assert scene.id_names == frame.id_names


@pytest.mark.parametrize("keys, depth", [
    ({"color": [1, 1, 1, 0.6], "blend": "alpha"}, 5), ({"color": [1, 1, 1, 0.4], "blend": "alpha"}, 6),
    ({"color": [1, 1, 1, 0.4], "alpha_cutoff": 0.5}, 6), ({"blend": "additive"}, 6), ({"blend": "multiply"}, 6),
    ({"effect": "frosted_glass"}, 5)])
def test_a_surface_counts_where_it_covers_half_and_light_that_is_added_does_not(keys, depth):
    scene = tessera.load(quads({"effect": "unlit", **keys}, {"effect": "unlit"}))
    assert_allclose(scene.render(**FRONT, outputs="depth").depth, depth, rtol=1e-6)


def test_the_vertex_stage_and_the_discards_of_glsl_and_unity_shaders_count():
    Path("half.vert").write_text("varying vec2 at; void main() { at = uv; gl_Position = projectionMatrix * "
                                 "modelViewMatrix * vec4(position + vec3(0, 0, 0.5), 1); }")
    Path("half.frag").write_text("varying vec2 at; void main() { if (at.x < 0.5) discard; gl_FragColor = vec4(1); }")
    Path("Half.shader").write_text("""Shader "Half" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        v2f_img vert(appdata_base v) {
            v2f_img o; o.pos = UnityObjectToClipPos(v.vertex + float4(v.normal * 0.5, 0)); o.uv = v.texcoord; return o;
        }
        fixed4 frag(v2f_img i) : SV_Target { clip(i.uv.x - 0.5); return 1; }
        ENDCG } } }""")
    for material in ({"shader": "half.frag", "vertex_shader": "half.vert"}, {"shader": "Half.shader"}):
        scene = tessera.load(quads(material, {"effect": "unlit"}))
        for camera in (FRONT["camera"], {"position": [0, 0, 5], "fov": 15}):
            depth = scene.render(size=(20, 20), camera=camera, outputs="depth").depth
            assert_allclose(depth, np.tile([6] * 10 + [4] * 10, (20, 1)), rtol=1e-5)


def test_a_depth_that_the_shader_writes_counts():
    Path("sunk.frag").write_text("#version 300 es\nprecision highp float; out vec4 color;\n"
                                 "void main() { color = vec4(1); gl_FragDepth = 0.75; }")
    scene = tessera.load(quads({"shader": "sunk.frag"}))
    depth = scene.render(size=(8, 8), camera={"position": [0, 0, 2], "near": 1, "far": 9}, outputs="depth").depth
    assert_allclose(depth, 1 * 9 / (9 - 0.75 * (9 - 1)), rtol=1e-5)


def test_the_sky_turns_with_an_off_centre_principal_point():
    scene = tessera.load({"cubemap": {"sky": {"gradient": [[1, 0, 0], [0, 0, 0], [0, 1, 0]]}},
                          "environment": {"sky": "sky"}})
    color = scene.render(size=(9, 30), camera={"position": [0, 0, 1], "intrinsics": [20, 20, 4, 7]}).color
    assert color[6, 4, 0] > 0 and color[8, 4, 1] > 0 and not color[7, 4, :3].any()
