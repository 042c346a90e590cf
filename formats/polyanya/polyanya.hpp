#pragma once

#include "formats/engines.hpp"
#include "formats/format_row.hpp"

#include <navcheck/profile.hpp>

namespace navcheck {

const EngineProfile& polyanya_profile();

/// A mesh has this if its file lists no neighbours, as those of the Rust crate do not.
struct WithoutNeighbours : detail::EngineData {};

std::unique_ptr<patching::Storage> polyanya_storage(const PolygonMesh& mesh);

Written write_polyanya_file(const WriteJob& job);

} // namespace navcheck
