#include "config/scenario/field_reader.h"

#include <algorithm>
#include <limits>

#include "sim/rules/versions.h"

namespace phalanx::config {
namespace {

using sim::fields::Key;
using sim::fields::Unit;

template <class Id>
void read_id_from_one(const Value& value, const NameList& names, Id& id) {
  if (const auto index = value.choice(names)) id = static_cast<Id>(*index + 1);
}

}  // namespace

Scale scale_of_unit(Unit unit, const TickScales& scales) {
  switch (unit) {
    case Unit::kThousandths:
    case Unit::kAmounts:
      return kThousandths;
    case Unit::kCm:
      return kCm;
    case Unit::kFullWidthCm:
      return {sim::kSubcmPerCm, 2};
    case Unit::kSeconds:
    case Unit::kPeriodSeconds:
      return scales.seconds;
    case Unit::kCmPerSecond:
      return scales.cm_per_s;
    case Unit::kCmPerSecond2:
      return scales.cm_per_s2;
    case Unit::kThousandthsPerSecond:
      return scales.thousandths_per_s;
    case Unit::kDegrees:
    case Unit::kHeadingDegrees:
      return {sim::kFullTurnQ16, 360};
    case Unit::kDegreesPerSecond:
      return scales.degrees_per_s;
    case Unit::kPlain:
    case Unit::kText:
    case Unit::kLayerNames:
    case Unit::kDamageTypeName:
    case Unit::kScenarioObstacleName:
      break;
  }
  return {};
}

sim::Range range_in_files(const Key& key) {
  if (key.is_capped) return {key.range.min, sim::bounds::kAny.max};
  if (key.unit == Unit::kPeriodSeconds) return sim::bounds::kDurationTicks;
  if (key.unit != Unit::kSeconds) return key.range;
  return {key.range.min, std::min(key.range.max, sim::bounds::kDurationTicks.max)};
}

bool has_rules_version(const Value& value, const Draft& draft, std::int32_t version,
                       const std::string& subject) {
  if (draft.scenario.rules_version >= version) return true;
  if (value.present()) value.fail(subject + sim::needs_rules_version(version, draft.scenario));
  return false;
}

std::optional<Value> find_field(const Value& table, const Draft& draft, const Key& key,
                                const KindOfTable& kind) {
  if (key.name.empty() || key.is_derived) return std::nullopt;
  const Value value = table[key.name].required_if(key.is_required || kind.terms.needs(key.term));
  if (key.term != 0 && !kind.terms.takes(key.term)) {
    if (value.present()) value.fail(kind.refusal);
    return std::nullopt;
  }
  if (!has_rules_version(value, draft, key.since_version)) return std::nullopt;
  if (value.present() && draft.scenario.rules_version > key.until_version) {
    value.warn("has no effect from rules version " + std::to_string(key.until_version + 1) + " on");
  }
  if (key.is_read_apart) return std::nullopt;
  return key.pair_index ? value.tuple(2)[*key.pair_index] : value;
}

void FieldReader::read(const Value& value, bool& flag) const {
  flag = value.boolean().value_or(flag);
}

void FieldReader::read(const Value& value, std::int32_t& number) const {
  if (key_.unit == Unit::kLayerNames) {
    number = read_layers(value, draft_, number);
  } else if (key_.unit == Unit::kHeadingDegrees) {
    number = read_angle_q16(value).value_or(number);
  } else {
    // The scenario's own table has the tick rate, and times after it.
    const Scale scale = scale_of_unit(key_.unit, TickScales(draft_.scenario.tick_rate_hz));
    const sim::Range range = range_in_files(key_);
    const std::optional<std::int32_t> given =
        key_.unit == Unit::kPlain ? read_whole(value, range) : read_quantity(value, scale, range);
    const std::int64_t fallback = key_.fallback ? scale.apply(*key_.fallback) : number;
    const std::int32_t least = key_.unit == Unit::kPeriodSeconds ? 1 : key_.range.min;
    number = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(given ? *given : fallback, least, key_.range.max));
  }
}

void FieldReader::read(const Value& value, std::uint64_t& number) const {
  if (const auto given = value.integer(0, std::numeric_limits<std::int64_t>::max())) {
    number = *given;
  }
}

void FieldReader::read(const Value& value, std::string& text) const {
  if (!value.present()) return;
  text = key_.unit == Unit::kText ? value.text(sim::bounds::kMaxNameBytes).value_or(text)
                                  : read_name(value);
}

void FieldReader::read(const Value& value, sim::Vec2& point) const {
  const std::vector<Value> xy = value.tuple(2);
  read(xy[0], point.x);
  read(xy[1], point.y);
}

void FieldReader::read(const Value& value, sim::Rect& area) const {
  area = read_area_or_its_name(value, draft_).value_or(area);
}

void FieldReader::read(const Value& value, sim::Tick& tick) const {
  std::int32_t number = raw(tick);
  read(value, number);
  tick = sim::Tick{number};
}

void FieldReader::read(const Value& value, sim::Uid& uid) const {
  uid = sim::Uid{read_whole(value, key_.range).value_or(raw(uid))};
}

void FieldReader::read(const Value& value, sim::TeamId& team) const {
  team = read_id<sim::TeamId>(value, draft_.teams).value_or(team);
}

void FieldReader::read(const Value& value, sim::AllianceId& alliance) const {
  alliance = read_id<sim::AllianceId>(value, draft_.scenario.alliances).value_or(alliance);
}

void FieldReader::read(const Value& value, sim::TypeId& type) const {
  type = read_id<sim::TypeId>(value, draft_.types).value_or(type);
}

void FieldReader::read(const Value& value, sim::StatusId& status) const {
  status = read_id<sim::StatusId>(value, draft_.statuses).value_or(status);
}

void FieldReader::read(const Value& value, sim::AbilityId& ability) const {
  ability = read_id<sim::AbilityId>(value, draft_.abilities).value_or(ability);
}

void FieldReader::read(const Value& value, sim::UpgradeId& upgrade) const {
  upgrade = read_id<sim::UpgradeId>(value, draft_.upgrades).value_or(upgrade);
}

void FieldReader::read(const Value& value, std::vector<std::int32_t>& numbers) const {
  if (key_.unit != Unit::kAmounts) {
    for (const Value& item : value.items(key_.max_count)) read(item, numbers.emplace_back());
    return;
  }
  for (const Value& entry : value.entries(key_.max_count)) {
    if (const auto resource = index_of_entry(entry, draft_.resources, "[resources]")) {
      numbers.resize(std::max(numbers.size(), *resource + 1));
      read(entry, numbers[*resource]);
    }
  }
}

void FieldReader::read(const Value& value, sim::ObstacleId& obstacle) const {
  read_id_from_one(value, draft_.obstacles, obstacle);
}

void FieldReader::read(const Value& value, sim::RegimentId& regiment) const {
  read_id_from_one(value, draft_.regiments, regiment);
}

}  // namespace phalanx::config
