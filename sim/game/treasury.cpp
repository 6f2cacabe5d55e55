#include "sim/game/treasury.h"

#include <algorithm>
#include <array>

namespace phalanx::sim {
namespace {

std::string decimal_text(std::int64_t milli) {
  std::string text =
      std::to_string(milli / kMilli) + "." + std::to_string(kMilli + milli % kMilli).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace

Treasury::Treasury(const GameParts& parts) : parts_(parts) {
  const Scenario& scenario = parts.scenario;
  for (const Resource& resource : scenario.resources) {
    stocks_.emplace_back(parts.state.teams, "stock_" + resource.name, Range{0, resource.max_milli});
    incomes_.emplace_back(parts.state.teams, "income_" + resource.name, bounds::kIncomeMilli);
  }
  if (std::ranges::any_of(scenario.types,
                          [](const UnitType& type) { return !type.bounty_milli.empty(); })) {
    claimant_.emplace(parts.state.units, "bounty_claimant",
                      Range{0, static_cast<std::int32_t>(scenario.teams.size())});
  }
}

void Treasury::open_accounts() {
  for (std::size_t resource = 0; resource < stocks_.size(); ++resource)
    std::ranges::fill(stocks_[resource].values(), parts_.scenario.resources[resource].start_milli);
}

void Treasury::pay_income() {
  if (stocks_.empty() || parts_.now() % parts_.scenario.tick_rate_hz != 0) return;
  const Units& units = parts_.state.units;
  std::vector<std::array<std::int64_t, bounds::kMaxResources>> by_team(parts_.state.teams.size());
  for (const Slot unit : units.slots()) {
    const Amounts& income = parts_.stats.of(unit).type.income_milli_per_s;
    for (std::size_t resource = 0; resource < income.size(); ++resource)
      by_team[units.team[unit]][resource] += income[resource];
  }
  for (const Slot team : parts_.state.teams.slots()) {
    for (std::size_t resource = 0; resource < stocks_.size(); ++resource) {
      const std::int32_t income = bounds::kIncomeMilli.nearest_to(
          by_team[raw(team)][resource] + parts_.scenario.resources[resource].income_milli_per_s);
      incomes_[resource][team] = income;
      change(static_cast<TeamId>(raw(team)), static_cast<ResourceId>(resource), income);
    }
  }
}

Done Treasury::can_pay(TeamId team, const Amounts& price_milli, std::int64_t times) const {
  for (std::size_t resource = 0; resource < price_milli.size(); ++resource) {
    const std::int32_t stock = stocks_[resource][Teams::slot_of(team)];
    if (price_milli[resource] * times <= stock) continue;
    return tl::unexpected("it costs " + decimal_text(price_milli[resource] * times) + " " +
                          parts_.scenario.resources[resource].name + ", and this team has " +
                          decimal_text(stock));
  }
  return {};
}

void Treasury::pay(TeamId team, const Amounts& price_milli, std::int64_t times) {
  for (std::size_t resource = 0; resource < price_milli.size(); ++resource)
    change(team, static_cast<ResourceId>(resource), -price_milli[resource] * times);
}

void Treasury::change(TeamId team, ResourceId resource, std::int64_t change_milli) {
  Column& stocks = stocks_[raw(resource)];
  std::int32_t& stock = stocks[Teams::slot_of(team)];
  stock = stocks.bounds().nearest_to(stock + change_milli);
}

void Treasury::note_attacker(Slot unit, TeamId attacker) {
  if (claimant_) (*claimant_)[unit] = raw(attacker) + 1;
}

void Treasury::pay_bounty_for(Slot dead) {
  if (claimant_ && (*claimant_)[dead] != 0)
    receive(TeamId{(*claimant_)[dead] - 1}, parts_.type_of(dead).bounty_milli);
}

}  // namespace phalanx::sim
