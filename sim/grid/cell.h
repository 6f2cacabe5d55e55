#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

// A body's entry in a cell. The order of the words is that of the signed UIDs.
class Member {
 public:
  Member() = default;
  constexpr Member(Uid uid, Slot slot)
      : word_(std::uint64_t{static_cast<std::uint32_t>(raw(uid)) ^ kSignBit} << 32 | raw(slot)) {}

  constexpr Uid uid() const {
    return Uid{static_cast<std::int32_t>(static_cast<std::uint32_t>(word_ >> 32) ^ kSignBit)};
  }
  constexpr Slot slot() const { return Slot{static_cast<std::uint32_t>(word_)}; }

  friend constexpr bool operator<(Member a, Member b) { return a.word_ < b.word_; }

 private:
  static constexpr std::uint32_t kSignBit = 0x8000'0000;
  std::uint64_t word_ = 0;
};

// Holds a packed cell of footmen inline, in two cache lines, and moves them all to the heap beyond
// that.
class Cell {
 public:
  explicit Cell(Vec2 coordinates) : coordinates_(coordinates) {}

  Vec2 coordinates() const { return coordinates_; }
  std::span<const Member> members() const {
    return {spill_ ? spill_.get() : inline_.data(), count_};
  }

  // In its place in the order.
  void insert(Member member);
  // Calls stays(member), which may change the member's slot, and drops those for which it is false.
  template <class Stays>
  void sift(const Stays& stays) {
    Member* members = storage();
    std::uint32_t kept = 0;
    for (Member member : std::span(members, count_)) {
      if (stays(member)) members[kept++] = member;
    }
    count_ = kept;
  }

 private:
  static constexpr std::uint32_t kInlineMembers = 13;

  Member* storage() { return spill_ ? spill_.get() : inline_.data(); }
  void grow();

  Vec2 coordinates_;
  std::uint32_t count_ = 0;
  std::uint32_t capacity_ = kInlineMembers;
  std::unique_ptr<Member[]> spill_;
  std::array<Member, kInlineMembers> inline_;
};

}  // namespace phalanx::sim
