#include "api/format_code.hpp"
#include "base/text.hpp"

namespace navcheck {

Evidence formats::recognise_detour(const Sample& sample) {
    const std::string_view magic = std::string_view{sample.head}.substr(0, 4);
    return magic == "TESM" || magic == "MSET" || magic == "VAND" || magic == "DNAV" || magic == "PAMM" ? Evidence::magic
                                                                                                       : Evidence::none;
}

Evidence formats::recognise_godot(const Sample& sample) {
    if (sample.head.starts_with("RSRC") || sample.head.starts_with("RSCC")) {
        return Evidence::magic;
    }
    return sample.text.starts_with("[gd_") ? Evidence::opening : Evidence::none;
}

Evidence formats::recognise_polyanya(const Sample& sample) {
    const std::string_view rest = trim(std::string_view{sample.text}.substr(sample.first_word.size()));
    return sample.first_word == "mesh" && !rest.empty() && is_digit(rest.front()) ? Evidence::opening
                                                                                  : Evidence::ruled_out;
}

} // namespace navcheck
