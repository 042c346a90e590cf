#pragma once

#include "formats/format_row.hpp"

namespace navcheck {

/// Writes OBJ with the placement undone, so that importing with the same placement gives the same ground, connected in
/// the same way. The steps of a valid mesh become narrow ramps. It refuses if the file would read back as another mesh.
Written write_obj_file(const WriteJob& job);

} // namespace navcheck
