#include "client/cli/orders/comparison.h"

#include <array>
#include <set>

namespace phalanx::cli {
namespace {

struct LapseName {
  const char* key;
  const char* words;
};

// In the order of Lapse.
constexpr auto kLapseNames = std::to_array<LapseName>({
    {"not_in_scenario", "naming what the scenario no longer has"},
    {"no_units", "for units that are dead or not there"},
    {"no_target", "at a target that is gone or not there"},
    {"refused", "refused by the rules"},
    {"battle_over", "after the battle's end"},
});

}  // namespace

TextTable Comparison::table() const {
  const BattleResult& then = recorded.result;
  TextTable rows{{"", "recorded", "now"},
                 {"winner", then.winner.value_or("none"), now.winner.value_or("none")},
                 {"ending", then.reason.empty() ? then.ending : then.reason,
                  now.reason.empty() ? now.ending : now.reason},
                 {"time", clock_time(then.duration_s), clock_time(now.duration_s)},
                 {"ticks", std::to_string(raw(then.tick)), std::to_string(raw(now.tick))}};
  std::set<std::string> seen;
  for (const BattleResult* result : {&then, &now}) {
    for (const BattleResult::Alliance& alliance : result->alliances) {
      if (!seen.insert(alliance.name).second) continue;
      rows.push_back({alliance.name + " alive", std::to_string(then.units_alive(alliance.name)),
                      std::to_string(now.units_alive(alliance.name))});
    }
  }
  return rows;
}

std::vector<std::string> Comparison::order_lines() const {
  std::vector<std::string> lines{
      first_different_tick ? "The hashes differ from " + describe(*first_different_tick) + " on."
                           : "Every tick that both have has the recorded hashes.",
      "Orders: " + std::to_string(orders.applied) + " applied, and " +
          std::to_string(orders.lapsed()) + " no longer apply."};
  for (const auto& [kind, lapses] : orders.lapses) {
    lines.push_back("  " + std::to_string(lapses.count) + " " + kLapseNames[sim::raw(kind)].words +
                    ", first at " + describe(lapses.first_tick) + " (" + lapses.first_order + ")");
  }
  return lines;
}

JsonObject Comparison::json() const {
  JsonObject by_cause;
  for (const auto& [kind, lapses] : orders.lapses) {
    by_cause.add(kLapseNames[sim::raw(kind)].key, JsonObject{}
                                                      .add("count", lapses.count)
                                                      .add("first_tick", raw(lapses.first_tick))
                                                      .add("first_order", lapses.first_order));
  }
  return JsonObject{}
      .add("recorded", recorded.result.json())
      .add("now", now.json())
      .add("first_different_tick",
           first_different_tick ? std::optional(raw(*first_different_tick)) : std::nullopt)
      .add("orders_applied", orders.applied)
      .add("orders_lapsed", orders.lapsed())
      .add("lapses", by_cause);
}

}  // namespace phalanx::cli
