#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/unit_type.h"

// If all the bodies of a pile touched each other, it would cost the square of their number. So only
// the first few in each small square do. The others are *buried*: they touch no body, and drift
// apart until they find room. Walls still stop them.
namespace phalanx::sim {

// Of one size and on the same layers, in a square as large as one of them. A packed crowd has one
// or two. A capsule has more neighbours than a disc, and each costs more.
inline constexpr std::uint32_t kMostDiscsInSquare = 4;
inline constexpr std::uint32_t kMostCapsulesInSquare = 3;
inline std::uint32_t most_touching_in_square(const UnitType& type) {
  return type.half_length_subcm > 0 ? kMostCapsulesInSquare : kMostDiscsInSquare;
}

// The side of that square. It is 0 for a type that touches nothing.
std::int32_t pile_square_subcm(const UnitType& type);

// A cell whose first body has this square holds no pile unless it has more members than this.
std::uint32_t most_in_cell_without_pile(std::int32_t square_subcm, std::int32_t cell_subcm);

// One worker's means to find the buried, a cell at a time.
class alignas(64) PileCount {
 public:
  // Bodies' numbers must rise with their UIDs.
  void add(std::uint32_t body, Vec2 position, std::int32_t square_subcm, const UnitType& type);
  // Of those added since the last call. The result lasts until the next.
  std::span<const std::uint32_t> take_buried();

 private:
  struct Square {
    std::int32_t side_subcm = 0;
    std::int32_t column = 0;
    std::int32_t row = 0;
    std::int32_t layers = 0;

    friend bool operator==(const Square&, const Square&) = default;
  };
  struct Placed {
    Square square;
    std::uint32_t body = 0;
    std::uint32_t most_touching = 0;
  };
  struct Tally {
    Square square;
    std::uint32_t bodies = 0;
  };

  std::vector<Placed> placed_;
  std::vector<Tally> tallies_;
  std::vector<std::uint32_t> buried_;
};

// Always the same for one body, and spread evenly over a disc, as the pile then is.
Vec2 velocity_out_of_pile(Uid uid, std::int32_t top_speed_subcm_per_tick);

}  // namespace phalanx::sim
