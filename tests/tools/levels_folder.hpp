#pragma once

#include "formats/importing.hpp"

namespace navcheck::test {

/// A folder with a mesh that has warnings, and two level exports.
class LevelsFolder : public Workspace {
protected:
    LevelsFolder() {
        add_room(seam, 100, 0, 160, 100);
        add_room(seam, 10, 10, 40, 90);
        write("levels/seam.xml", seam);
        write("levels/old/floor.obj", obj_of(square()));
        write("levels/floor.obj", obj_of(square()));
    }

    GroundMesh seam = square();
};

} // namespace navcheck::test
