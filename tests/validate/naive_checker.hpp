#pragma once

#include "support/meshes.hpp"

namespace navcheck::test {

/// The twelve errors, straight from their definitions and with none of the library's logic. Heights must be small
/// whole numbers.
Names naive_errors(const GroundMesh& mesh);

} // namespace navcheck::test
