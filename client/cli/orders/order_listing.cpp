#include "client/cli/orders/order_listing.h"

#include <cmath>

#include "client/cli/output/text.h"
#include "sim/rules/choices.h"
#include "sim/rules/fields/order_fields.h"

namespace phalanx::cli {
namespace {

// Spells one member of an order.
class MemberSpeller {
 public:
  MemberSpeller(const sim::Scenario& scenario, sim::fields::Unit unit)
      : scenario_(scenario), unit_(unit) {}

  JsonValue operator()(bool flag) const { return JsonValue(flag); }
  JsonValue operator()(const std::string& text) const { return JsonValue(text); }
  JsonValue operator()(sim::Uid uid) const { return JsonValue(raw(uid)); }
  JsonValue operator()(sim::TypeId type) const { return JsonValue(scenario_.type(type).name); }
  JsonValue operator()(sim::RegimentId id) const {
    return name_or_id(scenario_.regiments, raw(id));
  }
  JsonValue operator()(sim::ObstacleId id) const {
    return name_or_id(scenario_.obstacles, raw(id));
  }
  JsonValue operator()(sim::Vec2 point) const { return (*this)(std::vector{point.x, point.y}); }

  JsonValue operator()(const sim::Rect& area) const {
    return MemberSpeller(
        scenario_, sim::fields::kCm)(std::vector{area.min.x, area.min.y, area.max.x, area.max.y});
  }
  JsonValue operator()(std::int32_t number) const {
    double amount = number;
    if (unit_ == sim::fields::kCm) amount /= sim::kSubcmPerCm;
    if (unit_ == sim::fields::kHeadingDegrees) amount *= 360.0 / sim::kFullTurnQ16;
    // Three decimals are finer than the steps of both.
    amount = std::round(amount * 1000) / 1000;
    return amount == std::floor(amount) ? JsonValue(std::llround(amount)) : JsonValue(amount);
  }
  template <sim::Choice Enum>
  JsonValue operator()(Enum choice) const {
    return JsonValue(name_of(choice));
  }
  template <class Item>
  JsonValue operator()(const std::optional<Item>& item) const {
    return item ? (*this)(*item) : JsonValue();
  }
  template <class Item>
  JsonValue operator()(const std::vector<Item>& items) const {
    std::vector<JsonValue> values;
    values.reserve(items.size());
    for (const Item& item : items) values.push_back((*this)(item));
    return JsonValue(values);
  }

 private:
  template <class Named>
  static JsonValue name_or_id(const std::vector<Named>& list, std::int32_t id) {
    const bool has_name = id >= 1 && id <= std::ssize(list) && !list[id - 1].name.empty();
    return has_name ? JsonValue(list[id - 1].name) : JsonValue(id);
  }

  const sim::Scenario& scenario_;
  sim::fields::Unit unit_;
};

// In the order of SelectionKind.
constexpr std::array<std::string_view, 4> kSelectionKeys{"", "regiment", "uids", "area_cm"};

}  // namespace

ListedOrder::ListedOrder(const sim::Scenario& scenario, sim::Tick tick,
                         const sim::TeamOrder& given) {
  const sim::Order& order = given.order;
  const sim::OrderTraits traits = traits_of(order.kind);
  const std::string_view selection_key =
      traits.takes(sim::order_term::kUnits) ? kSelectionKeys[sim::raw(order.units.kind)] : "";
  JsonObject members;
  std::string table;
  sim::fields::for_each_field<sim::Order>([&](const auto& field) {
    const sim::fields::Key& key = field.key;
    const bool is_set = field.of(order) != field.of(sim::fields::kDefaults<sim::Order>);
    const bool is_shown = key.name == "kind" || key.name == selection_key ||
                          traits.needs(key.term) || (traits.takes(key.term) && is_set);
    if (key.name.empty() || !is_shown) return;
    const JsonValue value = MemberSpeller(scenario, key.unit)(field.of(order));
    members.add(key.name, value);
    table += (table.empty() ? "{ " : ", ") + std::string(key.name) + " = " + value.text();
  });
  const std::string& team = scenario.team(given.team).name;
  line = describe(tick) + " " + team + ": " + table + " }";
  json.add("tick", raw(tick)).add("team", team).add("order", members);
}

}  // namespace phalanx::cli
