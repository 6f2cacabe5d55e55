#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "config/reader/value.h"
#include "sim/rules/bounds.h"
#include "sim/rules/ids.h"

// A file's numbers and names, as the simulation's integers.
namespace phalanx::config {

inline constexpr Scale kCm{sim::kSubcmPerCm};
inline constexpr Scale kThousandths{sim::kMilli};

// The scales that depend on the tick rate.
struct TickScales {
  explicit TickScales(std::int64_t rate_hz)
      : seconds{rate_hz},
        cm_per_s{sim::kSubcmPerCm, rate_hz},
        cm_per_s2{sim::kSubcmPerCm, rate_hz * rate_hz},
        thousandths_per_s{sim::kMilli, rate_hz},
        degrees_per_s{sim::kFullTurnQ16, 360 * rate_hz} {}

  Scale seconds;
  Scale cm_per_s;
  Scale cm_per_s2;
  Scale thousandths_per_s;
  Scale degrees_per_s;
};

std::optional<std::int32_t> read_whole(const Value& value, sim::Range range);
std::optional<std::int32_t> read_quantity(const Value& value, Scale scale, sim::Range range);
// `fallback` is in the user's unit.
std::int32_t read_quantity(const Value& value, Scale scale, sim::Range range, double fallback);

std::optional<std::int32_t> read_angle_q16(const Value& degrees);
sim::Vec2 read_position(const Value& xy_cm);
// Two opposite corners, as [x0, y0, x1, y1].
std::optional<sim::Rect> read_area(const Value& corners_cm);

// Empty when absent.
std::string read_name(const Value& value);
// The name of one of a table's entries().
std::string read_entry_name(const Value& entry);

// Where the name of one of a table's entries() stands among those that `section` has declared.
std::optional<std::size_t> index_of_entry(const Value& entry, const std::vector<std::string>& names,
                                          const std::string& section);

// An enum or an id that counts from 0, by its name.
template <class Id>
std::optional<Id> read_id(const Value& value, const std::vector<std::string>& names) {
  const auto index = value.choice(names);
  return index ? std::optional(static_cast<Id>(*index)) : std::nullopt;
}

// A list of names, or one name in place of the list.
std::vector<Value> one_or_many(const Value& value, std::size_t max_count);

}  // namespace phalanx::config
