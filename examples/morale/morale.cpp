#include "morale.h"

#include <algorithm>

#include "sim/extension/system.h"

namespace studio {
namespace {

namespace sim = phalanx::sim;
using sim::Slot;

constexpr std::int32_t kMostMoraleMilli = 1'000 * sim::kMilli;

// In the order of the manifest.
enum Setting { kShockRadius, kShock, kRecovery, kRally };

class MoraleSystem final : public sim::System {
 public:
  // Settings may come from a peer or a file, so they are held to their bounds before use.
  MoraleSystem(const sim::ExtensionSettings& settings, sim::State& state)
      : shock_radius_subcm_(std::clamp(settings.values[kShockRadius], 0, sim::bounds::cm(5'000))),
        shock_milli_(amount(settings.values[kShock])),
        recovery_milli_per_tick_(amount(settings.values[kRecovery])),
        rally_milli_(amount(settings.values[kRally])),
        courage_milli_by_type_(settings.type_values),
        units_(state.units),
        morale_(state.units, "morale", {0, kMostMoraleMilli}),
        routing_(state.units, "routing", sim::bounds::kFlag) {}

  void on_spawn(sim::SystemContext& /*context*/, sim::SlotRange units) override {
    for (const Slot unit : units) morale_[unit] = courage_of(unit);
  }

  void on_order(sim::SystemContext& /*context*/, const sim::TeamOrder& /*rally*/,
                std::span<const Slot> units) override {
    for (const Slot unit : units) hearten(unit, rally_milli_);
  }

  bool obeys(Slot unit) const override { return routing_[unit] == 0; }

  void step(sim::SystemContext& context) override {
    for_each_chunk(context.workers(), units_.size(),
                   [&](sim::SlotRange units, std::size_t /*worker*/) {
                     for (const Slot unit : units) hearten(unit, recovery_milli_per_tick_);
                   });
    for (const sim::Event& event : context.events()) {
      if (event.kind == sim::EventKind::kDeath) shock_friends_of(event, context);
    }
    halt_the_recovered(context);
  }

 private:
  static std::int32_t amount(std::int32_t milli) { return std::clamp(milli, 0, kMostMoraleMilli); }

  std::int32_t courage_of(Slot unit) const {
    return amount(courage_milli_by_type_[units_.type[unit]]);
  }

  void hearten(Slot unit, std::int32_t amount_milli) {
    morale_[unit] = std::min(courage_of(unit), morale_[unit] + amount_milli);
  }

  void shock_friends_of(const sim::Event& death, sim::SystemContext& context) {
    const sim::Purpose nerves = sim::Purpose("morale shock").numbered(raw(death.unit));
    for (const Slot unit : context.units_within(death.at_subcm, shock_radius_subcm_)) {
      if (units_.team_of(unit) != death.unit_team) continue;
      const std::int32_t shock =
          context.random().between(shock_milli_ / 2, shock_milli_, units_.uid(unit), nerves);
      morale_[unit] = std::max(0, morale_[unit] - shock);
      if (morale_[unit] == 0 && routing_[unit] == 0) rout(unit, context);
    }
  }

  void rout(Slot unit, sim::SystemContext& context) {
    routing_[unit] = 1;
    const sim::Vec2 away =
        units_.position[unit] - along(units_.facing[unit], sim::bounds::cm(10'000));
    context.command({.kind = sim::OrderKind::kMove,
                     .pathfind = false,
                     .to_subcm = sim::bounds::kWorld.nearest_to(away)},
                    {&unit, 1});
  }

  void halt_the_recovered(sim::SystemContext& context) {
    std::vector<Slot> recovered;
    for (const Slot unit : units_.slots()) {
      if (routing_[unit] == 0 || morale_[unit] < courage_of(unit) / 2) continue;
      routing_[unit] = 0;
      recovered.push_back(unit);
    }
    context.command({.kind = sim::OrderKind::kStop}, recovered);
  }

  std::int32_t shock_radius_subcm_;
  std::int32_t shock_milli_;
  std::int32_t recovery_milli_per_tick_;
  std::int32_t rally_milli_;
  std::vector<std::int32_t> courage_milli_by_type_;
  const sim::Units& units_;
  sim::Column morale_;
  sim::Column routing_;
};

class MoraleExtension final : public sim::Extension {
 public:
  sim::ExtensionManifest manifest() const override {
    return {.name = "morale",
            .version = 1,
            .settings = {{"shock_radius_cm", sim::SettingUnit::kCm, 500, 0, 5'000},
                         {"shock", sim::SettingUnit::kThousandths, 20, 0, 1'000},
                         {"recovery_per_s", sim::SettingUnit::kThousandthsPerSecond, 2, 0, 1'000},
                         {"rally", sim::SettingUnit::kThousandths, 50, 0, 1'000}},
            .type_settings = {{"courage", sim::SettingUnit::kThousandths, 100, 1, 1'000}},
            .orders = {"rally"}};
  }

  std::unique_ptr<sim::System> create(const sim::Scenario& /*scenario*/,
                                      const sim::ExtensionSettings& settings,
                                      sim::State& state) const override {
    return std::make_unique<MoraleSystem>(settings, state);
  }
};

}  // namespace

std::shared_ptr<const sim::Extension> make_morale() { return std::make_shared<MoraleExtension>(); }

}  // namespace studio
