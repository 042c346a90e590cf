#pragma once

#include <navcheck/source.hpp>

#include <string>

namespace navcheck::fuzz {

/// Reads XML on both paths: "same", "handed over", or the first way in which the streaming result differs.
std::string compare_xml_paths(const Source& source);

} // namespace navcheck::fuzz
