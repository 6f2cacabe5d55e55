// An input is a Lua script, which plays a battle of six units.
#include <cctype>
#include <random>

#include "tests/fuzz/targets/battles.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

// It runs first, and keeps the battle small.
constexpr const char* kSpawnLimiter = R"(
  battle.variable("spawns_", 0)
  local kept, spawn, order, rawget, type = state, battle.spawn, battle.order, rawget, type
  local function limited(terms)
    if type(terms) ~= "table" then return terms end
    local copy = {}
    for key, value in pairs(terms) do copy[key] = value end
    if type(rawget(copy, "count")) == "number" and copy.count > 4 then copy.count = 4 end
    if copy.size then copy.size = {2, 2} end
    return copy
  end
  local function has_room() kept.spawns_ = kept.spawns_ + 1 return kept.spawns_ <= 40 end
  function battle.spawn(terms) if has_room() then return spawn(limited(terms)) end end
  function battle.order(who, terms)
    terms = limited(terms)
    if type(terms) ~= "table" or terms.kind ~= "spawn" or has_room() then return order(who, terms) end
  end
)";

bool run_script(Input input) {
  static const config::LoadedScenario workshop =
      config::load_scenario("tests/fixtures/scripts/workshop.toml").value();
  sim::Scenario scenario = workshop.scenario;
  scenario.lua = {{"limiter.lua", kSpawnLimiter}, {"input.lua", as_text(input)}};
  auto world = sim::World::create(scenario);
  if (!world) return false;

  sim::Order horn{.kind = sim::OrderKind::kCustom, .custom_name = "horn", .custom_arguments = {1}};
  horn.units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{1}};
  world->step({sim::Tick{1}, {{sim::TeamId{0}, horn}}});
  for (const int ticks : {0, 3, 10}) exercise(*world, workshop.presentation, ticks);
  if (world->outcome().ending != sim::Ending::kFailure) return true;
  require(world->game().end_reason().find("tick ") != std::string::npos,
          "a failure names its tick");
  return false;
}

std::vector<Bytes> make_script_seeds() {
  return {read_file("tests/fixtures/scripts/workshop.lua"), as_bytes(R"lua(
    local Class = {__len = function() return 2 end, __call = rawequal}
    Class.__index = Class
    local shared = setmetatable({"a b", 0.5, x = math.huge}, Class)
    battle.on_timer("later", function(unit, n) battle.push(unit, {n, -n}) end)
    battle.on_leave("ford", battle.kill)
    function on_seat_order(order) return battle.ground(order.to_cm) end
    function on_spawn(unit) battle.cancel(battle.after(0.1, "later", unit, 1e3) - 2) end
    function on_hit(unit, attacker) battle.change_morale(unit.regiment, attacker and -1 or 0) end
    function on_tick(tick)
      local list = table.move(shared, 1, #shared, 1, table.pack(next(shared)))
      table.insert(list, 1, select(2, pcall(string.rep, "%b()", tick % 3, "[^%a]*")))
      for word in table.concat(list, " "):gmatch("(%w+)%f[%W]") do print(word:find(".-$", -1)) end
      battle.order(battle.regiments{team = "red"}, {kind = "cast", name = "mend"})
      battle.order("blue", {kind = "place_obstacle", obstacle = "gate", to_cm = {tick * 200, 900}})
      print(battle.obstacle(tick).alive, math.log(tick, 2) // 1, tostring(table.remove(list)))
    end)lua")};
}

// Names and numbers whole, and each other character alone.
std::vector<std::string> words_of_script(Input script) {
  std::vector<std::string> words;
  bool was_in_word = false;
  for (const std::uint8_t byte : script) {
    const bool is_in_word = std::isalnum(byte) != 0 || byte == '_';
    if (!is_in_word || !was_in_word) words.emplace_back();
    words.back() += static_cast<char>(byte);
    was_in_word = is_in_word;
  }
  return words;
}

// Most changes of a byte only break the syntax. This swaps a word for one of the seeds', or for a
// value at some limit.
Bytes change_a_word(Input input, std::uint32_t seed) {
  static const std::vector<std::string> known = [] {
    std::vector<std::string> words{"nil",  "true", "(0/0)", "math.huge", "math.mininteger", "{}",
                                   "(-1)", "1e9",  "state", "_G",        "(1<<31)",         "''"};
    for (const Bytes& script : make_script_seeds()) {
      for (const std::string& word : words_of_script(script)) {
        if (word.size() > 1) words.push_back(word);
      }
    }
    return words;
  }();
  constexpr std::size_t kLimitValues = 12;
  std::minstd_rand random(seed);
  std::vector<std::string> words = words_of_script(input);
  for (int tries = 0; tries < 8 && !words.empty(); ++tries) {
    std::string& word = words[random() % words.size()];
    if (std::isalnum(static_cast<unsigned char>(word[0])) == 0) continue;
    const std::size_t choices = random() % 2 == 0 ? kLimitValues : known.size();
    word = known[random() % choices];
    break;
  }
  Bytes changed;
  for (const std::string& word : words) changed.insert(changed.end(), word.begin(), word.end());
  return changed;
}

}  // namespace

const Target kScripts{"scripts", run_script, make_script_seeds, change_a_word};

}  // namespace phalanx::fuzz
