#include "invariants.hpp"

#include <navcheck/load.hpp>
#include <navcheck/mesh.hpp>

#include <algorithm>

namespace navcheck::fuzz {
namespace {

/// The mesh with each pair declared from both sides, which hides the side that the file chose.
GroundMesh declared_both_ways(GroundMesh mesh) {
    const Links links{mesh};
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (links.twin(edge) && !mesh.connection(edge)) {
            mesh.set_connection(edge, face_of(links.twin(edge)));
        }
    }
    return mesh;
}

bool same_meaning(const Document& a, const Document& b) {
    const auto same_element = [](const Element& p, const Element& q) {
        return p.name == q.name && p.attributes == q.attributes && p.text == q.text && p.depth == q.depth;
    };
    return declared_both_ways(a.mesh) == declared_both_ways(b.mesh) &&
           (a.tree.elements.empty() || std::ranges::equal(a.tree.elements, b.tree.elements, same_element)) &&
           std::ranges::is_permutation(a.extra_attributes, b.extra_attributes) &&
           a.raw_block.value_or(RawBlock{}).bytes == b.raw_block.value_or(RawBlock{}).bytes;
}

} // namespace

void check_round_trip(const Document& document) {
    const ValidateOptions errors{RuleSet::errors()};
    for (const Format format : {Format::xml, Format::tok}) {
        const Result<Encoded> written = encode(document, format);
        if (!written) {
            check_failure(written.failure());
            require(written.failure().kind == FailureKind::unsupported, "only what a format cannot hold is refused");
            continue;
        }
        const Result<Document> again = read_document(Source::from_string(written->bytes), format);
        require(bool{again}, "what is written can be read");
        require(same_meaning(document, *again), "writing keeps the meaning");
        require(validate(document, errors).counts == validate(*again, errors).counts, "writing keeps the errors");
        require(encode(*again, format)->bytes == written->bytes, "writing twice gives the same bytes");
    }
}

} // namespace navcheck::fuzz
