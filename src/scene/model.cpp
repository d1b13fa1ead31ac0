#include <tessera/scene/model.hpp>

namespace tessera {

std::vector<Part> pose_model(const Model& model, std::size_t /*clip*/, double /*time*/) { return model.parts; }

}  // namespace tessera
