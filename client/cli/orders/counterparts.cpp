#include "client/cli/orders/counterparts.h"

#include <functional>
#include <map>
#include <string>

namespace phalanx::cli {
namespace {

// What an item of a scenario's list is known by; empty if by nothing.
using Likeness = std::function<std::string(const sim::Scenario&, std::size_t index)>;

// Each likeness pairs what the earlier ones have left. Items that are alike pair in their order.
template <class Item>
Indices pair_items(const sim::Scenario& before, const sim::Scenario& after,
                   std::vector<Item> sim::Scenario::*list,
                   const std::vector<Likeness>& likenesses) {
  Indices pairs((before.*list).size());
  std::vector<bool> taken((after.*list).size());
  for (const Likeness& likeness : likenesses) {
    std::multimap<std::string, std::int32_t> waiting;
    for (std::int32_t index = 0; index < std::ssize(taken); ++index) {
      if (!taken[index]) waiting.emplace(likeness(after, index), index);
    }
    waiting.erase("");
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      if (pairs[index]) continue;
      const std::string key = likeness(before, index);
      const auto found = waiting.lower_bound(key);
      if (found == waiting.end() || found->first != key) continue;
      pairs[index] = found->second;
      taken[found->second] = true;
      waiting.erase(found);
    }
  }
  return pairs;
}

template <class Item>
Likeness by_name(std::vector<Item> sim::Scenario::*list) {
  return [list](const sim::Scenario& scenario, std::size_t index) {
    return (scenario.*list)[index].name;
  };
}

std::string place_key(sim::Vec2 point) {
  return "\n" + std::to_string(point.x) + "," + std::to_string(point.y);
}

// So an unnamed regiment may be moved or given another type, but not both at once.
template <class BlockAt>
std::vector<Likeness> likenesses_of_blocks(BlockAt block_at) {
  const auto by = [block_at](bool type, bool place) -> Likeness {
    return [=](const sim::Scenario& scenario, std::size_t index) {
      const sim::Regiment& block = block_at(scenario, index);
      return scenario.team(block.team).name + (type ? "\n" + scenario.type(block.type).name : "") +
             (place ? place_key(block.at_subcm) : "");
    };
  };
  const Likeness name = [block_at](const sim::Scenario& scenario, std::size_t index) {
    return block_at(scenario, index).name;
  };
  return {name, by(true, true), by(false, true), by(true, false)};
}

std::vector<Likeness> likenesses_of_obstacles() {
  const Likeness place = [](const sim::Scenario& scenario, std::size_t index) {
    const sim::Shape& shape = scenario.obstacles[index].shape;
    return place_key(shape.at_subcm +
                     (shape.points_subcm.empty() ? sim::Vec2{} : shape.points_subcm[0]));
  };
  const Likeness size = [](const sim::Scenario& scenario, std::size_t index) {
    const sim::Obstacle& obstacle = scenario.obstacles[index];
    return obstacle.name + place_key(obstacle.shape.half_size_subcm) +
           place_key({obstacle.shape.radius_subcm, obstacle.health_milli});
  };
  return {by_name(&sim::Scenario::obstacles), place, size};
}

const sim::Regiment& regiment_at(const sim::Scenario& scenario, std::size_t index) {
  return scenario.regiments[index];
}

const sim::Regiment& wave_at(const sim::Scenario& scenario, std::size_t index) {
  return scenario.spawners[index].wave;
}

}  // namespace

Counterparts::Counterparts(const sim::Scenario& before, const sim::Scenario& after)
    : teams(pair_items(before, after, &sim::Scenario::teams, {by_name(&sim::Scenario::teams)})),
      types(pair_items(before, after, &sim::Scenario::types, {by_name(&sim::Scenario::types)})),
      regiments(
          pair_items(before, after, &sim::Scenario::regiments, likenesses_of_blocks(regiment_at))),
      spawners(pair_items(before, after, &sim::Scenario::spawners, likenesses_of_blocks(wave_at))),
      obstacles(pair_items(before, after, &sim::Scenario::obstacles, likenesses_of_obstacles())) {}

}  // namespace phalanx::cli
