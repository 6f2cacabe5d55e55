#include "sim/physics/solver.h"

#include <cstdlib>

#include "sim/math/random.h"

namespace phalanx::sim {
namespace {

bool is_coincident(Vec2 offset, int shift) {
  return length_squared({std::abs(offset.x) >> shift, std::abs(offset.y) >> shift}) <
         square(ContactProfile::kCoincident);
}

// An offset in the direction of `heading` that is just too long to count as coincident.
Vec2 barely_apart(Vec2 heading, int shift) {
  return along(direction_of(heading), (ContactProfile::kCoincident + 4) << shift);
}

// As if each UID had a place of its own, so that a whole pile agrees on who goes where.
Vec2 heading_between(Uid first, Uid second) {
  constexpr Random kPlaces(0, Tick{});
  constexpr Purpose kPlace("place in a pile");
  const Vec2 heading = kPlaces.offset_within(1 << 20, first, kPlace) -
                       kPlaces.offset_within(1 << 20, second, kPlace);
  return heading != Vec2{} ? heading : Vec2{first < second ? -1 : 1, 0};
}

std::int32_t no_faster_than(std::int32_t speed, std::int32_t before, std::int32_t shoved_limit) {
  const std::int32_t limit = std::max(std::abs(before), shoved_limit);
  return std::clamp(speed, -limit, limit);
}

}  // namespace

void Solver::find_neighbours(const Grid& grid, const ObstacleMap& obstacles, const Units& units,
                             Workers& workers) {
  bodies_.gather(grid, units, rules_, workers);
  contacts_.resize(bodies_.chunks.size());
  scratch_.resize(workers.count());
  workers.for_each(bodies_.chunks.size(), [&](std::size_t index, std::size_t worker) {
    const BodyChunk& chunk = bodies_.chunks[index];
    scratch_[worker].search.find_pairs(chunk, bodies_, grid, rules_, kernels_,
                                       contacts_[index].pairs);
    contacts_[index].obstacles.find(chunk, bodies_, scenario_, units, obstacles);
  });
}

void Solver::solve(const ObstacleMap& obstacles, Units& units, Workers& workers) {
  for (std::int32_t substep = 1; substep <= rules_.substeps(); ++substep) {
    workers.for_each(bodies_.chunks.size(), [&](std::size_t chunk, std::size_t worker) {
      WorkerScratch& scratch = scratch_[worker];
      take_substep(chunk, obstacles, units, scratch);
      if (substep == rules_.substeps()) {
        store_motion(bodies_.chunks[chunk].bodies, scratch.corrections.data(), units);
      }
    });
    std::swap(bodies_.predicted, bodies_.next_predicted);
  }
}

void Solver::for_each_neighbour_pair(const std::function<void(Slot, Slot)>& visit) const {
  for (const ChunkContacts& contacts : contacts_) {
    for (const PairList* list : {&contacts.pairs.discs, &contacts.pairs.capsules}) {
      for (std::size_t pair = 0; pair < list->count; ++pair) {
        visit(bodies_.slot[list->first[pair]], bodies_.slot[list->second[pair]]);
      }
    }
  }
}

void Solver::take_substep(std::size_t chunk, const ObstacleMap& obstacles, const Units& units,
                          WorkerScratch& scratch) {
  const BodyRange own = bodies_.chunks[chunk].bodies;
  scratch.corrections.assign(own.count + 1, Vec2{});
  project_discs(contacts_[chunk].pairs, own, units, scratch);
  project_capsules(contacts_[chunk].pairs.capsules, own, units, scratch);
  kernels_.advance({.corrections = scratch.corrections.data(),
                    .predicted = bodies_.predicted.data() + own.first,
                    .low = bodies_.low.data() + own.first,
                    .high = bodies_.high.data() + own.first,
                    .position = bodies_.position.data() + own.first,
                    .next_predicted = bodies_.next_predicted.data() + own.first},
                   own.count);
  contacts_[chunk].obstacles.resolve(bodies_.chunks[chunk], obstacles, bodies_,
                                     scratch.corrections.data());
}

void Solver::project_discs(ChunkPairs& pairs, BodyRange own, const Units& units,
                           WorkerScratch& scratch) {
  const bool shared = pairs.shared_profile.has_value();
  if (shared) {
    scratch.shared_sizes.fill(pairs.shared_profile->size);
    scratch.shared_shares.fill(pairs.shared_profile->shares);
  }
  PairList& discs = pairs.discs;
  for (std::size_t start = 0; start < discs.count; start += kBatchSize) {
    const std::size_t count = std::min(kBatchSize, discs.count - start);
    kernels_.measure_pairs(discs.from(start), count, bodies_.predicted.data(), scratch.batch);
    push_apart(discs.from(start), shared ? scratch.shared_sizes.data() : &discs.sizes[start],
               shared ? scratch.shared_shares.data() : &discs.shares[start], count, own, units,
               scratch);
  }
}

void Solver::project_capsules(PairList& pairs, BodyRange own, const Units& units,
                              WorkerScratch& scratch) {
  for (std::size_t start = 0; start < pairs.count; start += kBatchSize) {
    const std::size_t count = std::min(kBatchSize, pairs.count - start);
    for (std::size_t pair = start; pair < start + count; ++pair) {
      scratch.batch.offsets[pair - start] = offset_between_shafts(
          pairs.first[pair], pairs.second[pair], ContactProfile{pairs.sizes[pair]}.shift(), units);
    }
    push_apart(pairs.from(start), &pairs.sizes[start], &pairs.shares[start], count, own, units,
               scratch);
  }
}

void Solver::push_apart(const PairArrays& pairs, const std::int32_t* sizes,
                        const std::int32_t* shares, std::size_t count, BodyRange own,
                        const Units& units, WorkerScratch& scratch) {
  if (kernels_.push_pairs(sizes, shares, count, scratch.batch)) {
    for (std::size_t pair = 0; pair < count; ++pair) {
      const int shift = ContactProfile{sizes[pair]}.shift();
      if (!is_coincident(scratch.batch.offsets[pair], shift)) continue;
      scratch.batch.offsets[pair] =
          barely_apart(heading_between(units.uid(bodies_.slot[pairs.first[pair]]),
                                       units.uid(bodies_.slot[pairs.second[pair]])),
                       shift);
    }
    kernels_.push_pairs(sizes, shares, count, scratch.batch);
  }
  kernels_.sum_pushes(pairs, count, scratch.batch, own, scratch.corrections.data());
}

Vec2 Solver::offset_between_shafts(std::uint32_t first, std::uint32_t second, int shift,
                                   const Units& units) const {
  const auto shaft = [&](std::uint32_t body) {
    return Segment::around(bodies_.predicted[body], half_shaft(scenario_.types[bodies_.type[body]],
                                                               units.facing[bodies_.slot[body]]));
  };
  // Parallel shafts have many nearest points, and the choice must not follow the order of the pair.
  const Vec2 offset = bodies_.slot[first] < bodies_.slot[second]
                          ? offset_between(shaft(first), shaft(second))
                          : -offset_between(shaft(second), shaft(first));
  if (!is_coincident(offset, shift)) return offset;
  return barely_apart(bodies_.predicted[first] - bodies_.predicted[second], shift);
}

void Solver::store_motion(BodyRange own, const Vec2* steps, Units& units) const {
  const std::int32_t substeps = rules_.substeps();
  for (std::uint32_t body = own.first; body < own.first + own.count; ++body) {
    const Slot unit = bodies_.slot[body];
    const Vec2 before = units.velocity[unit];
    // As a change, so that a velocity too small to show in one substep can still build up.
    const Vec2 change = steps[body - own.first] - rules_.per_substep(before);
    const std::int32_t limit = rules_.limits(bodies_.type[body]).shoved_speed_subcm_per_tick;
    units.position.set(unit, bodies_.position[body]);
    units.velocity.set(unit, {no_faster_than(before.x + change.x * substeps, before.x, limit),
                              no_faster_than(before.y + change.y * substeps, before.y, limit)});
  }
}

}  // namespace phalanx::sim
