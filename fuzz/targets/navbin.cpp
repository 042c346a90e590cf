#include "invariants.hpp"

#include <navcheck/baked.hpp>
#include <navcheck/load.hpp>

#include "formats/navbin/baked_format.hpp"

#include <cstring>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    std::string file{data, data + size};
    // A hostile file has the right checksum.
    if (size >= baked_header_size) {
        const std::uint64_t checksum = baked_checksum(file);
        std::memcpy(&file[baked_checksum_offset], &checksum, sizeof checksum);
    }
    const Result<BakedMesh> baked = open_baked(std::as_bytes(std::span{file}));
    if (!baked) {
        fuzz::check_failure(baked.failure());
        return 0;
    }
    fuzz::check_mesh(baked->mesh);
    if (const Result<Document> document = read_document(Source::from_string(file), Format::navbin)) {
        fuzz::check_document(*document);
        fuzz::require(bool{encode(*document, Format::navbin)}, "what opens is valid");
        for (const Format format : {Format::xml, Format::tok}) {
            if (const Result<Encoded> written = encode(*document, format); !written) {
                fuzz::check_failure(written.failure());
            }
        }
    }
    return 0;
}
