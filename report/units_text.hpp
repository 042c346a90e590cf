#pragma once

#include <navcheck/outcome.hpp>

namespace navcheck {

/// As `shown_units`, for a file of a format that has not been read yet, and has three dimensions.
/// In mesh units, the height that the user knows as 0.
double height_of_origin(const Placement& placement);

ShownUnits units_of_format(Units units, Format format, const Placement& placement);

/// "m", "cm", "px" or "units".
std::string_view symbol_of(LengthUnit unit);

// These take mesh units.
std::string position_text(const ShownUnits& shown, const Point& at);
std::string length_text(const ShownUnits& shown, Length length);
std::string area_text(const ShownUnits& shown, double area);
/// The coordinate that points up, without its unit.
std::string height_text(const ShownUnits& shown, double height);

/// A message with its positions, lengths and areas spelt in the shown units.
std::string in_units(const ShownUnits& shown, const Message& message);

/// An outcome with all its sentences spelt in its own `units`. It is no copy if they are so already.
class SpeltOutcome {
public:
    /// `given` must outlive it.
    explicit SpeltOutcome(const Outcome& given);

    [[nodiscard]] const Outcome& operator*() const { return respelt_ ? *respelt_ : given_; }

private:
    const Outcome& given_;
    std::optional<Outcome> respelt_;
};

} // namespace navcheck
