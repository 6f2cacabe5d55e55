#include "sim/movement/marching.h"

#include <algorithm>

#include "sim/movement/anchor.h"

namespace phalanx::sim {

PathKey path_key_of_march(const Army& army, Slot unit, Slot fighter) {
  const Units& units = army.state.units;
  const UnitType& type = army.type_of(fighter);
  const Task task = units.order.task_of(unit);
  const bool attacks = task == Task::kAttackMove || has_quarry(task);
  return {.alliance = army.alliance_of(unit),
          .walker = Walker::of(type),
          .goal = units.order.rally[unit],
          .breaches =
              attacks && type.weapon && type.weapon->damage_milli > 0 &&
              (has_quarry(task) || army.troops.conduct.stance_of(fighter) != Stance::kHoldFire)};
}

void Marching::update(const Engagements& engagements, Workers& workers, PathWishes& wishes) {
  const Regiments& regiments = army_.state.regiments;
  // A unit may still keep its place on the tick that its regiment gives up its formation.
  place_velocities_.assign(army_.state.units.size(), {});
  formations_.clear();
  std::size_t taken = 0;
  for (const Slot regiment : regiments.slots()) {
    if (regiments.formation[regiment] == 0) continue;
    const SlotRange members = regiments.members(regiment, army_.state.units);
    // A snapshot from elsewhere may have regiments that overlap, which must not share a task's
    // units.
    if (members.first < taken) continue;
    taken = members.last;
    formations_.emplace_back(regiment, members);
  }
  wishes_.resize(std::max(wishes_.size(), formations_.size()));
  workers.for_each(formations_.size(),
                   [&](std::size_t index, std::size_t /*worker*/) { step(index, engagements); });
  waiting_.clear();
  for (std::size_t index = 0; index < formations_.size(); ++index) {
    PathWishes& own = wishes_[index];
    if (!own.requests.empty() && army_.troops.anchors.path[formations_[index].first] == 0)
      waiting_.emplace_back(index, own.requests.front());
    wishes.take_from(own);
  }
}

void Marching::take_new_paths(const Engagements& engagements, Workers& workers) {
  workers.for_each(waiting_.size(), [&](std::size_t task, std::size_t /*worker*/) {
    const auto& [index, request] = waiting_[task];
    if (paths_.join(request.key, request.from)) step(index, engagements);
    wishes_[index].clear();  // they are no part of the state, and it will ask again
  });
}

void Marching::step(std::size_t index, const Engagements& engagements) {
  const auto& [regiment, members] = formations_[index];
  Ranks ranks(army_, regiment, members);
  if (ranks.empty()) {
    army_.troops.anchors.march[regiment] = raw(March::kUnformed);
    army_.troops.anchors.path[regiment] = 0;
    return;
  }
  Anchor(army_, paths_, blockers_, regiment, std::move(ranks), wishes_[index])
      .step(engagements, paces_, place_velocities_);
}

}  // namespace phalanx::sim
