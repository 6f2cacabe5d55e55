#include "config/map/grounds.h"

#include <algorithm>

#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

constexpr std::size_t kMaxLegendEntries = 1'024;

std::vector<sim::Ground> built_in_grounds() {
  using sim::bounds::cm;
  return {
      {.name = "open", .cost_milli = {1'000}},
      {.name = "road", .cost_milli = {750}},
      {.name = "mud", .cost_milli = {2'500}},
      {.name = "woods", .cost_milli = {1'500}, .concealment_subcm = cm(1'000), .cover_milli = 400},
      {.name = "ford", .cost_milli = {2'000}},
      {.name = "water", .blocked_layers = sim::kGroundLayer},
      {.name = "rock", .blocked_layers = sim::kGroundLayer, .height_subcm = cm(500)},
  };
}

// A number is the ground layer's, which is the first.
void read_ground_costs(const Value& cost, const Draft& draft, std::vector<std::int32_t>& milli) {
  for (std::size_t layer = 0; layer < (cost.is_table() ? draft.layers.size() : 1); ++layer) {
    const Value number = cost.is_table() ? cost[draft.layers[layer]] : cost;
    if (const auto read = read_quantity(number, kThousandths, sim::bounds::kGroundCostMilli)) {
      milli.resize(std::max(milli.size(), layer + 1));
      milli[layer] = *read;
    }
  }
}

std::int32_t read_blocked_layers(const Value& blocks, const Draft& draft, std::int32_t fallback) {
  if (!blocks.present() || blocks.is_text() || blocks.is_array()) {
    return read_layers(blocks, draft, fallback);
  }
  return blocks.boolean().value_or(false) ? sim::kGroundLayer : 0;
}

void change_ground(const Value& table, const Draft& draft, sim::Ground& ground) {
  read_fields(table, draft, ground);
  read_ground_costs(table["cost"], draft, ground.cost_milli);
  ground.blocked_layers = read_blocked_layers(table["blocks"], draft, ground.blocked_layers);
}

}  // namespace

std::vector<sim::Ground> read_grounds(const Value& table, const Draft& draft) {
  std::vector<sim::Ground> grounds = built_in_grounds();
  for (const Value& entry : table.entries(sim::bounds::kMaxGrounds)) {
    const std::string name = read_entry_name(entry);
    const auto known = std::ranges::find(grounds, name, &sim::Ground::name);
    change_ground(entry, draft,
                  known != grounds.end() ? *known : grounds.emplace_back(sim::Ground{name}));
  }
  if (std::ssize(grounds) > sim::bounds::kMaxGrounds) {
    table.fail("more than " + std::to_string(sim::bounds::kMaxGrounds) +
               " grounds, with the built-in ones");
  }
  return grounds;
}

std::vector<std::string> names_of_grounds(const std::vector<sim::Ground>& grounds) {
  std::vector<std::string> names(grounds.size());
  std::ranges::transform(grounds, names.begin(), &sim::Ground::name);
  return names;
}

Legend read_legend(const Value& table, const std::vector<std::string>& ground_names) {
  Legend legend;
  for (const Value& entry : table.entries(kMaxLegendEntries)) {
    const std::size_t ground = entry.choice(ground_names).value_or(kOpenGround);
    legend.push_back({entry, static_cast<std::uint8_t>(ground)});
  }
  return legend;
}

}  // namespace phalanx::config
