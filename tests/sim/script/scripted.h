#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "config/scenario_loader.h"
#include "sim/world.h"

namespace phalanx::sim::script {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string fixture_text(const std::string& name);

// tests/fixtures/scripts/workshop.toml, with these files beside it.
config::LoadResult load_workshop(const std::map<std::string, std::string>& files,
                                 const std::vector<std::string>& overrides = {});
// Why it does not load with this as its script, or else nothing.
std::string load_error(const std::string& lua);

// The workshop with another script. Every step also checks that a late joiner would agree.
class Scripted {
 public:
  explicit Scripted(const std::string& lua, const std::vector<std::string>& overrides = {});

  // Until that tick, or the end of the match.
  Scripted& play_to(int tick);
  Scripted& step(const std::vector<TeamOrder>& orders);

  // Empty unless the script has failed.
  std::string failure() const;

  World world;
  std::vector<std::string> said;  // all messages so far

 private:
  void listen();
};

// Why the match fails when on_tick has this body, which starts on line 2.
std::string failure_of(const std::string& body, const std::string& top_level = "");
// What on_start prints when it has this body, a line for each call; or else its failure.
std::string output_of(const std::string& body);

}  // namespace phalanx::sim::script
