#pragma once

#include "config/scenario/sections.h"
#include "sim/rules/choices.h"
#include "sim/rules/fields/scenario_fields.h"

// Reads the keys of a table into a struct of the rules, by its list of fields.
namespace phalanx::config {

Scale scale_of_unit(sim::fields::Unit unit, const TickScales& scales);
// What a file may give, which is then held to the member's own range.
sim::Range range_in_files(const sim::fields::Key& key);

// Reads one member by its key. Where the file has no good value, the member takes the key's
// fallback, or else keeps what it has. A struct within it is left to its section's reader.
class FieldReader {
 public:
  FieldReader(const Draft& draft, const sim::fields::Key& key) : draft_(draft), key_(key) {}

  void read(const Value& value, bool& flag) const;
  void read(const Value& value, std::int32_t& number) const;
  void read(const Value& value, std::uint64_t& number) const;
  void read(const Value& value, std::string& text) const;
  void read(const Value& value, sim::Vec2& point) const;
  void read(const Value& value, sim::Rect& area) const;
  void read(const Value& value, sim::Tick& tick) const;
  void read(const Value& value, sim::Uid& uid) const;
  void read(const Value& value, sim::TeamId& team) const;
  void read(const Value& value, sim::AllianceId& alliance) const;
  void read(const Value& value, sim::TypeId& type) const;
  void read(const Value& value, sim::StatusId& status) const;
  void read(const Value& value, sim::AbilityId& ability) const;
  void read(const Value& value, sim::UpgradeId& upgrade) const;
  void read(const Value& value, std::vector<std::int32_t>& numbers) const;
  void read(const Value& value, sim::ObstacleId& obstacle) const;
  void read(const Value& value, sim::RegimentId& regiment) const;

  template <sim::Choice Enum>
  void read(const Value& value, Enum& choice) const {
    choice = read_choice<Enum>(value).value_or(choice);
  }
  template <class Item>
  void read(const Value& value, std::optional<Item>& item) const {
    if constexpr (!sim::fields::Listed<Item>) {
      if (value.present()) read(value, item.emplace());
    }
  }
  template <class Item>
  void read(const Value& value, std::vector<Item>& items) const {
    if constexpr (std::is_enum_v<Item>) {
      for (const Value& name : one_or_many(value, key_.max_count)) read(name, items.emplace_back());
    } else if constexpr (std::is_same_v<Item, sim::Vec2>) {
      for (const Value& item : value.items(key_.max_count)) read(item, items.emplace_back());
    }
  }
  template <sim::fields::Listed Struct>
  void read(const Value& /*value*/, Struct& /*table*/) const {}

  template <sim::Choice Enum>
  static std::optional<Enum> read_choice(const Value& value) {
    if (!value.present()) return std::nullopt;
    const auto& names = sim::kChoices<Enum>.names;
    return read_id<Enum>(value, {names.begin(), names.end()});
  }

 private:
  const Draft& draft_;
  const sim::fields::Key& key_;
};

// The keys that one kind of order or shape takes.
struct KindOfTable {
  sim::fields::Terms terms;
  std::string refusal;  // of any other key
};

// Refuses a key that is missing, too new or not for this kind, and warns of one that is outdated.
// Returns its value if it is to be read by the list.
std::optional<Value> find_field(const Value& table, const Draft& draft, const sim::fields::Key& key,
                                const KindOfTable& kind);

template <sim::fields::Listed Struct>
void read_fields(const Value& table, const Draft& draft, Struct& object,
                 const KindOfTable& kind = {}) {
  sim::fields::for_each_field<Struct>([&](const auto& field) {
    if (const std::optional<Value> value = find_field(table, draft, field.key, kind)) {
      FieldReader(draft, field.key).read(*value, field.of(object));
    }
  });
}

}  // namespace phalanx::config
