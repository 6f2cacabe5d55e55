#pragma once

#include <array>
#include <cstdint>
#include <optional>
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
    std::uint32_t next = 0;  // in its bucket
  };

  // A friend, and all the walls between it and a square.
  struct Eye {
    static constexpr std::size_t kMaxWalls = 10;

    Vec2 position;
    std::int32_t range_subcm = 0;
    std::int32_t wall_count = 0;
    std::array<const Barrier*, kMaxWalls> walls{};
  };

  // What earlier marks have shown about one square of the census. It saves work on the next mark
  // there, and never changes an answer.
  struct Square {
    Vec2 centre;  // never zero, once it is in use
    const Census::Cell* witness = nullptr;
    std::int32_t missed_radius_subcm = -1;  // of the widest mark that nobody saw
    bool has_sought_eye = false;
    std::uint64_t types_too_far = 0;  // to see such a mark: a bit for each of the first of types_
    std::optional<Eye> eye;
  };

  void add_watchers(const UnitColumns& units, std::span<const std::uint16_t> sides);
  Square& square_at(Vec2 position);
  static bool is_in_plain_view(const Square& place, const Mark& mark);
  void choose_eye(Square& place, const Mark& mark);
  const Census::Cell* find_witness(const Square& place, const Mark& mark);
  void note_miss(Square& place, std::int32_t radius_subcm);
  Vec2 nearest_in(const Census::Cell& cell, Vec2 point) const;
  bool cell_sees(const Census::Cell& cell, const Mark& mark);
  bool sees_its_target(const Watcher& watcher, const Mark& mark) const;

  const Scenario& scenario_;
  const Sight& sight_;
  Census friends_;  // with a side for each type
  std::vector<std::uint16_t> types_;
  std::vector<std::int32_t> reach_beyond_sight_subcm_;  // by type
  std::vector<Watcher> watchers_;       // the first is a blank, which ends each bucket
  std::vector<std::uint32_t> buckets_;  // by the low bits of the target
  std::vector<Square> squares_;         // by a hash of the place; a new one replaces an old
  std::vector<Census::NearCell> near_;
  std::vector<const Barrier*> walls_;
  const Barrier* last_wall_ = nullptr;  // only saves work
};

}  // namespace phalanx::sim
