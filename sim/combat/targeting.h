#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/combat/alarms.h"
#include "sim/combat/target_search.h"
#include "sim/combat/target_watch.h"
#include "sim/events.h"
#include "sim/parallel/chunk_lists.h"

namespace phalanx::sim {

// Gives each unit a target, by its order and its stance, and says what it will do about it.
//
// Units search in parallel, against what was claimed before. Their choices are then granted in UID
// order, and a shooter whose choice has been doomed meanwhile searches again.
class Targeting {
 public:
  Targeting(const Army& army, const Ballistics& ballistics, Sides& sides, SectorCache& sectors,
            SimdLevel simd);

  void update(const Sight& sight, Workers& workers);
  // By slot, or kNoUnit.
  std::span<const Slot> targets() const { return targets_; }

  void raise_alarms(std::span<const Event> events) const { alarms_.raise(events); }

 private:
  struct Search {
    Slot unit{};
    bool had_no_target = false;
    TargetChoice choice;
    Pursuit pursuit = Pursuit::kStand;
    bool draws = false;
  };

  void search(Search& search, std::int32_t round, const Sight& sight, std::size_t worker);
  bool is_a_distraction(Slot unit, Slot enemy) const;
  Vec2 post_of(Slot unit) const;
  // The foe of its formation, while that is closing with one.
  Slot foe_of_formation(Slot unit) const;
  void avenge(Search& search, Slot hurt, const Quest& quest, const Sight& sight,
              TargetSearch& means) const;
  void search_on_orders(Search& search, Quest quest, const Sight& sight, TargetSearch& means) const;
  bool flees(Search& search, const Quest& quest, const Sight& sight, TargetSearch& means) const;
  // Returns whether it must search again.
  bool grant(const Search& search, bool may_refuse);
  void report_foe(Slot regiment, Slot enemy) const;
  Pursuit pursuit_in_formation(const Search& search, Slot regiment) const;

  Army army_;
  SectorCache& sectors_;
  bool has_weapons_ = false;
  Sides& sides_;
  TargetWatch watch_;
  Claims claims_;
  Alarms alarms_;
  std::vector<Slot> targets_;
  ChunkLists<TargetWatch::Seeker> seekers_;
  std::vector<Search> searches_;
  std::vector<std::unique_ptr<TargetSearch>> means_;          // by worker
  std::vector<std::vector<Census::NearCell>> near_the_hurt_;  // by worker
};

}  // namespace phalanx::sim
