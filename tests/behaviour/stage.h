#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "sim/world.h"

// Plays a scenario somewhere else in the world than it was written for, and reads it back in the
// file's own centimetres. So one set of assertions holds every placing to the same result.
namespace phalanx::behaviour {

struct Point {
  double x = 0;
  double y = 0;
};

double distance(Point a, Point b);
Point middle_of(const std::vector<Point>& points);
// The size of the box around them.
Point size_of(const std::vector<Point>& points);

struct Placing {
  int turn_deg = 0;
  Point shift_cm;
  std::uint64_t seed = 1;
};
std::ostream& operator<<(std::ostream& out, const Placing& placing);

// Blocks of units stand square to the axes, so a case that depends on that takes only the first.
extern const std::vector<Placing> kSquarePlacings;
extern const std::vector<Placing> kAllPlacings;

std::string joined(std::initializer_list<std::string_view> parts);
sim::Scenario scenario_in(const std::string& toml, const std::vector<std::string>& overrides = {});
sim::Scenario case_named(const std::string& name, const std::vector<std::string>& overrides = {});

class Stage {
 public:
  explicit Stage(sim::Scenario scenario, const Placing& placing = {});

  sim::World& world() { return world_; }
  const sim::Units& units() const { return world_.state().units; }
  int tick() const { return raw(world_.tick()); }

  void run_to(int last_tick, const std::function<void()>& each_tick = {});
  // Its point and facing are the file's own too.
  void give(int team, sim::Order order);

  // Of the living among these UIDs.
  std::vector<Point> positions(int first_uid, int last_uid) const;
  Point position(int uid) const { return positions(uid, uid).at(0); }
  // 0 for the dead.
  double health(int uid) const;
  double health(int first_uid, int last_uid) const;
  bool all_rest() const;

 private:
  Placing placing_;
  sim::World world_;
};

sim::Order for_regiment(int regiment, sim::Order order);
sim::Vec2 at_cm(double x, double y);

// Runs the body on the case in each placing.
void in_each(const std::vector<Placing>& placings, const sim::Scenario& scenario,
             const std::function<void(Stage&)>& body);

}  // namespace phalanx::behaviour
