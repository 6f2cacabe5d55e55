#include <gmock/gmock.h>

#include <boost/pfr/core.hpp>
#include <type_traits>

#include "protocol/lockstep/field_order.h"
#include "protocol/lockstep/tables.h"
#include "sim/rules/fields/scenario_fields.h"

// These tests find the fields by reflection, so one that is added to a struct and forgotten in the
// schema or the codec fails them without anyone having to list it here.
namespace phalanx::lockstep {
namespace {

// Gives each field a value of its own. Flags and enums have too few values for that, so the n-th
// of them takes bit `round` of n + 1: over all rounds, no two agree and none is constant.
class Filler {
 public:
  explicit Filler(int round) : round_(round) {}

  int flags_filled() const { return flags_; }

  void fill(std::string& text) { text = "text " + std::to_string(++number_); }

  // GCC 12 crashes on counting this struct's fields. A new one stops this line from compiling.
  void fill(sim::Scenario& scenario) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, lua] =
        scenario;
    fill_each(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, lua);
  }

  template <class... Fields>
  void fill_each(Fields&... fields) {
    (fill(fields), ...);
  }

  template <class Item>
  void fill(std::vector<Item>& items) {
    items.resize(2);
    for (Item& item : items) fill(item);
  }

  template <class Value>
  void fill(std::optional<Value>& value) {
    fill(value.emplace());
  }

  template <class Value>
  void fill(Value& value) {
    if constexpr (std::is_class_v<Value>) {
      boost::pfr::for_each_field(value, [this](auto& field) { this->fill(field); });
    } else if constexpr (sizeof(Value) == 1) {
      value = static_cast<Value>((++flags_ >> round_) & 1);
    } else {
      constexpr std::uint64_t kHighBits = 0x1234'5678'7000'0000;
      value = static_cast<Value>(kHighBits + ++number_);
    }
  }

 private:
  int round_;
  int flags_ = 0;
  std::uint64_t number_ = 0;
};

Decoded<sim::Scenario> scenario_round_trip(const sim::Scenario& scenario) {
  const Bytes bytes = encode_scenario(scenario);
  return read_unvalidated_scenario(*verified_root<fb::rules::Scenario>(bytes));
}

constexpr int kRounds = 9;

TEST(EveryField, OfAScenarioSurvivesTheRoundTrip) {
  for (int round = 0; round < kRounds; ++round) {
    Filler filler(round);
    sim::Scenario scenario;
    filler.fill(scenario);
    ASSERT_LT(filler.flags_filled(), (1 << kRounds) - 1);
    EXPECT_TRUE(scenario_round_trip(scenario) == scenario) << "round " << round;
  }
}

TEST(EveryField, OfAnOrderSurvivesTheRoundTrip) {
  for (int round = 0; round < kRounds; ++round) {
    sim::Order order;
    Filler(round).fill(order);
    EXPECT_TRUE(decode_order(encode_order(order)) == order) << "round " << round;
  }
}

TEST(EveryField, ThatIsAbsentOrADefaultStaysSo) {
  sim::Scenario scenario;
  scenario.teams.resize(1);
  scenario.types.resize(1);
  scenario.regiments.resize(1);
  scenario.spawners.resize(1);
  scenario.obstacles.resize(1);
  scenario.terrain.resize(1);
  scenario.script.resize(1);
  scenario.extensions.resize(1);
  EXPECT_TRUE(scenario_round_trip(scenario) == scenario);
}

TEST(EveryField, ThatIsPresentAndZeroIsNotTakenForAbsent) {
  sim::Scenario scenario;
  scenario.victory.defender = sim::AllianceId{0};
  scenario.victory.hold_area_subcm = sim::Rect{};
  scenario.obstacles = {{.owner = sim::TeamId{0}}};
  scenario.regiments = {{.facing_q16 = 0, .order = sim::Order{.facing_q16 = 0}}};
  EXPECT_TRUE(scenario_round_trip(scenario) == scenario);
}

// The compiler's name for this function spells out the member.
template <auto Member>
std::string spelling_of() {
  return __PRETTY_FUNCTION__;
}

template <class Table, class Struct>
void expect_names_of_table();

template <class Stored, class Value>
void expect_names_within(const Stored* /*stored*/, const Value* /*value*/) {
  if constexpr (requires { typename Value::value_type; }) {
    expect_names_within(static_cast<const Stored*>(nullptr),
                        static_cast<const typename Value::value_type*>(nullptr));
  } else if constexpr (sim::fields::Listed<Value> && requires { typename Stored::return_type; }) {
    expect_names_within(typename Stored::return_type{}, static_cast<const Value*>(nullptr));
  } else if constexpr (sim::fields::Listed<Value>) {
    expect_names_of_table<Stored, Value>();
  }
}

template <class Entry>
concept NamesAMember = std::is_member_pointer_v<decltype(Entry::member)>;

template <class Table, class Struct, std::size_t Index>
void expect_name_of_field() {
  constexpr auto kEntry = entry_for<Table, Struct, Index>();
  if constexpr (NamesAMember<decltype(kEntry)>) {
    EXPECT_THAT(spelling_of<kEntry.member>(),
                testing::ContainsRegex(std::string(Table::Traits::name) +
                                       "::" + Table::Traits::field_names[Index] + "[];]"));
    using Stored = typename Table::Traits::template FieldType<Index>;
    if constexpr (std::is_pointer_v<Stored>) {
      expect_names_within(Stored{}, &kEntry.of(sim::fields::kDefaults<Struct>));
    }
  }
}

template <class Table, class Struct>
void expect_names_of_table() {
  []<std::size_t... Index>(std::index_sequence<Index...>) {
    (expect_name_of_field<Table, Struct, Index>(), ...);
  }
  (FieldNumbers<Table>{});
}

// Two numbers in each other's places would survive a round trip, and misread everyone else's bytes.
TEST(EveryField, HasThePlaceOfItsNamesakeInTheSchema) {
  expect_names_of_table<fb::rules::Scenario, sim::Scenario>();
}

}  // namespace
}  // namespace phalanx::lockstep
