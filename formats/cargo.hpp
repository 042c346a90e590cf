#pragma once

#include "formats/format_row.hpp"

namespace navcheck {

/// The links and markers that a writer is to carry along with the ground.
class Cargo {
public:
    struct Place : Marker {
        /// Where it stands. Nothing if it is off the mesh.
        std::optional<GroundPoint> ground{};
    };

    /// `format_name` is for messages. A mesh with errors can carry nothing but the sections that it has.
    Cargo(const WriteJob& job, std::string_view format_name);

    /// Both ends of each are on the ground.
    std::vector<Link> links;
    std::vector<Place> markers;
    /// So many of each come first, and are those of the document's own sections.
    std::size_t saved_links = 0;
    std::size_t saved_markers = 0;

    /// For a format that holds no links: refuses if there is one.
    void require_no_links() const { require_none_of(links); }
    void require_none_of(std::span<const Link> lost) const;
    /// For a format that holds no markers.
    void leave_markers(Written& written) const;
    /// Says that the links for which `has_it` holds have lost `what`.
    void leave_of_links(std::string_view what, bool (*has_it)(const Link&), Written& written) const;
    /// Says which links were dead in the source. `keeps_sections` is for a format that writes those of the sections.
    void leave_dead_links(bool keeps_sections, Written& written) const;

private:
    std::string_view format_name_;
    std::size_t dead_saved_links_ = 0;
    std::size_t dead_links_ = 0;
};

/// These are for `leave_of_links`.
bool has_penalty(const Link& link);
/// It has layers, a surface type or an id that are not the defaults.
bool has_labels(const Link& link);

} // namespace navcheck
