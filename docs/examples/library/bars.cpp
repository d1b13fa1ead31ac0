#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <tessera/golden/doctest.hpp>
#include <tessera/render/renderer.hpp>
#include <tessera/scene/shapes.hpp>

using namespace tessera;

TEST_CASE("where two bars cross, the stencil lets only the first blend") {
    Engine engine;
    engine.load_built_effects("stripes");

    const RenderState once{.blend = blends::alpha, .stencil = Stencil::once_per(StencilScope::Material)};
    const auto paint = std::make_shared<Material>(Material{"paint", "stripes", {{"count", dvec4(6)}}, once});
    Object bar{.name = "bar", .model = make_shape(Shape::Quad), .material = paint, .scale = dvec3(2, 0.4, 1)};
    bar.instances = {{.rotation = {0, 0, 30}}, {.rotation = {0, 0, -30}}};

    const Scene scene{.image = {.size = {160, 120}}, .camera = {.position = dvec3(0, 0, 2)}, .objects = {bar}};
    CHECK_GOLDEN(Renderer(engine, scene).render(), "bars.png");
}
