#include "client/cli/schema/scenario_schema.h"

#include <cmath>

#include "client/cli/schema/schema_parts.h"
#include "config/scenario/field_reader.h"

namespace phalanx::cli {
namespace schema {
namespace {

namespace fields = sim::fields;
using fields::Key;

double steps_per_unit(fields::Unit unit, std::int32_t tick_rate_hz) {
  const config::Scale scale = config::scale_of_unit(unit, config::TickScales(tick_rate_hz));
  return static_cast<double>(scale.multiplier) / static_cast<double>(scale.divisor);
}

// The loader rounds to whole steps first, so a little more than the last step passes.
double outer_bound(std::int32_t steps, double steps_per_unit) {
  if (steps == 0) return 0;
  const double reach = (std::abs(static_cast<double>(steps)) + 0.499) / steps_per_unit;
  const double digits = reach > 1'000 ? 1 : 100;
  return std::copysign(std::floor(reach * digits) / digits, steps);
}

// Where the bounds depend on the tick rate, they are the widest.
Json number_schema(const Key& key) {
  if (key.unit == fields::kHeadingDegrees) return number_within(-3'600, 3'600);
  const sim::Range range = config::range_in_files(key);
  if (key.unit == fields::kPlain) return number_within(range.min, range.max, "integer");
  const auto [coarsest, finest] =
      std::minmax({steps_per_unit(key.unit, sim::bounds::kTickRateHz.min),
                   steps_per_unit(key.unit, sim::bounds::kTickRateHz.max)});
  Json schema = of_type("number");
  if (range.min == 1) {
    schema["exclusiveMinimum"] = 0;
  } else {
    schema["minimum"] = plain_number(range.min > 0 ? std::floor(range.min / finest * 100) / 100
                                                   : outer_bound(range.min, coarsest));
  }
  if (!key.is_capped) schema["maximum"] = plain_number(outer_bound(range.max, coarsest));
  return schema;
}

Json corners_schema() {
  return tuple_of(number_schema({.unit = fields::kCm, .range = sim::bounds::kPositionSubcm}), 4);
}

template <fields::Listed Struct>
Json table_schema();

template <class Member>
constexpr bool is_table(const Member& /*any*/) {
  return fields::Listed<Member>;
}

// Each overload gives the schema of a member by its type, as FieldReader reads it.
class MemberSchema {
 public:
  explicit MemberSchema(const Key& key) : key_(key) {}

  Json operator()(bool /*any*/) const { return of_type("boolean"); }
  Json operator()(std::uint64_t /*any*/) const { return {{"type", "integer"}, {"minimum", 0}}; }
  Json operator()(sim::Tick /*any*/) const { return number_schema(key_); }
  Json operator()(sim::Uid /*any*/) const {
    return number_within(1, sim::bounds::kId.max, "integer");
  }
  Json operator()(sim::Vec2 /*any*/) const { return tuple_of(number_schema(key_), 2); }
  Json operator()(const sim::Rect& /*any*/) const {
    return described(either(corners_schema(), a_name()), "[x0, y0, x1, y1], or a name in [areas].");
  }
  Json operator()(const std::string& /*any*/) const {
    return key_.unit == fields::kText ? of_type("string") : a_name();
  }
  Json operator()(std::int32_t /*any*/) const {
    if (key_.unit == fields::kLayerNames) return one_or_list_of(a_name());
    if (key_.unit == fields::kDamageTypeName) return a_name();
    return key_.pair_index ? tuple_of(number_schema(key_), 2) : number_schema(key_);
  }
  template <class Enum>
  requires std::is_enum_v<Enum> Json operator()(Enum /*any*/) const {
    if constexpr (sim::Choice<Enum>) return {{"enum", sim::kChoices<Enum>.names}};
    return a_name();
  }
  template <fields::Listed Struct>
  Json operator()(const Struct& /*any*/) const {
    return table_schema<Struct>();
  }
  template <class Item>
  Json operator()(const std::optional<Item>& /*any*/) const {
    return (*this)(Item{});
  }
  template <class Item>
  Json operator()(const std::vector<Item>& /*any*/) const {
    if constexpr (fields::Listed<Item>) {
      return tables_schema<Item>();
    } else if constexpr (std::is_unsigned_v<Item>) {
      return described(of_type("string"), "A file.");
    } else if (key_.unit == fields::kAmounts) {
      return described(
          entries_of(number_schema({.unit = fields::kThousandths, .range = key_.range})),
          "An amount for each resource.");
    } else {
      const bool holds_names = std::is_enum_v<Item> && !std::is_same_v<Item, sim::Uid>;
      return holds_names ? one_or_list_of(a_name()) : list_of((*this)(Item{}));
    }
  }

 private:
  // A struct that takes a member from its table's name is written [list.NAME], and any other
  // [[list]]. Only the second must be whole, since files are laid over each other by name.
  template <fields::Listed Struct>
  static Json tables_schema() {
    bool is_named = false;
    std::vector<std::string_view> required;
    fields::for_each_field<Struct>([&](const auto& field) {
      if (field.key.name.empty() && !is_table(field.of(fields::kDefaults<Struct>))) is_named = true;
      if (field.key.is_required) required.push_back(field.key.name);
    });
    Json table = table_schema<Struct>();
    if (is_named) return entries_of(table);
    if (!required.empty()) table["required"] = required;
    return list_of(table);
  }

  const Key& key_;
};

// A 0 is left out, since it often stands for a default that depends on other keys.
template <class Member>
Json default_of(const Key& key, const Member& member) {
  if (key.fallback) return plain_number(*key.fallback);
  if (key.is_required || key.is_read_apart || key.pair_index) return {};
  if constexpr (std::is_same_v<Member, bool>) return member;
  if constexpr (sim::Choice<Member>) return name_of(member);
  if constexpr (std::is_same_v<Member, std::int32_t>) {
    const double steps = steps_per_unit(key.unit, fields::kDefaults<sim::Scenario>.tick_rate_hz);
    const double digits = key.unit == fields::kDegrees ? 1 : 1'000;
    if (member != 0 && key.term == 0 && key.unit != fields::kLayerNames) {
      return plain_number(std::round(member / steps * digits) / digits);
    }
  }
  return {};
}

void add_versions(const Key& key, Json& schema) {
  std::string note;
  if (key.since_version > 1)
    note = "Needs rules_version = " + std::to_string(key.since_version) + ".";
  if (key.until_version < sim::kRulesVersion) {
    note = "Has no effect after rules version " + std::to_string(key.until_version) + ".";
  }
  if (note.empty()) return;
  const std::string before = schema.value("description", "");
  schema["description"] = before + (before.empty() ? "" : " ") + note;
}

// A member without a name of its own shares the table.
template <fields::Listed Struct>
void add_keys(Json& properties) {
  fields::for_each_field<Struct>([&](const auto& field) {
    const Key& key = field.key;
    const auto& member = field.of(fields::kDefaults<Struct>);
    using Member = std::remove_cvref_t<decltype(member)>;
    if constexpr (fields::Listed<Member>) {
      if (key.name.empty()) add_keys<Member>(properties);
    }
    if (key.name.empty() || key.is_derived) return;
    Json schema = MemberSchema(key)(member);
    if (Json value = default_of(key, member); !value.is_null())
      schema["default"] = std::move(value);
    add_versions(key, schema);
    properties[std::string(key.name)] = std::move(schema);
  });
}

template <fields::Listed Struct>
Json table_schema() {
  Json properties = Json::object();
  add_keys<Struct>(properties);
  return table_of(properties);
}

// ---- The keys that the sections' readers take apart from the lists.

Json& keys_of(Json& table) { return table["properties"]; }
Json& entry_keys(Json& entries) { return keys_of(entries["additionalProperties"]); }

void add_ground_keys(Json& root) {
  Json& map = keys_of(root["map"]);
  // The list has the grounds under the legend, which in a file only names them.
  Json grounds = std::exchange(
      map["legend"],
      described(entries_of(a_name()), "The ground of each colour, character or tile."));
  map["rows"] = described(one_or_list_of(of_type("string")), "Rows of text, in place of tiles.");

  Json& ground = entry_keys(grounds);
  const Json cost =
      number_schema({.unit = fields::kThousandths, .range = sim::bounds::kGroundCostMilli});
  ground["cost"] = described(either(cost, entries_of(cost)), "For the ground layer, or by layer.");
  ground["blocks"] = either(of_type("boolean"), one_or_list_of(a_name()));
  root["ground"] = std::move(grounds);
}

void add_team_keys(Json& root) {
  Json seat = root["teams"];
  entry_keys(seat)["regiments"] = one_or_list_of(a_name());
  entry_keys(seat)["colour"] = a_colour();
  root["seats"] = std::move(seat);

  Json& order = keys_of(keys_of(root["script"]["items"])["order"]);
  order["regiment"] = a_name();
  order["uids"] = MemberSchema({})(std::vector<sim::Uid>{});
  order["area_cm"] = MemberSchema({})(sim::Rect{});
}

void add_ability_keys(Json& root) {
  Json& ability = entry_keys(root["abilities"]);
  for (const char* key : {"damage", "range_cm", "affects"}) ability[key].erase("default");
}

// A type drops a table that it would inherit by setting it to false.
void allow_dropping_within(Json& table) {
  const auto allow = [](Json& inner) {
    if (!inner.is_object() || !inner.contains("additionalProperties")) return;
    allow_dropping_within(inner);
    if (inner["type"].is_string()) inner["type"] = Json::array({"object"});
    inner["type"].push_back("boolean");
    inner["not"] = {{"const", true}};
  };
  allow(table["additionalProperties"]);
  if (!table.contains("properties")) return;
  for (Json& inner : keys_of(table)) allow(inner);
}

void add_type_keys(Json& root) {
  Json& type = entry_keys(root["types"]);
  type["extends"] = described(a_name(), "A type whose keys this one starts from.");
  type["morale"] = described(table_schema<sim::MoraleRules>(), "Needs rules_version = 2.");
  Json& armour = type["armour"];
  armour = described(entries_of(armour["items"]), "The share stopped of each damage type.");
}

Json settings_schema(const std::vector<sim::SettingSpec>& specs) {
  Json properties = Json::object();
  for (const sim::SettingSpec& spec : specs) {
    const bool is_flag = spec.unit == sim::SettingUnit::kFlag;
    Json& schema = properties[spec.key];
    schema = is_flag ? of_type("boolean")
                     : number_within(spec.min, spec.max,
                                     spec.unit == sim::SettingUnit::kWhole ? "integer" : "number");
    schema["default"] = is_flag ? Json(spec.fallback != 0) : plain_number(spec.fallback);
  }
  return table_of(properties);
}

void add_extension_keys(Json& root, const sim::Extensions& extensions) {
  Json tables = Json::object();
  for (const auto& extension : extensions) {
    const sim::ExtensionManifest manifest = extension->manifest();
    tables[manifest.name] = settings_schema(manifest.settings);
    entry_keys(root["types"])[manifest.name] = settings_schema(manifest.type_settings);
  }
  root["extensions"] = described(table_of(tables), "Those that the program was built with.");
}

Json root_keys(const sim::Extensions& extensions) {
  const Json files = one_or_list_of(of_type("string"));
  Json root{
      {"include", described(files, "Files that this one is laid over.")},
      {"layers", described(one_or_list_of(a_name()), "Collision layers beside ground and air.")}};
  add_keys<sim::Scenario>(root);
  root["lua"] = described(files, "Lua scripts. Needs rules_version = 2.");
  root["areas"]["additionalProperties"] = corners_schema();
  keys_of(root["grid"])["block_cells"] = of_type("integer");
  // These defaults depend on the rules version.
  for (const char* key : {"substeps", "relaxation_sixteenths"})
    keys_of(root["physics"])[key].erase("default");
  add_ground_keys(root);
  add_team_keys(root);
  add_ability_keys(root);
  add_type_keys(root);
  add_extension_keys(root, extensions);
  root["presentation"] = presentation_schema();
  allow_dropping_within(root["types"]["additionalProperties"]);
  allow_dropping_within(keys_of(root["presentation"])["types"]["additionalProperties"]);
  return root;
}

// One key of a scenario a line, so that a change shows as one.
std::string as_lines(const Json& json, const std::string& indent, bool holds_keys) {
  std::string line = json.dump();
  const bool has_keys_below = line.find("\"properties\":{") != std::string::npos;
  if (!json.is_object() || json.empty() || !(holds_keys || has_keys_below)) return line;
  std::string lines;
  for (const auto& item : json.items()) {
    lines += (lines.empty() ? "{\n  " : ",\n  ") + indent + Json(item.key()).dump() + ": " +
             as_lines(item.value(), indent + "  ", item.key() == "properties");
  }
  return lines + "\n" + indent + "}";
}

}  // namespace
}  // namespace schema

std::string scenario_schema(const sim::Extensions& extensions) {
  schema::Json document{{"$schema", "http://json-schema.org/draft-07/schema#"},
                        {"$comment", "Written by `phalanx schema`."},
                        {"title", "Phalanx scenario"}};
  document.update(schema::table_of(schema::root_keys(extensions)));
  return schema::as_lines(document, "", false) + '\n';
}

}  // namespace phalanx::cli
