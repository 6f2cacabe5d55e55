#include "config/scenario/quantities.h"

#include <algorithm>

#include "config/reader/suggestion.h"

namespace phalanx::config {
namespace {

std::optional<std::int32_t> narrowed(std::optional<std::int64_t> within_range) {
  return within_range ? std::optional(static_cast<std::int32_t>(*within_range)) : std::nullopt;
}

std::int32_t read_coordinate(const Value& cm) {
  return read_quantity(cm, kCm, sim::bounds::kPositionSubcm, 0);
}

}  // namespace

std::optional<std::int32_t> read_whole(const Value& value, sim::Range range) {
  return narrowed(value.integer(range.min, range.max));
}

std::optional<std::int32_t> read_quantity(const Value& value, Scale scale, sim::Range range) {
  return narrowed(value.scaled(scale.multiplier, scale.divisor, range.min, range.max));
}

std::int32_t read_quantity(const Value& value, Scale scale, sim::Range range, double fallback) {
  const auto held = std::clamp<std::int64_t>(scale.apply(fallback), range.min, range.max);
  return read_quantity(value, scale, range).value_or(static_cast<std::int32_t>(held));
}

std::optional<std::int32_t> read_angle_q16(const Value& degrees) {
  constexpr sim::Range kTenTurns{-10 * sim::kFullTurnQ16, 10 * sim::kFullTurnQ16};
  const auto angle = read_quantity(degrees, Scale{sim::kFullTurnQ16, 360}, kTenTurns);
  return angle ? std::optional(*angle & (sim::kFullTurnQ16 - 1)) : std::nullopt;
}

sim::Vec2 read_position(const Value& xy_cm) {
  const std::vector<Value> xy = xy_cm.tuple(2);
  return {read_coordinate(xy[0]), read_coordinate(xy[1])};
}

std::optional<sim::Rect> read_area(const Value& corners_cm) {
  if (!corners_cm.present()) return std::nullopt;
  const std::vector<Value> corners = corners_cm.tuple(4);
  const sim::Vec2 first{read_coordinate(corners[0]), read_coordinate(corners[1])};
  const sim::Vec2 second{read_coordinate(corners[2]), read_coordinate(corners[3])};
  return sim::Rect::spanning(first, second);
}

std::string read_name(const Value& value) {
  const auto name = value.text(sim::bounds::kMaxNameBytes);
  if (name && name->empty()) value.fail("a name cannot be empty");
  return name.value_or("");
}

std::string read_entry_name(const Value& entry) {
  const std::string& name = entry.key();
  if (name.empty() || name.size() > sim::bounds::kMaxNameBytes ||
      std::any_of(name.begin(), name.end(), is_control_character)) {
    entry.fail("a name has 1 to " + std::to_string(sim::bounds::kMaxNameBytes) +
               " bytes, and no control character");
  }
  return name;
}

std::optional<std::size_t> index_of_entry(const Value& entry, const std::vector<std::string>& names,
                                          const std::string& section) {
  const auto found = std::find(names.begin(), names.end(), entry.key());
  if (found != names.end()) return found - names.begin();
  entry.fail("is not declared in " + section + suggestion_for(entry.key(), names));
  return std::nullopt;
}

std::vector<Value> one_or_many(const Value& value, std::size_t max_count) {
  return value.is_text() ? std::vector<Value>{value} : value.items(max_count);
}

}  // namespace phalanx::config
