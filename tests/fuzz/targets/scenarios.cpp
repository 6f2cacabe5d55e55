// An input is a scenario's text, and each further piece is a --set. It cannot include a file.
#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "protocol/lockstep/codec.h"
#include "tests/fuzz/targets/battles.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

bool run_scenario(Input input) {
  constexpr int kTicks = 8;
  const std::vector<Bytes> pieces = split_pieces(input);
  config::LoadOptions options;
  for (const Bytes& piece : std::span(pieces).subspan(1))
    options.overrides.push_back(as_text(piece));
  auto loaded = config::parse_scenario(as_text(pieces.front()), options);
  if (!loaded) return false;

  sim::Scenario& scenario = loaded->scenario;
  require(lockstep::decode_scenario(lockstep::encode_scenario(scenario)) == scenario,
          "a peer receives the scenario that was loaded");
  require(frames::read_presentation(frames::write_presentation(loaded->presentation)).has_value(),
          "a recording can hold the presentation that was loaded");
  coarsen_navigation(scenario);
  if (!is_small(scenario)) return true;
  auto world = sim::World::create(scenario);
  require(world, "a valid scenario starts");
  exercise(*world, loaded->presentation, kTicks);
  return true;
}

// Without its includes, scripts and map, which are other files, and with regiments of two.
std::string miniature_of(const std::string& path) {
  std::istringstream lines(as_text(read_file(path)));
  std::string text;
  bool is_of_map = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('[')) is_of_map = line.starts_with("[map") || line.starts_with("[ground");
    if (is_of_map || line.starts_with('#')) continue;
    if (line.starts_with("include") || line.starts_with("lua")) continue;
    text += (line.starts_with("size = ") ? "size = [1, 2]" : line) + '\n';
  }
  return text;
}

std::vector<Bytes> make_scenario_seeds() {
  const Bytes carnival = read_file("tests/fixtures/frames/carnival.toml");
  const std::array overridden{carnival, as_bytes("regiments[0].size=[2,2]"),
                              as_bytes("types.knight.weapon.damage=7.5")};
  std::vector<Bytes> seeds{carnival, join_pieces(overridden),
                           read_file("tests/fixtures/scenarios/every_key.toml")};
  const std::string types = miniature_of("config/scenarios/shared/unit_types.toml");
  for (const auto& entry : std::filesystem::directory_iterator("config/scenarios")) {
    if (entry.path().extension() != ".toml") continue;
    const bool includes = as_text(read_file(entry.path())).find("\ninclude") != std::string::npos;
    seeds.push_back(as_bytes(miniature_of(entry.path()) + (includes ? types : "")));
  }
  return seeds;
}

}  // namespace

const Target kScenarios{"scenarios", run_scenario, make_scenario_seeds, change_a_number};

}  // namespace phalanx::fuzz
