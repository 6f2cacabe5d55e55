#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/world.h"

namespace phalanx::cli {

// Every regiment and obstacle that a battle has had, and where each came from. The world itself
// forgets those that are gone.
class Roster {
 public:
  enum class Origin : std::uint8_t {
    kScenario,
    kWave,
    kOrder,  // a seat's, of the same tick
    kOther,  // trained, summoned or scripted
  };

  struct Regiment {
    Origin origin = Origin::kOther;
    sim::Tick arrival{};
    sim::TeamId team{};
    sim::TypeId type{};
    std::int32_t first_uid = 0;
    std::int32_t units = 0;
    std::int32_t size_x = 0;   // of its block; all its units, where that is not known
    std::int32_t spawner = 0;  // of a wave
    std::int32_t wave = 0;
  };

  struct Obstacle {
    Origin origin = Origin::kOther;
    sim::Tick arrival{};
    std::optional<std::int32_t> pattern;  // none if it never stood at the end of a tick
    std::optional<sim::TeamId> owner;
    sim::Vec2 at_subcm;
    std::int32_t angle_q16 = 0;
  };

  // Of a world at tick 0.
  explicit Roster(const sim::World& world);
  // After every step.
  void update(const sim::World& world, const sim::TickInput& input);

  // Both are by id, less 1.
  const std::vector<Regiment>& regiments() const { return regiments_; }
  const std::vector<Obstacle>& obstacles() const { return obstacles_; }
  // The index of the regiment of a unit, living or dead.
  std::optional<std::size_t> regiment_of(sim::Uid uid) const;
  std::int32_t last_uid() const;

  // The scenario's name for it, with the number of its wave; or else nothing.
  std::string name_of(const sim::Scenario& scenario, std::size_t regiment) const;

 private:
  void add_regiments(const sim::World& world);
  void add_obstacles(const sim::World& world);
  void mark_waves(const sim::World& world, std::size_t first_new);

  std::vector<Regiment> regiments_;
  std::vector<Obstacle> obstacles_;
};

}  // namespace phalanx::cli
