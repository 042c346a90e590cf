#include "formats/gltf/compression.hpp"

#include <algorithm>
#include <cmath>

#if defined(NAVCHECK_WITH_DRACO)
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#endif

namespace navcheck {

#if defined(NAVCHECK_WITH_DRACO)

namespace {

struct DracoCounts {
    std::uint32_t faces = 0;
    std::uint32_t points = 0;
};

/// Draco sets memory aside by these counts before it looks at anything else. glTF has only version 2.2 of its stream.
std::optional<DracoCounts> counts_of(draco::DecoderBuffer buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() || header.version_major != 2 ||
        header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH) {
        return std::nullopt;
    }
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder{}.DecodeGeometryMetadata(&buffer, &metadata)) {
        return std::nullopt;
    }
    DracoCounts counts;
    std::uint8_t traversal = 0;
    const bool is_read =
        header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
            ? draco::DecodeVarint(&counts.faces, &buffer) && draco::DecodeVarint(&counts.points, &buffer)
            : buffer.Decode(&traversal) && draco::DecodeVarint(&counts.points, &buffer) &&
                  draco::DecodeVarint(&counts.faces, &buffer);
    return is_read ? std::optional{counts} : std::nullopt;
}

std::vector<double> values_of(const draco::Mesh& mesh, const JsonNode& id, std::size_t width) {
    const draco::PointAttribute* const attribute = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (attribute == nullptr || attribute->num_components() != width) {
        id.fail(FailureKind::structure, fmt::format("names no attribute of {} numbers in the compressed mesh", width));
    }

    std::vector<double> values(mesh.num_points() * width);
    for (draco::PointIndex point{0}; point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex entry = attribute->mapped_index(point);
        if (entry.value() >= attribute->size() ||
            !attribute->ConvertValue(entry, static_cast<std::int8_t>(width), &values[point.value() * width])) {
            id.fail(FailureKind::syntax, "names an attribute that is damaged");
        }
    }
    // The accessor says whether whole numbers are normalised, and Draco has taken its own word for it.
    if (attribute->normalized() && draco::IsDataTypeIntegral(attribute->data_type())) {
        const bool is_signed = attribute->data_type() == draco::DT_INT8 || attribute->data_type() == draco::DT_INT16;
        const double unit = std::ldexp(1, 8 * draco::DataTypeLength(attribute->data_type()) - (is_signed ? 1 : 0)) - 1;
        std::ranges::for_each(values, [&](double& value) { value = std::round(value * unit); });
    }
    return values;
}

} // namespace

UnpackedAccessors unpack_draco(const JsonNode& primitive, const JsonNode& accessors, std::string_view packed,
                               std::uint64_t& unpacked_bytes) {
    const JsonNode how = primitive["extensions"]["KHR_draco_mesh_compression"];
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const std::optional<DracoCounts> counts = counts_of(buffer);
    if (!counts) {
        how.fail(FailureKind::syntax, "is damaged, or is no mesh in version 2.2 of Draco's stream");
    }
    const std::uint64_t corners = accessors.item(primitive["indices"])["count"].whole();
    if (counts->faces > corners ||
        counts->points > 3 * corners + accessors.item(primitive["attributes"]["POSITION"])["count"].whole()) {
        how.fail(FailureKind::structure,
                 fmt::format("would unpack to {} faces and {} vertices, more than its accessors count", counts->faces,
                             counts->points));
    }
    require_room_to_unpack(unpacked_bytes += 3 * sizeof(double) * (std::uint64_t{counts->faces} + counts->points));
    auto decoded = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        how.fail(FailureKind::syntax, "is damaged, and does not unpack");
    }
    const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();
    UnpackedAccessors unpacked;
    std::vector<double>& indices = unpacked[primitive["indices"].whole()];
    for (draco::FaceIndex face{0}; face < mesh->num_faces(); ++face) {
        std::ranges::transform(mesh->face(face), std::back_inserter(indices), &draco::PointIndex::value);
    }
    for (const std::string& name : how["attributes"].keys()) {
        const bool is_for_skin = name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
        if (const JsonNode accessor = primitive["attributes"][name.c_str()];
            accessor && (is_for_skin || name == "POSITION")) {
            unpacked[accessor.whole()] = values_of(*mesh, how["attributes"][name.c_str()], is_for_skin ? 4 : 3);
        }
    }
    if (!how["attributes"]["POSITION"]) {
        how.fail(FailureKind::structure, "has no POSITION");
    }
    return unpacked;
}

#else

UnpackedAccessors unpack_draco(const JsonNode& primitive, const JsonNode& /*accessors*/, std::string_view /*packed*/,
                               std::uint64_t& /*unpacked_bytes*/) {
    primitive.fail(FailureKind::unsupported,
                   "has KHR_draco_mesh_compression, and this navcheck was built without Draco");
}

#endif

} // namespace navcheck
