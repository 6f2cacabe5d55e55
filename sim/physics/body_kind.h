#pragma once

#include <cstdint>

#include "sim/rules/ids.h"

// The solver tells bodies apart by their kind: a type, with an alliance and a footing above it. A
// plain type is a kind too, and meets all others by mass alone.
namespace phalanx::sim {

// How firmly a body keeps its place.
enum class Footing : std::uint8_t {
  kPlain,     // by its mass alone, whoever pushes
  kWalking,   // friends at rest make way for it
  kResting,   // makes way for friends, but not for enemies
  kFighting,  // as a walker to friends, and firm against enemies
  kHolding,   // firm against all
  kSlipping,  // passes through friends, to get out of a jam
};
inline constexpr std::size_t kFootings = 6;

constexpr std::int32_t body_kind(TypeId type, AllianceId alliance, Footing footing) {
  return footing == Footing::kPlain ? raw(type)
                                    : raw(type) | raw(alliance) << 8 | raw(footing) << 16;
}
constexpr std::int32_t type_of_kind(std::int32_t kind) { return kind & 0xff; }
constexpr Footing footing_of_kind(std::int32_t kind) { return static_cast<Footing>(kind >> 16); }
constexpr bool are_enemies(std::int32_t kind, std::int32_t other_kind) {
  return ((kind ^ other_kind) & 0xff00) != 0;
}

// How the first of two bodies meets the second.
enum class Meeting : std::uint8_t {
  kByMass,
  kFirmToFriend,
  kYieldsToFriend,
  kFirmToEnemy,
  kYieldsToEnemy,
  kPassesThrough,
};
inline constexpr std::size_t kMeetings = 6;

// As the second body meets the first.
constexpr Meeting reverse_of(Meeting meeting) {
  switch (meeting) {
    case Meeting::kFirmToFriend:
      return Meeting::kYieldsToFriend;
    case Meeting::kYieldsToFriend:
      return Meeting::kFirmToFriend;
    case Meeting::kFirmToEnemy:
      return Meeting::kYieldsToEnemy;
    case Meeting::kYieldsToEnemy:
      return Meeting::kFirmToEnemy;
    default:
      return meeting;
  }
}

constexpr Meeting meeting_of(std::int32_t own_kind, std::int32_t other_kind) {
  const Footing own = footing_of_kind(own_kind);
  const Footing other = footing_of_kind(other_kind);
  if (own == Footing::kPlain || other == Footing::kPlain) return Meeting::kByMass;
  if (are_enemies(own_kind, other_kind)) {
    const auto firmness = [](Footing footing) {
      if (footing == Footing::kHolding) return 2;
      return footing == Footing::kWalking || footing == Footing::kSlipping ? 0 : 1;
    };
    if (firmness(own) == firmness(other)) return Meeting::kByMass;
    return firmness(own) > firmness(other) ? Meeting::kFirmToEnemy : Meeting::kYieldsToEnemy;
  }
  if (own == Footing::kSlipping || other == Footing::kSlipping) return Meeting::kPassesThrough;
  const auto rank = [](Footing footing) {
    return footing == Footing::kResting ? 0 : footing == Footing::kHolding ? 2 : 1;
  };
  if (rank(own) == rank(other)) return Meeting::kByMass;
  return rank(own) > rank(other) ? Meeting::kFirmToFriend : Meeting::kYieldsToFriend;
}

}  // namespace phalanx::sim
