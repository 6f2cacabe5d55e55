#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "sim/rules/scenario.h"
#include "sim/state/table.h"

// A studio's game, as players and systems see it and as systems change it. Texts come from scripts
// and snapshots, so they may be any bytes.
namespace phalanx::sim {

struct StatusState {
  std::int32_t stacks = 0;  // 0: the unit does not have it
  Tick end_tick{};          // 0: it lasts for good
};

struct RegimentMorale {
  std::int32_t morale_milli = 0;  // it routs at 0; leaders can raise it above its type's level
  bool is_routing = false;
};

// One place in a building's queue: a squad of a type, or else an upgrade.
struct QueueEntry {
  Uid building{};
  TeamId team{};
  std::optional<TypeId> type;
  std::optional<UpgradeId> upgrade;
  Tick finish_tick{};  // 0 until its turn comes
};

enum class ObjectiveState : std::uint8_t { kOpen, kDone, kFailed };

struct Objective {
  std::string name;            // with the team, what it is known by
  std::optional<TeamId> team;  // none: everyone's
  std::string text;
  ObjectiveState state = ObjectiveState::kOpen;
  std::int32_t progress = 0;
  std::int32_t total = 0;  // 0: it has no count

  friend bool operator==(const Objective&, const Objective&) = default;
};

// Like events, messages and refusals are output only.
struct Message {
  std::optional<TeamId> team;  // none: for everyone
  std::string text;
  std::optional<Vec2> at_subcm;

  friend bool operator==(const Message&, const Message&) = default;
};

struct Refusal {
  TeamId team{};
  OrderKind kind{};
  // Its place in the tick's input; none for an order of an earlier tick that has failed only now.
  std::optional<std::size_t> order_index;
  std::string reason;
};

// A system's column that players may see. A row of units, regiments or teams is shown only to its
// own alliance, unless the field is public.
struct VisibleField {
  std::string name;
  const Table* table = nullptr;  // the state's units, regiments, teams or globals
  const Column* column = nullptr;
  std::int32_t divisor = 1;  // of the column's integer, to give the number that is shown
  bool is_public = false;
};

// Every id must be one that the scenario has, and every slot a row of its table.
class GameView {
 public:
  virtual ~GameView() = default;

  virtual std::int32_t stock_milli(TeamId team, ResourceId resource) const = 0;
  // That of the last whole second.
  virtual std::int32_t income_milli_per_s(TeamId team, ResourceId resource) const = 0;
  virtual std::int32_t upgrade_level(TeamId team, UpgradeId upgrade) const = 0;
  // In the order in which they were added.
  virtual std::vector<QueueEntry> queues() const = 0;
  virtual std::optional<Vec2> rally_point(Slot building) const = 0;
  // Of a unit or an obstacle that is being built; otherwise 0.
  virtual Tick finish_tick(Slot unit) const = 0;
  virtual Tick obstacle_finish_tick(Slot obstacle) const = 0;

  // A bit for each status that the unit has, by its id. Upgrades count.
  virtual std::uint64_t status_bits(Slot unit) const = 0;
  virtual StatusState status(Slot unit, StatusId status) const = 0;
  // For UnitType::weapon_at.
  virtual std::int32_t wielded_weapon(Slot unit) const = 0;
  // None for a weapon that needs none.
  virtual std::optional<std::int32_t> ammunition(Slot unit, std::int32_t weapon) const = 0;
  // For Scenario::weapon_of.
  virtual std::int32_t projectile_weapon(Slot projectile) const = 0;
  // The first tick on which it may cast again.
  virtual Tick ready_tick(Slot unit, AbilityId ability) const = 0;
  // None for a type without morale.
  virtual std::optional<RegimentMorale> morale(Slot regiment) const = 0;

  virtual std::vector<Objective> objectives() const = 0;
  // What a system gave for ending the match, or for failing; otherwise empty.
  virtual std::string end_reason() const = 0;
  // Those of the last step, until the next.
  virtual std::span<const Message> messages() const = 0;
  virtual std::span<const Refusal> refusals() const = 0;

  // Neither changes during a match.
  virtual std::vector<std::string> custom_orders() const = 0;
  virtual std::vector<VisibleField> visible_fields() const = 0;
};

// None of these is for a parallel pass.
class GameControl : public GameView {
 public:
  using Done = tl::expected<void, std::string>;

  // Any built-in order, free of allowances, owners and the prices of what is spawned or placed.
  virtual Done give(const TeamOrder& order) = 0;
  // Its units enter the world later in this tick, with the regiment's own order.
  virtual tl::expected<RegimentId, std::string> spawn(const Regiment& regiment,
                                                      std::optional<std::int32_t> count) = 0;

  // For the status's own time, unless one is given; 0 is for good.
  virtual void apply_status(Slot unit, StatusId status, std::optional<std::int32_t> ticks) = 0;
  virtual void remove_status(Slot unit, StatusId status) = 0;
  virtual void refill_ammunition(Slot unit) = 0;
  // A loss wears off as that from a flank attack does, and a gain only undoes such losses.
  virtual void change_morale(Slot regiment, std::int32_t change_milli) = 0;
  // Held between 0 and the resource's most.
  virtual void change_stock(TeamId team, ResourceId resource, std::int32_t change_milli) = 0;
  virtual void set_upgrade_level(TeamId team, UpgradeId upgrade, std::int32_t level) = 0;

  // These refuse what is beyond the limits in bounds.h.
  virtual Done set_objective(const Objective& objective) = 0;
  virtual void remove_objective(std::string_view name, std::optional<TeamId> team) = 0;
  virtual Done send_message(Message message) = 0;

  // In System::on_order: tells the seat why its order came to nothing.
  virtual void refuse(std::string reason) = 0;
  // No winner is a draw. A reason is cut to bounds::kMaxTextBytes.
  virtual void finish(std::optional<AllianceId> winner, std::string_view reason) = 0;
  // Ends the match as Ending::kFailure, in place of any other ending of this tick.
  virtual void fail(std::string_view reason) = 0;
};

}  // namespace phalanx::sim
