#include "sim/rule_set.h"

#include "sim/physics/wall_contacts.h"
#include "sim/troops/troops.h"
#include "sim/version1/barrier_contacts.h"
#include "sim/version1/troops.h"

namespace phalanx::sim {

RuleSet rule_set_of(const Scenario& scenario) {
  using Contacts = std::unique_ptr<ObstacleContacts>;
  if (scenario.rules_version == 1) {
    return {.bodies_have_height = false,
            .has_game_rules = false,
            .make_troops = version1::make_troops,
            .make_obstacle_contacts = [](const TileMap& /*tiles*/) -> Contacts {
              return std::make_unique<version1::BarrierContacts>();
            }};
  }
  return {.bodies_have_height = true,
          .make_troops = make_troops,
          .make_obstacle_contacts = [](const TileMap& tiles) -> Contacts {
            return std::make_unique<WallContacts>(tiles);
          }};
}

}  // namespace phalanx::sim
