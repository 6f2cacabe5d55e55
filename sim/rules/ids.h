#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace phalanx::sim {

// These count up from 1 and are never reused; 0 means none. Regiments and obstacles start in the
// scenario's order, and those that a match adds count on from there.
enum class Uid : std::int32_t {};
enum class RegimentId : std::int32_t {};
enum class ObstacleId : std::int32_t {};

// These index the scenario's lists from 0.
enum class TeamId : std::int32_t {};
enum class AllianceId : std::int32_t {};
enum class TypeId : std::int32_t {};
enum class ResourceId : std::int32_t {};
enum class StatusId : std::int32_t {};
enum class AbilityId : std::int32_t {};
enum class UpgradeId : std::int32_t {};

// A row of a table. It holds until the next step, and never enters a hash or a message.
enum class Slot : std::uint32_t {};

// Tick 0 is the world before the first step.
enum class Tick : std::int32_t {};

template <class Id>
requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> raw(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

constexpr Tick operator+(Tick tick, std::int32_t ticks) { return Tick{raw(tick) + ticks}; }
constexpr Tick operator-(Tick tick, std::int32_t ticks) { return Tick{raw(tick) - ticks}; }
constexpr std::int32_t operator-(Tick later, Tick earlier) { return raw(later) - raw(earlier); }
constexpr Tick& operator++(Tick& tick) { return tick = tick + 1; }

constexpr Slot slot_at(std::size_t row) { return Slot{static_cast<std::uint32_t>(row)}; }

// The slots from `first` up to, but without, `last`.
struct SlotRange {
  struct Iterator {
    std::size_t row;
    constexpr Slot operator*() const { return slot_at(row); }
    constexpr void operator++() { ++row; }
    friend constexpr bool operator==(Iterator, Iterator) = default;
  };

  std::size_t first = 0;
  std::size_t last = 0;

  constexpr Iterator begin() const { return {first}; }
  constexpr Iterator end() const { return {last}; }
  constexpr std::size_t size() const { return last - first; }
};

}  // namespace phalanx::sim
