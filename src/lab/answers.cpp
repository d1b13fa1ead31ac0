#include "lab/answers.hpp"

#include <algorithm>
#include <chrono>

#include <tbb/task_arena.h>

#include <tessera/inspect/explanation.hpp>

#include "lab/library.hpp"
#include "lab/messages.hpp"

namespace tessera::lab {
namespace {

constexpr std::size_t any_index = std::size_t{1} << 53U;

struct Reply {
    Json json = Json::object();
    std::vector<Image> pictures;

    [[nodiscard]] Answer packed(int status = 200) {
        for (const Image& picture : pictures) json["sizes"].push_back({picture.size().x, picture.size().y});
        Answer whole{status, json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'};
        for (const Image& picture : pictures)
            whole.body.append(reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size() * 4);
        return whole;
    }
};

Reply list_scenes(Library& library, const Settings& settings) {
    Json scenes = Json::array();
    for (const auto& [number, entry] : library.list()) {
        scenes.push_back({{"number", number},
                          {"section", entry.section},
                          {"name", entry.name},
                          {"lesson", entry.lesson},
                          {"file", short_path(entry.file)},
                          {"page", short_path(entry.page)}});
    }
    return {{{"scenes", scenes}, {"time", settings.time}}};
}

/// The page asks this over and over, and so learns of changes to the files.
Reply report_state(LiveScene& scene, std::size_t known_version) {
    const Reading reading = scene.refresh();
    Reply reply{{{"version", reading.version}, {"problem", reading.error}, {"warnings", reading.warnings}}};
    if (reading.stage && reading.version != known_version) reply.json["stage"] = describe_stage(*reading.stage);
    return reply;
}

Reply draw_frame(Renderer& renderer, const Changes& changes, const Json& question) {
    const auto start = std::chrono::steady_clock::now();
    Reply reply;
    reply.pictures.push_back(question.contains("draws")
                                 ? render_first_draws(renderer, changes.shot, read_index(question["draws"], any_index))
                                 : render_view(renderer, changes.shot, changes.view));
    const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
    reply.json = {{"milliseconds", spent.count()}, {"camera", describe_camera(renderer.still_camera(changes.shot))}};
    return reply;
}

Reply list_steps(Renderer& renderer, const Changes& changes, const Json& /*question*/) {
    constexpr std::size_t most_draws = 1000, most_pictures = 24;
    constexpr int picture_side = 768;
    const std::vector<DrawStep> draws = list_draws(renderer, changes.shot);
    Reply reply{{{"count", draws.size()}, {"draws", Json::array()}, {"others", Json::array()}}};
    for (const DrawStep& draw : std::span(draws).first(std::min(draws.size(), most_draws))) {
        reply.json["draws"].push_back({{"object", draw.object},
                                       {"instance", draw.instance},
                                       {"material", draw.material},
                                       {"effect", draw.effect},
                                       {"queue", draw.state.queue},
                                       {"blends", draw.state.blend.has_value()},
                                       {"stencil", draw.state.stencil.has_value()},
                                       {"triangles", draw.triangles}});
    }
    for (FramePicture& picture : frame_pictures(renderer, changes.shot, picture_side)) {
        if (reply.pictures.size() == most_pictures) break;
        reply.json["others"].push_back(
            {{"kind", name_of(picture.kind)}, {"name", picture.name}, {"firstDraw", picture.first_draw}});
        reply.pictures.push_back(std::move(picture.image));
    }
    return reply;
}

Reply explain_pixel(Renderer& renderer, const Changes& changes, const Json& question) {
    const auto along = [&](int axis) {
        return read_index(question.at("pixel").at(axis), renderer.scene().image.size[axis]);
    };
    const Explanation explanation = explain(renderer, changes.shot, ivec2(along(0), along(1)));
    return {{{"explanation", Json::parse(explanation_json(explanation))}, {"text", explanation_text(explanation)}}};
}

Reply reply_to(Library& library, const Settings& settings, std::string_view topic, const Json& question) {
    static tbb::task_arena threads(settings.threads);
    static const std::map<std::string_view, Reply (*)(Renderer&, const Changes&, const Json&)> drawn{
        {"frame", draw_frame}, {"steps", list_steps}, {"explain", explain_pixel}};

    if (topic == "scenes") return list_scenes(library, settings);
    if (topic != "state" && topic != "copy" && !drawn.contains(topic)) throw Error("there is no such question");
    const std::shared_ptr<LiveScene> scene = library.open(read_index(question.at("scene"), any_index));
    const std::size_t version = read_index(question.at("version"), any_index);
    if (topic == "state") return report_state(*scene, version);

    // The numbers of controls and views hold for one version only.
    const Reading reading = scene->last();
    if (!reading.stage || reading.version != version) return {{{"stale", true}}};
    Stage& stage = *reading.stage;
    const Changes changes = read_changes(question, stage);
    if (topic == "copy") return {{{"command", stage.command(changes)}, {"toml", stage.toml(changes)}}};

    Reply reply;
    stage.with_renderer(changes, [&](Renderer& renderer) {
        threads.execute([&] { reply = drawn.at(topic)(renderer, changes, question); });
    });
    return reply;
}

/// Copying JSON takes stack for each level.
bool refuse_depth(int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > 8) throw Error("the question is nested too deeply");
    return true;
}

}  // namespace

Answer answer(Library& library, const Settings& settings, std::string_view topic, std::string_view question) {
    try {
        return reply_to(library, settings, topic, Json::parse(question, refuse_depth)).packed();
    } catch (const std::exception& error) {
        return Reply{Json::object({{"error", error.what()}})}.packed(400);
    }
}

}  // namespace tessera::lab
