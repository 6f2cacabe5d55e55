#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "sim/physics/contact_rules.h"
#include "sim/physics/fast_bodies.h"
#include "sim/physics/pair_search.h"

namespace phalanx::sim {

// Of one scale. The arrays only grow.
struct DiscList {
  std::vector<BodyPair> bodies;
  std::vector<DiscTerms> terms;
  std::size_t count = 0;

  void make_room_for(std::size_t more);
  void pad();
};

// All that one chunk's bodies may touch in this tick. A pair with a guest is also in the list of
// the guest's own patch, and each list moves only its own body.
struct ContactLists {
  std::vector<std::uint32_t> guests;
  std::array<DiscList, kLargestDiscScale - kLeastDiscScale + 1> discs;
  std::vector<CapsulePage> capsule_pages;  // it only grows
  std::size_t capsule_count = 0;
  std::vector<Approach> approaches;

  std::size_t bytes() const;
  void clear_pairs();
  void push(const PairKernels& kernels, const PairPushes& job) const;
  void for_each_pair(const std::function<void(BodyPair)>& visit) const;
  // From a body's number in the chunk to its place in Bodies.
  std::uint32_t body_of(std::uint32_t number, BodyRange chunk) const {
    return number < chunk.count ? chunk.first + number : guests[number - chunk.count];
  }
};

// Puts the pairs that the search finds for one chunk into its lists.
class ContactWriter {
 public:
  ContactWriter(const SolverParts& parts, const ContactRules& rules, const Bodies& bodies,
                const Units& units, BodyRange chunk, ContactLists& lists)
      : parts_(parts),
        rules_(rules),
        bodies_(bodies),
        units_(units),
        chunk_(chunk),
        lists_(lists) {}

  void add(const FoundPairs& found);

 private:
  void add_other(ChunkBody first, ChunkBody second);
  void add_capsules(ChunkBody first, ChunkBody second, const ContactRule& rule);
  void add_approach(ChunkBody own, ChunkBody other, std::int32_t rest_subcm);
  const UnitType& type_of(ChunkBody body) const {
    return parts_.scenario.types[type_of_kind(body.kind)];
  }
  std::uint32_t place_of(ChunkBody body) const { return lists_.body_of(body.number, chunk_); }

  const SolverParts& parts_;
  const ContactRules& rules_;
  const Bodies& bodies_;
  const Units& units_;
  BodyRange chunk_;
  ContactLists& lists_;
};

}  // namespace phalanx::sim
