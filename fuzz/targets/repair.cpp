#include "invariants.hpp"
#include "repair_promises.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    if (size == 0) {
        return 0;
    }
    RepairOptions options{.join = (data[0] & 1U) != 0, .drop_sections = (data[0] & 2U) != 0};
    if ((data[0] & 4U) != 0) {
        options.validation.max_step = data[0] / 16;
    }
    const Document document{fuzz::mesh_from({data + 1, size - 1})};
    const std::string broken = fuzz::broken_repair_promise(document, options);
    fuzz::require(broken.empty(), broken.c_str());
    if (const RepairResult repaired = repair(document, options)) {
        fuzz::check_obj_reads_back(*repaired.document);
    }
    return 0;
}
