#include "navmesh/level.hpp"
#include "navmesh/topology.hpp"

namespace navcheck {

Level::Level(Document file, GroundMaker make_ground)
    : own_file_(std::move(file)), file_(&*own_file_), make_ground_(make_ground),
      ground_(make_ground == nullptr ? file_ : nullptr) {}

Level::Level(Ground ground) : Level(std::move(ground.document)) {
    twins_ = &made_twins_.emplace(std::move(ground.twins));
}

const Document& Level::ground() const {
    if (ground_ == nullptr) {
        const std::lock_guard lock{making_};
        if (ground_ == nullptr) {
            Ground made = make_ground_(*file_);
            twins_ = &made_twins_.emplace(std::move(made.twins));
            ground_ = &made_ground_.emplace(std::move(made.document));
        }
    }
    return *ground_;
}

const Links& Level::twins() const {
    const GroundMesh& mesh = ground().mesh;
    if (twins_ == nullptr) {
        const std::lock_guard lock{making_};
        if (twins_ == nullptr) {
            twins_ = &made_twins_.emplace(mesh);
        }
    }
    return *twins_;
}

const Document& Level::known() const {
    const Document* const made = ground_;
    return made != nullptr ? *made : *file_;
}

HalfEdgeMesh Level::valid_mesh() const {
    return detail::MeshAccess::view(ground().mesh, twins());
}

} // namespace navcheck
