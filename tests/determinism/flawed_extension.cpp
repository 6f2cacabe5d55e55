#include "tests/determinism/flawed_extension.h"

#include <limits>

#include "sim/extension/system.h"

namespace phalanx::determinism {
namespace {

constexpr sim::Tick kFirstFlawedTick{20};
constexpr sim::Uid kVictim{5};

std::int32_t first_of(std::int32_t first, std::int32_t /*second*/) { return first; }

std::int32_t read_the_machine(const sim::Workers& workers) {
  std::int32_t draws = 0;
  const auto draw = [&draws] { return ++draws; };
  const std::int32_t order_of_arguments = first_of(draw(), draw());  // GCC goes right to left
  const std::int32_t sign_of_char = std::numeric_limits<char>::is_signed ? 1 : 0;  // not on ARM
  const std::int32_t size_of_long = sizeof(long);                                  // 4 on Windows
  return static_cast<std::int32_t>(workers.count()) * 1000 + order_of_arguments * 100 +
         sign_of_char * 10 + size_of_long;
}

class FlawedSystem final : public sim::System {
 public:
  FlawedSystem(const sim::ExtensionSettings& settings, sim::State& state)
      : reads_the_machine_(settings.values[0] != 0),
        hides_state_(settings.values[1] != 0),
        mood_(state.units, "mood", sim::bounds::kAny) {}

  void step(sim::SystemContext& context) override {
    ++hidden_steps_;
    const std::optional<sim::Slot> unit = context.state().units.find(kVictim);
    if (!unit || context.state().tick() < kFirstFlawedTick) return;
    mood_[*unit] = (reads_the_machine_ ? read_the_machine(context.workers()) : 0) +
                   (hides_state_ ? hidden_steps_ : 0);
  }

 private:
  bool reads_the_machine_;
  bool hides_state_;
  sim::Column mood_;
  std::int32_t hidden_steps_ = 0;
};

class FlawedExtension final : public sim::Extension {
 public:
  sim::ExtensionManifest manifest() const override {
    return {.name = "flawed",
            .settings = {{.key = "reads_the_machine", .unit = sim::SettingUnit::kFlag, .max = 1},
                         {.key = "hides_state", .unit = sim::SettingUnit::kFlag, .max = 1}}};
  }

  std::unique_ptr<sim::System> create(const sim::Scenario& /*scenario*/,
                                      const sim::ExtensionSettings& settings,
                                      sim::State& state) const override {
    return std::make_unique<FlawedSystem>(settings, state);
  }
};

}  // namespace

std::shared_ptr<const sim::Extension> make_flawed_extension() {
  return std::make_shared<FlawedExtension>();
}

}  // namespace phalanx::determinism
