#pragma once

#include <functional>

#include "sim/combat/combat.h"
#include "sim/extension/systems.h"
#include "sim/game/automatic_casts.h"
#include "sim/game/briefing.h"
#include "sim/game/construction.h"
#include "sim/game/production.h"
#include "sim/game/status_sources.h"

namespace phalanx::sim {

// A studio's rules as data, and what its systems may do with them. Each part adds fields and work
// only if the scenario uses it.
class Game final : public GameControl, public HitRules {
 public:
  using OrderGiver = std::function<Done(const TeamOrder&)>;

  Game(const GameParts& parts, const Systems& systems, const SystemContext& context,
       OrderGiver give);

  void start() { treasury_.open_accounts(); }
  void begin_tick();
  // After the tick's orders, and before they are committed.
  void step(const Sight& sight);
  std::span<const Attack> casts() const { return casting_.attacks(); }
  // Null if no blow needs them.
  HitRules* hit_rules();
  void muster(const PendingSpawn& spawned, SlotRange units);
  bool has_bounties() const { return treasury_.has_bounties(); }
  void pay_bounty_for(Slot dead) { treasury_.pay_bounty_for(dead); }

  // For a seat's kSpawn or kPlaceObstacle.
  Done check_placement(const TeamOrder& order) const;
  void pay_for_placement(const TeamOrder& order);
  void begin_obstacle(Slot obstacle) { construction_.begin_obstacle(obstacle); }
  // Any built-in order for units.
  Done order_units(const TeamOrder& order, std::span<const Slot> units);
  bool is_routing(Slot unit) const { return morale_.is_routing(unit); }
  // The seat's order that is being applied, to which `refuse` refers.
  void set_present_order(std::optional<Refusal> blank) { present_order_ = std::move(blank); }

  std::int32_t damage_milli_of(const Event& hit, Slot unit) override;
  void after_hit(const Hit& hit, Vec2 front) override;

  std::int32_t stock_milli(TeamId team, ResourceId resource) const override;
  std::int32_t income_milli_per_s(TeamId team, ResourceId resource) const override;
  std::int32_t upgrade_level(TeamId team, UpgradeId upgrade) const override;
  std::vector<QueueEntry> queues() const override { return production_.queues(); }
  std::optional<Vec2> rally_point(Slot building) const override;
  Tick finish_tick(Slot unit) const override;
  Tick obstacle_finish_tick(Slot obstacle) const override;
  std::uint64_t status_bits(Slot unit) const override { return parts_.stats.of(unit).status_bits; }
  StatusState status(Slot unit, StatusId status) const override;
  std::int32_t wielded_weapon(Slot unit) const override { return parts_.stats.of(unit).weapon; }
  std::optional<std::int32_t> ammunition(Slot unit, std::int32_t weapon) const override;
  std::int32_t projectile_weapon(Slot projectile) const override;
  Tick ready_tick(Slot unit, AbilityId ability) const override;
  std::optional<RegimentMorale> morale(Slot regiment) const override;
  std::vector<Objective> objectives() const override { return briefing_.objectives(); }
  std::string end_reason() const override { return briefing_.end_reason(); }
  std::span<const Message> messages() const override { return messages_; }
  std::span<const Refusal> refusals() const override { return refusals_; }
  std::vector<std::string> custom_orders() const override { return systems_.order_names(); }
  std::vector<VisibleField> visible_fields() const override;

  Done give(const TeamOrder& order) override { return give_(order); }
  tl::expected<RegimentId, std::string> spawn(const Regiment& regiment,
                                              std::optional<std::int32_t> count) override;
  void apply_status(Slot unit, StatusId status, std::optional<std::int32_t> ticks) override;
  void remove_status(Slot unit, StatusId status) override;
  void refill_ammunition(Slot unit) override { parts_.stats.refill_ammunition(unit); }
  void change_morale(Slot regiment, std::int32_t change_milli) override;
  void change_stock(TeamId team, ResourceId resource, std::int32_t change_milli) override;
  void set_upgrade_level(TeamId team, UpgradeId upgrade, std::int32_t level) override;
  Done set_objective(const Objective& objective) override;
  void remove_objective(std::string_view name, std::optional<TeamId> team) override;
  Done send_message(Message message) override;
  void refuse(std::string reason) override;
  void finish(std::optional<AllianceId> winner, std::string_view reason) override;
  void fail(std::string_view reason) override;

 private:
  void change_health_by_statuses() const;
  std::pair<const Amounts&, std::int32_t> price_of_placement(const Order& order) const;

  GameParts parts_;
  const Systems& systems_;
  const SystemContext& context_;
  OrderGiver give_;
  bool statuses_change_health_ = false;

  Treasury treasury_{parts_};
  StatusSources status_sources_{parts_};
  Construction construction_{parts_};
  Production production_{parts_, treasury_};
  Morale morale_{parts_};
  Casting casting_{parts_, treasury_, morale_};
  AutomaticCasts automatic_casts_{parts_, casting_};
  Briefing briefing_{parts_};

  bool was_over_ = false;  // before this tick
  std::optional<Refusal> present_order_;
  std::vector<Refusal> refusals_;
  std::vector<Message> messages_;
};

}  // namespace phalanx::sim
