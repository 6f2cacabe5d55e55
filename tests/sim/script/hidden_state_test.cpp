#include "tests/sim/script/scripted.h"

namespace phalanx::sim::script {
namespace {

struct Hoard {
  const char* top_level;
  const char* body;
  const char* name;
};

TEST(HiddenState, IsAnErrorThatNamesItAndItsLine) {
  for (const Hoard& hoard : std::vector<Hoard>{
           {"", "count = 1", "the global 'count'"},
           {"count = 0", "count = count + 1", "the global 'count'"},
           {"", "pcall(rawset, _G, 'count', 1)", "the global 'count'"},
           {"local count = 0", "count = count + 1", "the local 'count'"},
           {"local a, b = 0, 0", "a, b = 1, 0", "the local 'a'"},
           {"local zero = 0", "zero = 0.0", "the local 'zero'"},
           {"local seen", "seen = {}", "the local 'seen'"},
           {"", "_ENV = {}", "the local '_ENV'"},
           {"local waves = {{n = 1}, {n = 2}}", "waves[2].n = 3", "'waves[2].n'"},
           {"log = {}", "table.insert(log, 1)", "'log[1]'"},
           {"local order = {2, 1}", "table.sort(order)", "'order[1]'"},
           {"local t = {}", "setmetatable(t, {})", "'getmetatable(t)'"},
           {"local t = setmetatable({}, {})", "getmetatable(t).n = 1", "'getmetatable(t).n'"},
           {"local Class = {}", "getmetatable(setmetatable({}, Class)).n = 1", "'Class.n'"},
           {"local t = setmetatable({}, {__index = function(t) return t end})", "t.x.y = 1",
            "'t.y'"},
           {"local key = {} local t = {[key] = 1}", "if t then key.n = 1 end", "'key.n'"},
           {"", "string.n = 1", "'string.n'"},
           {"", "math.pi = 3", "'math.pi'"},
           {"", "battle.finish = nil", "'battle.finish'"},
           {"", "function on_death() end", "the global 'on_death'"}}) {
    EXPECT_THAT(failure_of(hoard.body, hoard.top_level),
                AllOf(StartsWith("workshop.lua:2: tick 1: "), HasSubstr(hoard.name)));
  }
}

TEST(HiddenState, IsFoundBehindClosuresHandlersAndStringMethods) {
  const std::string counter = "(function() local n = 0 return function() n = n + 1 end end)()";
  for (const std::string& lua :
       {"local count = " + counter + " function on_tick() count() end",
        "battle.every(0, " + counter + ")",
        "string.count = " + counter + " string = nil function on_tick() ('').count() end"}) {
    EXPECT_THAT(Scripted(lua).play_to(2).failure(), HasSubstr("tick 1: the local 'n'")) << lua;
  }
}

TEST(HiddenState, AnIteratorCannotOutliveLoading) {
  EXPECT_THAT(load_error("words = ('a b'):gmatch('%a')"), HasSubstr("'words' is an iterator"));
  EXPECT_THAT(load_error("step = pairs({1})"), HasSubstr("'step' is an iterator"));
}

TEST(HiddenState, ALocalThatIsPutBackIsHarmless) {
  EXPECT_EQ(failure_of("depth = depth + 1 depth = depth - 1", "local depth = 0"), "");
}

TEST(HiddenState, TablesAndClassesMadeAtLoadCanStillBeUsed) {
  const Scripted game(R"(
    local Shape = {}
    Shape.__index = Shape
    function Shape.__add(a, b) return setmetatable({size = a.size + b.size}, Shape) end
    function Shape:__tostring() return "size " .. self.size end
    function Shape:double() return self + self end
    local Square = setmetatable({}, Shape)
    Square.__index = Square
    local unit_shape = setmetatable({size = 1}, Shape)
    local list = {"a", "b", c = "d"}
    function on_start()
      print(unit_shape:double(), unit_shape, getmetatable(unit_shape) == Shape)
      print(setmetatable({size = 4}, Square).double == Shape.double)
      local seen = ""
      for key, value in pairs(list) do seen = seen .. key .. value end
      print(seen, #list, rawget(list, "c"), table.concat(list), next(list))
    end)");
  EXPECT_THAT(game.said, ElementsAre("size 2 size 1 true", "true", "1a2bcd 2 d ab 1 a"));
}

}  // namespace
}  // namespace phalanx::sim::script
