#pragma once

#include <navcheck/mesh.hpp>

namespace navcheck::bench {

enum class Order : std::uint8_t { by_rows, shuffled };

/// A valid, irregular floor of about that many faces, with holes and uneven heights. The same on any machine.
GroundMesh make_level(std::size_t faces, std::uint32_t seed, Order order = Order::by_rows);

/// Changes one face in a hundred of a level from `make_level`: blocks of floor are taken out or get another surface.
/// With `Order::shuffled`, the faces and vertices come in a new order.
GroundMesh edited(const GroundMesh& level, Order order);
/// Turns the diagonal of every cell of a level from `make_level` that is in rows, so that no face stays as it was.
GroundMesh rebaked(const GroundMesh& level);

/// Damages one face in a hundred: reversed, folded, flattened, or with a bad connection.
GroundMesh damaged(GroundMesh mesh, std::uint32_t seed);

} // namespace navcheck::bench
