#pragma once

#include <navcheck/document.hpp>
#include <navcheck/settings.hpp>
#include <navcheck/validate.hpp>

namespace navcheck {

/// What `navcheck info` prints about a mesh, valid or not, under a name.
std::string describe_as_text(std::string_view name, const Document& document, const ShownUnits& units = {});
std::string describe_as_json(std::string_view name, const Document& document);

/// What `navcheck explain` prints: a line for each rule and each kind of failure.
std::string list_rules();
/// The same in full for one of them. Nothing for another name.
std::optional<std::string> explain_rule(std::string_view name);

} // namespace navcheck
