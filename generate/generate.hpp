#pragma once

#include "navmesh/draft.hpp"

namespace navcheck {

/// Makes a valid mesh, or an empty one, of where an agent can stand on a level's faces. `walkable` is by polygon, the
/// faces of `solid` have their surface types, and `name` gives a polygon's place in the source.
Draft generate_ground(const Draft& solid, const std::vector<bool>& walkable, const ImportOptions& options,
                      const std::function<std::string(std::size_t)>& name, ImportRecord& record,
                      std::vector<Finding>& findings);

/// The size of its cells, if the document's ground was generated.
inline std::optional<double> generated_cell(const Document& document) {
    const std::optional<ImportRecord>& record = document.import_record;
    return record && record->generation ? std::optional{record->generation->cell_size} : std::nullopt;
}

} // namespace navcheck
