#include <atomic>

#include "client/capi/simulation/extensions.h"
#include "examples/morale/morale.h"
#include "sim/extension/system.h"

// The morale example, but that the scenario's name can make it misbehave.
namespace {

namespace sim = phalanx::sim;

struct NotAnException {};

class UnreliableSystem final : public sim::System {
 public:
  explicit UnreliableSystem(std::unique_ptr<sim::System> inner) : inner_(std::move(inner)) {}

  void on_spawn(sim::SystemContext& context, sim::SlotRange units) override {
    inner_->on_spawn(context, units);
  }
  void on_order(sim::SystemContext& context, const sim::TeamOrder& order,
                std::span<const sim::Slot> units) override {
    inner_->on_order(context, order, units);
  }
  bool obeys(sim::Slot unit) const override { return inner_->obeys(unit); }

  void step(sim::SystemContext& context) override {
    static std::atomic<bool> has_diverged = false;
    inner_->step(context);
    if (raw(context.state().tick()) < 5) return;
    const std::string& name = context.scenario().name;
    if (name == "throws") throw NotAnException{};
    if (name == "diverges" && !has_diverged.exchange(true)) context.change_health({}, -1);
  }

 private:
  std::unique_ptr<sim::System> inner_;
};

class UnreliableMorale final : public sim::Extension {
 public:
  sim::ExtensionManifest manifest() const override { return inner_->manifest(); }
  std::unique_ptr<sim::System> create(const sim::Scenario& scenario,
                                      const sim::ExtensionSettings& settings,
                                      sim::State& state) const override {
    return std::make_unique<UnreliableSystem>(inner_->create(scenario, settings, state));
  }

 private:
  std::shared_ptr<const sim::Extension> inner_ = studio::make_morale();
};

}  // namespace

sim::Extensions phalanx::capi::built_in_extensions() {
  return {std::make_shared<UnreliableMorale>()};
}
