#include "sim/physics/pair_solver.h"

#include <algorithm>
#include <cassert>

#include "sim/math/random.h"
#include "sim/physics/contact_lists.h"
#include "sim/physics/sleep.h"
#include "sim/physics/wall_contacts.h"

namespace phalanx::sim {
namespace {

// A chunk of fewer bodies may keep lists as if it had so many, since one giant has many neighbours.
constexpr std::size_t kLeastListedBodies = 64;

class PairSolver final : public Solver {
 public:
  explicit PairSolver(const SolverParts& parts) : parts_(parts), kernels_(*parts.kernels.pairs) {}

  void find_neighbours(const ObstacleMap& obstacles, const Units& units,
                       std::span<const std::int32_t> kinds, Workers& workers) override;
  void solve(const ObstacleMap& obstacles, Units& units, Workers& workers) override;
  void for_each_neighbour(const Units& units,
                          const std::function<void(Slot, Slot)>& visit) override;
  std::size_t listed_bytes() const override;

 private:
  struct alignas(64) ChunkContacts {
    WallContacts walls;
    ContactLists lists;
    bool is_listed = true;                  // or else its lists found no room
    std::vector<std::int32_t> step_shares;  // by body of the chunk; empty if no step is cut short
  };

  struct WorkerScratch {
    PairSearch search;
    ContactLists lists;
    std::vector<Vec2> predicted;  // these two by number in the chunk
    std::vector<PackedVec2> sums;
    std::vector<Vec2> steps;
    std::vector<Vec2> spare;
    std::vector<std::uint32_t> stacked;
  };

  std::span<const ChunkContacts> contacts() const {
    return std::span(contacts_).first(bodies_.chunks().size());
  }
  void list_pairs(std::size_t index, const Units& units, PairSearch& search);
  template <class Visit>
  void for_each_list(std::size_t index, const Units& units, WorkerScratch& scratch,
                     const Visit& visit) const;
  void hold_back_fast_bodies(const Units& units, Workers& workers);
  void sum_pushes(std::size_t index, bool is_first, const Units& units,
                  WorkerScratch& scratch) const;
  void take_substep(std::size_t index, bool is_first, const Units& units, WorkerScratch& scratch);
  void leave_out_the_cornered(std::size_t index, std::vector<std::uint32_t>& stacked) const;
  Vec2 unstack(std::uint32_t body, const Units& units);
  void store_motion(const BodyChunk& chunk, WorkerScratch& scratch, Units& units) const;
  void note_settled_blocks();

  SolverParts parts_;
  const PairKernels& kernels_;
  ContactRules contact_rules_{parts_.scenario, parts_.rules};
  Sleep sleep_{parts_.grid, parts_.rules};
  Bodies bodies_{parts_};
  std::vector<ChunkContacts> contacts_;  // by chunk; it only grows
  std::vector<WorkerScratch> scratch_;
};

void PairSolver::find_neighbours(const ObstacleMap& obstacles, const Units& units,
                                 std::span<const std::int32_t> kinds, Workers& workers) {
  sleep_.decide(parts_.grid, units, workers);
  bodies_.gather(units, kinds, workers);
  while (contacts_.size() < bodies_.chunks().size()) contacts_.push_back({WallContacts(parts_)});
  while (scratch_.size() < workers.count()) scratch_.push_back({PairSearch(kernels_, bodies_)});
  workers.for_each(bodies_.chunks().size(), [&](std::size_t index, std::size_t worker) {
    list_pairs(index, units, scratch_[worker].search);
    contacts_[index].walls.find(bodies_.chunks()[index], bodies_, units, obstacles);
  });
}

void PairSolver::solve(const ObstacleMap& /*obstacles*/, Units& units, Workers& workers) {
  const std::int32_t substeps = parts_.rules.substeps();
  const bool has_approaches = contact_rules_.has_fast_types() &&
                              std::ranges::any_of(contacts(), [](const ChunkContacts& of_chunk) {
                                return !of_chunk.is_listed || !of_chunk.lists.approaches.empty();
                              });
  for (std::int32_t substep = 1; substep <= substeps; ++substep) {
    if (has_approaches) hold_back_fast_bodies(units, workers);
    workers.for_each(bodies_.chunks().size(), [&](std::size_t index, std::size_t worker) {
      take_substep(index, substep == 1, units, scratch_[worker]);
      if (substep == substeps) store_motion(bodies_.chunks()[index], scratch_[worker], units);
    });
    std::swap(bodies_.predicted, bodies_.next_predicted);
  }
  note_settled_blocks();
}

void PairSolver::list_pairs(std::size_t index, const Units& units, PairSearch& search) {
  const BodyChunk& chunk = bodies_.chunks()[index];
  ContactLists& lists = contacts_[index].lists;
  lists.guests.clear();
  lists.clear_pairs();
  const std::size_t most_bytes =
      kMaxListBytesPerBody * std::max<std::size_t>(chunk.bodies.count, kLeastListedBodies);
  ContactWriter writer(parts_, contact_rules_, bodies_, units, chunk.bodies, lists);
  const auto has_room = [&] { return lists.bytes() <= most_bytes; };
  const PairSearch::TakePairs take = [&](const FoundPairs& found) {
    writer.add(found);
    return has_room();
  };
  contacts_[index].is_listed =
      std::ranges::all_of(bodies_.patches_of(chunk), [&](const Patch& patch) {
        return search.find(patch, chunk.bodies, lists.guests, take) && has_room();
      });
  if (!contacts_[index].is_listed) lists = {};
}

// Calls visit(lists) until it has seen each of the chunk's pairs once.
template <class Visit>
void PairSolver::for_each_list(std::size_t index, const Units& units, WorkerScratch& scratch,
                               const Visit& visit) const {
  if (contacts_[index].is_listed) return visit(contacts_[index].lists);

  const BodyChunk& chunk = bodies_.chunks()[index];
  ContactLists& lists = scratch.lists;
  ContactWriter writer(parts_, contact_rules_, bodies_, units, chunk.bodies, lists);
  const auto hand_over = [&] {
    visit(lists);
    lists.clear_pairs();
  };
  const PairSearch::TakePairs take = [&](const FoundPairs& found) {
    writer.add(found);
    if (lists.bytes() > kMaxListBytesPerBody * (kLeastListedBodies + lists.guests.size()))
      hand_over();
    return true;
  };
  for (const Patch& patch : bodies_.patches_of(chunk)) {
    lists.guests.clear();
    scratch.search.find(patch, chunk.bodies, lists.guests, take);
    hand_over();
  }
}

// In two passes, since each body is judged against the others' whole steps.
void PairSolver::hold_back_fast_bodies(const Units& units, Workers& workers) {
  workers.for_each(bodies_.chunks().size(), [&](std::size_t index, std::size_t worker) {
    const BodyRange own = bodies_.chunks()[index].bodies;
    std::vector<std::int32_t>& shares = contacts_[index].step_shares;
    shares.clear();
    for_each_list(index, units, scratch_[worker], [&](const ContactLists& lists) {
      for (const Approach& approach : lists.approaches) {
        const std::int32_t share = share_of_step(approach, bodies_);
        if (share == kWholeStep) continue;
        shares.resize(own.count, kWholeStep);
        shares[approach.body - own.first] = std::min(share, shares[approach.body - own.first]);
      }
    });
  });
  workers.for_each(bodies_.chunks().size(), [&](std::size_t index, std::size_t /*worker*/) {
    std::uint32_t body = bodies_.chunks()[index].bodies.first;
    for (const std::int32_t share : contacts_[index].step_shares) {
      const Vec2 start = bodies_.position[body];
      bodies_.predicted[body] = start + scale(bodies_.predicted[body] - start, share, kWholeStep);
      ++body;
    }
  });
}

// Into the scratch's `sums`. In the first substep it also lists the stacked.
void PairSolver::sum_pushes(std::size_t index, bool is_first, const Units& units,
                            WorkerScratch& scratch) const {
  const BodyRange own = bodies_.chunks()[index].bodies;
  const auto make_room = [&](std::size_t bodies) {
    if (scratch.sums.size() >= bodies) return;
    scratch.predicted.resize(bodies);
    scratch.sums.resize(bodies);
    scratch.steps.resize(bodies);
  };
  make_room(own.count);
  std::copy_n(&bodies_.predicted[own.first], own.count, scratch.predicted.begin());
  std::fill_n(scratch.sums.begin(), own.count, 0);
  std::vector<std::uint32_t>& stacked = scratch.stacked;
  stacked.clear();
  for_each_list(index, units, scratch, [&](const ContactLists& lists) {
    make_room(own.count + lists.guests.size());
    Vec2* next = scratch.predicted.data() + own.count;
    for (const std::uint32_t guest : lists.guests) *next++ = bodies_.predicted[guest];
    lists.push(kernels_,
               {scratch.predicted.data(), scratch.sums.data(), is_first ? &stacked : nullptr});
    std::erase_if(stacked, [&](std::uint32_t number) { return number >= own.count; });
    std::sort(stacked.begin(), stacked.end());
    stacked.erase(std::unique(stacked.begin(), stacked.end()), stacked.end());
  });
}

void PairSolver::take_substep(std::size_t index, bool is_first, const Units& units,
                              WorkerScratch& scratch) {
  BodyChunk& chunk = bodies_.chunks()[index];
  const auto [first, count] = chunk.bodies;
  if (count == 0) return;
  sum_pushes(index, is_first, units, scratch);
  Vec2* steps = scratch.steps.data();
  if (!scratch.stacked.empty()) leave_out_the_cornered(index, scratch.stacked);
  // Bodies on one point push each other nowhere, so once a tick they are given a way to go.
  for (const std::uint32_t number : scratch.stacked)
    scratch.sums[number] += packed(unstack(first + number, units));
  chunk.moved |=
      kernels_.advance(scratch.sums.data(), &bodies_.velocity[first],
                       {steps, &bodies_.predicted[first], &bodies_.low[first], &bodies_.high[first],
                        &bodies_.position[first], &bodies_.next_predicted[first]},
                       count);
  chunk.moved |= contacts_[index].walls.resolve(chunk, bodies_, steps);
}

// Those whom a crowd has squeezed into each other against a wall have nowhere to go, and would
// tremble for good if they were nudged while they stand.
void PairSolver::leave_out_the_cornered(std::size_t index,
                                        std::vector<std::uint32_t>& stacked) const {
  const std::uint32_t first = bodies_.chunks()[index].bodies.first;
  contacts_[index].walls.for_each_touching([&](std::uint32_t body) {
    const auto found = std::ranges::lower_bound(stacked, body - first);
    if (found != stacked.end() && *found == body - first && bodies_.velocity[body] == Vec2{})
      stacked.erase(found);
  });
}

// A pile's pushes drive its bodies to the very edges of their boxes, where those who started
// together would meet again. So each also gives up its own share of its allowance. Returns a nudge.
Vec2 PairSolver::unstack(std::uint32_t body, const Units& units) {
  constexpr std::int32_t kNudgeDivisor = 4;
  const std::int32_t half_allowance = parts_.rules.limits(bodies_.kind[body]).allowance_subcm / 2;
  const Vec2 start = bodies_.position[body];
  // Drawn anew at each place, or two with the same draw would be driven on together for good.
  const Purpose purpose = Purpose("way out of a pile").numbered(start.x).numbered(start.y);
  const Vec2 place =
      Random(0, Tick{}).offset_within(half_allowance, units.uid(bodies_.slot[body]), purpose);

  const Rect course = Rect::spanning(start, start + bodies_.velocity[body]).grown(half_allowance);
  const Rect box = bodies_.box(body);
  bodies_.low[body] = box.nearest_to(course.min + place);
  bodies_.high[body] = box.nearest_to(course.max + place);
  return scale(place, 1, kNudgeDivisor);
}

// The scratch holds each body's last step.
void PairSolver::store_motion(const BodyChunk& chunk, WorkerScratch& scratch, Units& units) const {
  if (!chunk.moved) return;
  const auto [first, count] = chunk.bodies;
  if (scratch.spare.size() < count) scratch.spare.resize(count);
  for (std::size_t number = 0; number < count; ++number) {
    const std::int32_t limit =
        parts_.rules.limits(bodies_.kind[first + number]).shoved_speed_subcm_per_tick;
    scratch.spare[number] = {limit, limit};
  }
  Vec2* velocities = scratch.steps.data();
  parts_.kernels.derive_velocities(&bodies_.velocity[first], scratch.spare.data(), velocities,
                                   count, parts_.rules.substeps());
  for (std::size_t number = 0; number < count; ++number) {
    const Slot unit = bodies_.slot[first + number];
    assert(bounds::kWorld.contains(bodies_.position[first + number]));
    units.position.set(unit, bodies_.position[first + number]);
    units.velocity.set(unit, velocities[number]);
  }
}

// A block may have patches in several chunks.
void PairSolver::note_settled_blocks() {
  for (const bool moved : {false, true}) {
    for (const BodyChunk& chunk : bodies_.chunks()) {
      if (chunk.moved != moved) continue;
      for (const Patch& patch : bodies_.patches_of(chunk)) patch.block->settled = !moved;
    }
  }
}

void PairSolver::for_each_neighbour(const Units& units,
                                    const std::function<void(Slot, Slot)>& visit) {
  for (std::size_t index = 0; index < bodies_.chunks().size(); ++index) {
    const BodyRange own = bodies_.chunks()[index].bodies;
    for_each_list(index, units, scratch_.front(), [&](const ContactLists& lists) {
      const auto visit_own = [&](std::uint32_t number, std::uint32_t other) {
        if (number < own.count)
          visit(bodies_.slot[own.first + number], bodies_.slot[lists.body_of(other, own)]);
      };
      lists.for_each_pair([&](BodyPair pair) {
        visit_own(pair.first, pair.second);
        visit_own(pair.second, pair.first);
      });
    });
  }
}

std::size_t PairSolver::listed_bytes() const {
  std::size_t bytes = 0;
  for (const ChunkContacts& of_chunk : contacts()) bytes += of_chunk.lists.bytes();
  return bytes;
}

}  // namespace

std::unique_ptr<Solver> make_pair_solver(const SolverParts& parts) {
  return std::make_unique<PairSolver>(parts);
}

}  // namespace phalanx::sim
