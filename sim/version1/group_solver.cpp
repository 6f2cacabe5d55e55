#include "sim/version1/group_solver.h"

#include <algorithm>

#include "sim/math/random.h"
#include "sim/version1/capsule_contacts.h"

namespace phalanx::sim::version1 {

void GroupSolver::find_neighbours(const ObstacleMap& obstacles, const Units& units,
                                  std::span<const std::int32_t> kinds, Workers& workers) {
  sleep_.decide(parts_.grid, units, workers);
  bodies_.gather(parts_.grid, units, kinds, rules_, kernels_, workers);
  if (contacts_.size() < bodies_.chunks().size()) contacts_.resize(bodies_.chunks().size());
  while (scratch_.size() < workers.count()) {
    scratch_.push_back({NeighbourSearch(parts_, pairs_, bodies_)});
  }
  workers.for_each(bodies_.chunks().size(), [&](std::size_t index, std::size_t worker) {
    const BodyChunk& chunk = bodies_.chunks()[index];
    scratch_[worker].search.find(index, units, contacts_[index].neighbours);
    contacts_[index].obstacles.find(chunk, bodies_, parts_.scenario, units, obstacles);
  });
  if (std::ranges::any_of(
          std::span(contacts_).first(bodies_.chunks().size()),
          [](const ChunkContacts& of) { return !of.neighbours.unlisted.empty(); })) {
    bodies_.first_low = bodies_.low;
    bodies_.first_high = bodies_.high;
  }
}

void GroupSolver::solve(const ObstacleMap& obstacles, Units& units, Workers& workers) {
  for (std::int32_t substep = 1; substep <= rules_.substeps(); ++substep) {
    workers.for_each(bodies_.chunks().size(), [&](std::size_t index, std::size_t worker) {
      take_substep(index, substep == 1, obstacles, units, scratch_[worker]);
      if (substep == rules_.substeps())
        store_motion(bodies_.chunks()[index], scratch_[worker], units);
    });
    std::swap(bodies_.predicted, bodies_.next_predicted);
  }
  note_settled_blocks();
}

template <class Visit>
void GroupSolver::for_each_list(std::size_t index, const Units& units, NeighbourSearch& search,
                                const Visit& visit) const {
  const Neighbours& found = contacts_[index].neighbours;
  visit(found);
  for (const BodyGroup& group : found.unlisted)
    visit(search.find_again(group, bodies_.chunks()[index].bodies, units));
}

std::size_t GroupSolver::listed_bytes() const {
  std::size_t bytes = 0;
  for (const ChunkContacts& contacts : std::span(contacts_).first(bodies_.chunks().size()))
    bytes += contacts.neighbours.bytes();
  return bytes;
}

void GroupSolver::for_each_neighbour(const Units& units,
                                     const std::function<void(Slot, Slot)>& visit) {
  const auto visit_list = [&](const Neighbours& found) {
    for (const DiscRun& run : found.runs) {
      for (const std::uint32_t other :
           std::span(found.candidates).subspan(run.candidates.first, run.candidates.count)) {
        for (std::uint32_t body = run.own.first; body < run.own.last(); ++body) {
          if (other != body && other != bodies_.nobody())
            visit(bodies_.slot[body], bodies_.slot[other]);
        }
      }
    }
    for (const CapsulePair& pair : found.capsules) {
      visit(bodies_.slot[pair.first], bodies_.slot[pair.second]);
      if (pair.second_share != 0) visit(bodies_.slot[pair.second], bodies_.slot[pair.first]);
    }
  };
  for (std::size_t index = 0; index < bodies_.chunks().size(); ++index)
    for_each_list(index, units, scratch_.front().search, visit_list);
}

void GroupSolver::take_substep(std::size_t index, bool is_first, const ObstacleMap& obstacles,
                               const Units& units, WorkerScratch& scratch) {
  BodyChunk& chunk = bodies_.chunks()[index];
  const std::uint32_t first = chunk.bodies.first;
  scratch.corrections.assign(chunk.bodies.count + kMaxGroupBodies, Vec2{});
  Vec2* corrections = scratch.corrections.data();

  // Discs on one point push each other nowhere, so once a tick they are given a way to go.
  scratch.stacked.clear();
  for_each_list(index, units, scratch.search, [&](const Neighbours& found) {
    kernels_.push_discs({found.runs, found.candidates.data(), bodies_.predicted.data(), first,
                         corrections, is_first ? &scratch.stacked : nullptr, look_ahead_of(index)});
    push_capsules(found.capsules, bodies_, units, first, corrections);
  });
  for (const std::uint32_t body : scratch.stacked) unstack(body, units, corrections[body - first]);

  chunk.moved |= kernels_.advance(
      {corrections, &bodies_.predicted[first], &bodies_.low[first], &bodies_.high[first],
       &bodies_.position[first], &bodies_.next_predicted[first]},
      chunk.bodies.count);
  chunk.moved |= contacts_[index].obstacles.resolve(chunk, obstacles, bodies_, corrections);
}

// What the rest of the chunk's substep reads, and the start of the next chunk's.
Lookahead GroupSolver::look_ahead_of(std::size_t index) const {
  Lookahead ahead;
  const BodyRange own = bodies_.chunks()[index].bodies;
  for (const auto* array :
       {&bodies_.low, &bodies_.high, &bodies_.position, &bodies_.next_predicted}) {
    ahead.add(&(*array)[own.first], own.count);
  }
  if (index + 1 < bodies_.chunks().size()) {
    const BodyRange next = bodies_.chunks()[index + 1].bodies;
    const Neighbours& found = contacts_[index + 1].neighbours;
    ahead.add(found.candidates.data(), found.candidate_count);
    ahead.add(&bodies_.predicted[next.first], next.count);
  }
  ahead.spread_over(contacts_[index].neighbours.runs.size());
  return ahead;
}

// A pile's pushes drive its bodies to the very edges of their boxes, where those who started
// together would meet again. So each also gives up its own share of its allowance.
void GroupSolver::unstack(std::uint32_t body, const Units& units, Vec2& correction) {
  const Slot unit = bodies_.slot[body];
  const std::int32_t half_allowance = rules_.limits(units.type[unit]).allowance_subcm / 2;
  const Vec2 start = bodies_.position[body];
  // Drawn anew at each place, or two with the same draw would be driven on together for good.
  const Purpose purpose = Purpose("way out of a pile").numbered(start.x).numbered(start.y);
  const Vec2 place = Random(0, Tick{}).offset_within(half_allowance, units.uid(unit), purpose);
  add_wrapping(correction, scale(place, 1, 4));

  const Rect course = Rect::spanning(start, start + bodies_.velocity[body]).grown(half_allowance);
  const Rect box = bodies_.box(body);
  bodies_.low[body] = box.nearest_to(course.min + place);
  bodies_.high[body] = box.nearest_to(course.max + place);
}

// The corrections hold each body's last step.
void GroupSolver::store_motion(const BodyChunk& chunk, WorkerScratch& scratch, Units& units) const {
  if (!chunk.moved) return;
  const std::uint32_t first = chunk.bodies.first;
  scratch.spare.resize(std::max(scratch.spare.size(), scratch.corrections.size()));
  for (const BodyGroup& group : chunk.groups) {
    const std::int32_t limit = rules_.limits(group.kind).shoved_speed_subcm_per_tick;
    // A fixed length is cheaper than the exact one, and the next group writes over the excess.
    std::fill_n(&scratch.spare[group.bodies.first - first], kMaxGroupBodies, Vec2{limit, limit});
  }
  Vec2* velocities = scratch.corrections.data();
  kernels_.derive_velocities(&bodies_.velocity[first], scratch.spare.data(), velocities,
                             chunk.bodies.count, rules_.substeps());
  for (std::uint32_t body = first, last = chunk.bodies.last(); body < last; ++body) {
    const Slot unit = bodies_.slot[body];
    units.position.set(unit, bodies_.position[body]);
    units.velocity.set(unit, velocities[body - first]);
  }
}

// A block may have cells in several chunks.
void GroupSolver::note_settled_blocks() {
  for (const bool moved : {false, true}) {
    for (const BodyChunk& chunk : bodies_.chunks()) {
      if (chunk.moved != moved) continue;
      for (const CellRun& cell_run : chunk.cell_runs) cell_run.block->settled = !moved;
    }
  }
}

}  // namespace phalanx::sim::version1
