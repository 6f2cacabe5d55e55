#include "sim/version1/route_book.h"

#include <algorithm>

namespace phalanx::sim::version1 {
namespace {

// At 5 bytes a cell. Routes beyond it wait for others to fall out of use.
constexpr std::int64_t kMaxCellsOfAllFields = std::int64_t{1} << 26;

}  // namespace

RouteKey RouteBook::key_of(Slot row) const {
  return {routes_.goal[row], {routes_.clearance[row], routes_.layers[row]}};
}

void RouteBook::survey() {
  lattice_ = Lattice(scenario_, landscape_.obstacles(), landscape_.terrain().patches);
  cost_maps_.clear();
  by_key_.clear();
  for (const Slot row : routes_.slots()) {
    by_key_[key_of(row)] = {routes_.key()[row], Tick{routes_.ready_tick[row]}, nullptr};
  }
}

void RouteBook::forget_routes(Workers& workers) {
  routes_.remove_rows(list_slots(routes_.slots()), workers);
  by_key_.clear();
}

FlowField& RouteBook::field_of(Slot row) {
  const RouteKey key = key_of(row);
  std::unique_ptr<FlowField>& field = by_key_[key].field;
  if (!field) {
    std::shared_ptr<const CostMap>& map = cost_maps_[key.walker];
    if (!map) {
      map = std::make_shared<const CostMap>(lattice_, key.walker, landscape_.obstacles(),
                                            landscape_.terrain().patches);
    }
    field = std::make_unique<FlowField>(map, key.goal, landscape_.obstacles());
  }
  return *field;
}

void RouteBook::work(Tick tick, Workers& workers) {
  drop_unused(tick, workers);
  std::int32_t budget_cells = scenario_.navigation.work_cells_per_tick;
  for (const Slot row : routes_.slots()) {
    const bool due = routes_.ready_tick[row] <= raw(tick);
    if (due || budget_cells > 0) {
      budget_cells -= field_of(row).build(due ? lattice_.cell_count() + 1 : budget_cells);
    }
  }
}

void RouteBook::drop_unused(Tick tick, Workers& workers) {
  // A unit that is busy fighting for longer asks again.
  const std::int32_t patience_ticks =
      2 * std::max(scenario_.tick_rate_hz, scenario_.navigation.replan_period_ticks);
  std::vector<Slot> unused;
  for (const Slot row : routes_.slots()) {
    if (raw(tick) - routes_.used_tick[row] <= patience_ticks) continue;
    unused.push_back(row);
    by_key_.erase(key_of(row));
  }
  routes_.remove_rows(unused, workers);
  std::erase_if(cost_maps_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

const FlowField* RouteBook::ready_field(const RouteKey& key, Tick tick) const {
  const auto found = by_key_.find(key);
  return found != by_key_.end() && found->second.ready_tick <= tick ? found->second.field.get()
                                                                    : nullptr;
}

void RouteBook::request(const RouteKey& key, Tick tick) {
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    if (const auto row = routes_.find_key(found->second.id)) routes_.used_tick[*row] = raw(tick);
    return;
  }
  const std::int64_t cells = lattice_.cell_count();
  if (!routes_.has_room(1, routes_.last_key()) ||
      cells * static_cast<std::int64_t>(routes_.size() + 1) > kMaxCellsOfAllFields) {
    return;
  }
  const std::int64_t waiting = std::ranges::count_if(
      routes_.ready_tick.values(), [&](std::int32_t ready) { return ready > raw(tick); });
  const std::int64_t budget = scenario_.navigation.work_cells_per_tick;
  const Tick ready_tick =
      tick + static_cast<std::int32_t>(((waiting + 1) * cells + budget - 1) / budget);

  const Slot row = routes_.append_row(routes_.last_key() + 1);
  routes_.goal.set(row, key.goal);
  routes_.clearance[row] = key.walker.radius_subcm;
  routes_.layers[row] = key.walker.layers;
  routes_.ready_tick[row] = raw(ready_tick);
  routes_.used_tick[row] = raw(tick);
  by_key_[key] = {routes_.key()[row], ready_tick, nullptr};
}

}  // namespace phalanx::sim::version1
