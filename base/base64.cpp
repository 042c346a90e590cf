#include "base/base64.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace navcheck {

std::optional<std::string> decode_base64(std::string_view text) {
    text = text.substr(0, text.find_last_not_of('=') + 1);
    // Boost reads past the end unless the digits come in whole fours, so it gets zeros in place of the padding.
    std::string digits{text};
    digits.resize((text.size() + 3) / 4 * 4, 'A');
    namespace steps = boost::archive::iterators;
    using Bytes = steps::transform_width<steps::binary_from_base64<const char*>, 8, 6>;
    try {
        // It would take padding in the middle for a zero.
        if (text.find('=') == std::string_view::npos) {
            return std::string{Bytes{digits.data()}, Bytes{digits.data() + digits.size()}}.substr(0,
                                                                                                  text.size() * 3 / 4);
        }
    } catch (const steps::dataflow_exception&) {
    }
    return std::nullopt;
}

} // namespace navcheck
