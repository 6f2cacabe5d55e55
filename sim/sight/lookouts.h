#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/sight/census.h"
#include "sim/sight/sight.h"

namespace phalanx::sim {

// Some living units, as columns of equal length, in UID order.
struct UnitColumns {
  std::span<const std::int32_t> type;
  std::span<const std::int32_t> team;
  std::span<const std::int32_t> x;
  std::span<const std::int32_t> y;
  std::span<const std::int32_t> target;
};

// What an alliance sees: its fog of war. Of the friends of one type in each square of the census,
// the one nearest to a mark looks first, and the others only if a wall hides it from that one and
// may not from them. A friend also looks at its own target, so no player's unit attacks what the
// player is not shown. One thread may use it at a time.
class Lookouts {
 public:
  // The scenario and the sight must outlive it.
  Lookouts(const Scenario& scenario, const Sight& sight, AllianceId alliance,
           const UnitColumns& units);

  bool see(const Mark& mark);
  bool see_unit(Uid uid, TypeId type, Vec2 position);

  // Friends further than this from a mark of that radius make no difference to it.
  static std::int32_t furthest_subcm(const Scenario& scenario, const Sight& sight,
                                     std::int32_t radius_subcm);

 private:
  struct Watcher {
    Uid target{};
    TypeId type{};
    Vec2 position;
  };

  bool cell_sees(const Census::Cell& cell, const Mark& mark);

  const Scenario& scenario_;
  const Sight& sight_;
  Census friends_;  // with a side for each type
  std::vector<std::uint16_t> types_;
  std::vector<Watcher> watchers_;  // by target
  std::vector<Census::NearCell> near_;
  const Census::Cell* last_witness_ = nullptr;
  const Barrier* last_wall_ = nullptr;  // only saves work
};

}  // namespace phalanx::sim
