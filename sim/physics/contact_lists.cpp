#include "sim/physics/contact_lists.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sim/kernels/prefetch.h"

namespace phalanx::sim {

void DiscList::make_room_for(std::size_t more) {
  const std::size_t needed = count + more + kDiscPadding;
  if (bodies.size() >= needed) return;
  bodies.resize(needed);
  terms.resize(needed);
}

void DiscList::pad() {
  std::fill_n(&bodies[count], kDiscPadding, BodyPair{});
  std::fill_n(&terms[count], kDiscPadding, DiscTerms{});
}

std::size_t ContactLists::bytes() const {
  std::size_t bytes = guests.size() * sizeof(std::uint32_t) +
                      capsule_count * sizeof(CapsulePage) / kPairsAtOnce +
                      approaches.size() * sizeof(Approach);
  for (const DiscList& list : discs) bytes += list.count * (sizeof(BodyPair) + sizeof(DiscTerms));
  return bytes;
}

void ContactLists::clear_pairs() {
  for (DiscList& list : discs) list.count = 0;
  capsule_count = 0;
  approaches.clear();
}

void ContactLists::push(const PairKernels& kernels, const PairPushes& job) const {
  if (capsule_count > 0) {
    for (std::size_t bytes = 0; bytes < sizeof(CapsulePage); bytes += kCacheLineBytes)
      prefetch(capsule_pages.data(), bytes);
  }
  for (int scale = kLeastDiscScale; scale <= kLargestDiscScale; ++scale) {
    const DiscList& list = discs[scale - kLeastDiscScale];
    if (list.count > 0)
      kernels.push_discs({list.bodies.data(), list.terms.data(), list.count, scale}, job);
  }
  if (capsule_count > 0) kernels.push_capsules(capsule_pages.data(), capsule_count, job);
}

void ContactLists::for_each_pair(const std::function<void(BodyPair)>& visit) const {
  for (const DiscList& list : discs) {
    for (std::size_t pair = 0; pair < list.count; ++pair) visit(list.bodies[pair]);
  }
  for (std::size_t pair = 0; pair < capsule_count; ++pair)
    visit(capsule_pages[pair / kPairsAtOnce].bodies[pair % kPairsAtOnce]);
}

// Most pairs belong in the same list as the first, and a pair of two guests in none. Which they are
// is too hard to predict for a branch, so each is written there, and then counted or not. The
// others are moved to the front of `found` in the same way, and taken afterwards.
void ContactWriter::add(const FoundPairs& found) {
  assert(!found.firsts.empty() && found.firsts.size() == found.seconds.size());
  const ChunkBody* const bodies = found.bodies;
  std::uint32_t* const firsts = found.firsts.data();
  std::uint32_t* const seconds = found.seconds.data();
  const std::uint8_t usual = rules_.between(bodies[*firsts].kind, bodies[*seconds].kind).disc_list;
  DiscList& list = lists_.discs[usual];
  list.make_room_for(found.firsts.size());
  BodyPair* const pairs = list.bodies.data();
  DiscTerms* const terms = list.terms.data();
  const std::uint32_t own_count = chunk_.count;
  std::size_t count = list.count;
  std::size_t others = 0;
  for (std::size_t index = 0, last = found.firsts.size(); index < last; ++index) {
    const std::uint32_t first_index = firsts[index];
    const std::uint32_t second_index = seconds[index];
    const ChunkBody first = bodies[first_index];
    const ChunkBody second = bodies[second_index];
    const ContactRule& rule = rules_.between(first.kind, second.kind);
    const std::size_t has_own = std::min(first.number, second.number) < own_count ? 1 : 0;
    const std::size_t is_usual = rule.only_list == usual ? 1 : 0;
    pairs[count] = {first.number, second.number};
    terms[count] = rule.discs;
    count += has_own & is_usual;
    firsts[others] = first_index;
    seconds[others] = second_index;
    others += has_own & ~is_usual;
  }
  list.count = count;
  list.pad();
  // The lower slot, and so the lower UID, goes first.
  for (std::size_t index = 0; index < others; ++index) {
    const std::uint32_t one = firsts[index];
    const std::uint32_t another = seconds[index];
    const std::uint32_t swap =
        (one ^ another) * (bodies[another].unit < bodies[one].unit ? 1U : 0U);
    firsts[index] = one ^ swap;
    seconds[index] = another ^ swap;
  }
  for (std::size_t index = 0; index < others; ++index)
    add_other(bodies[firsts[index]], bodies[seconds[index]]);
}

inline void ContactWriter::add_other(ChunkBody first, ChunkBody second) {
  assert(first.unit < second.unit);
  const ContactRule& rule = rules_.between(first.kind, second.kind);
  if (rule.kind == PairKind::kCapsules) add_capsules(first, second, rule);
  if (rule.kind == PairKind::kDiscs) {
    DiscList& list = lists_.discs[rule.disc_list];
    list.make_room_for(1);
    list.bodies[list.count] = {first.number, second.number};
    list.terms[list.count++] = rule.discs;
    list.pad();
  }
  if (!rule.may_step_over) return;
  add_approach(first, second, rule.rest_subcm);
  add_approach(second, first, rule.rest_subcm);
}

inline void ContactWriter::add_capsules(ChunkBody first, ChunkBody second,
                                        const ContactRule& rule) {
  const auto of_reach = [&](std::int64_t length_subcm) {
    return static_cast<std::int32_t>(length_subcm * rule.reciprocal >>
                                     (kReciprocalBits - kCapsuleBits));
  };
  const std::size_t page_number = lists_.capsule_count / kPairsAtOnce;
  if (page_number == lists_.capsule_pages.size()) lists_.capsule_pages.emplace_back();
  CapsulePage& page = lists_.capsule_pages[page_number];
  const std::size_t pair = lists_.capsule_count++ % kPairsAtOnce;
  prefetch(&page + 1, pair * (sizeof page / kPairsAtOnce));
  page.bodies[pair] = {first.number, second.number};
  page.reach_subcm[pair] = rule.reach_subcm;
  page.reciprocal[pair] = rule.reciprocal;
  page.rest[pair] = of_reach(rule.rest_subcm);
  const auto write_side = [&](CapsulePage::Side& side, ChunkBody body, std::int32_t gain) {
    side.gain[pair] = gain;
    side.facing_x[pair] = units_.facing.x[body.unit];
    side.facing_y[pair] = units_.facing.y[body.unit];
    side.half_length[pair] = of_reach(type_of(body).half_length_subcm);
  };
  write_side(page.first, first, rule.first_gain);
  write_side(page.second, second, rule.second_gain);
}

void ContactWriter::add_approach(ChunkBody own, ChunkBody other, std::int32_t rest_subcm) {
  const std::int32_t substeps = parts_.rules.substeps();
  if (own.number >= chunk_.count || !rules_.is_fast(own.kind)) return;
  const std::uint32_t body = place_of(own);
  const std::uint32_t other_body = place_of(other);
  const std::int32_t closing =
      length(bodies_.velocity[body]) + length(bodies_.velocity[other_body]);
  if (closing <= rest_subcm / kSafeStepDivisor * substeps) return;
  lists_.approaches.push_back({body, other_body, half_shaft(type_of(own), units_.facing[own.unit]),
                               half_shaft(type_of(other), units_.facing[other.unit]), rest_subcm});
}

}  // namespace phalanx::sim
