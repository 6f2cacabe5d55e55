#include "tests/sim/script/scripted.h"

namespace phalanx::sim::script {
namespace {

auto fails_on_line_2(const std::string& cause) {
  return AllOf(StartsWith("workshop.lua:2: tick 1: "), HasSubstr(cause));
}

TEST(ScriptLimits, AnEndlessLoopFailsWithItsFileLineAndTick) {
  EXPECT_THAT(failure_of("while true do end"), fails_on_line_2("endless loop"));
}

TEST(ScriptLimits, AnEndlessLoopAtTheTopLevelFailsTheLoad) {
  EXPECT_THAT(load_error("\n::again:: goto again"),
              AllOf(StartsWith("workshop.lua:2: "), HasSubstr("instructions to load")));
}

TEST(ScriptLimits, NoProtectedCallSwallowsALimit) {
  const std::string bomb = "function() local t = {} while true do t = {t, t, t, t} end end";
  const std::vector<std::string> bodies{
      "while true do pcall(function() while true do end end) end", "pcall(pcall, " + bomb + ")",
      "xpcall(" + bomb + ", " + bomb + ")",
      "local x <close> = setmetatable({}, {__close = " + bomb + "}) pcall(" + bomb + ")"};
  for (const std::string& body : bodies) {
    EXPECT_THAT(failure_of(body), fails_on_line_2("took more than")) << body;
  }
  EXPECT_THAT(failure_of("while true do pcall(error) end"), fails_on_line_2("endless loop"));
}

// Each read walks 1,900 tables, so the count of instructions would allow it minutes.
TEST(ScriptLimits, SlowInstructionsFailByTheClock) {
  EXPECT_THAT(failure_of("local t = {} for _ = 1, 1900 do t = setmetatable({}, {__index = t}) end "
                         "while true do local _ = t.a, t.b, t.c, t.d end"),
              fails_on_line_2("took more than 10 seconds in one tick"));
}

TEST(ScriptLimits, MemoryBombsFail) {
  for (const char* body :
       {"local s = 'x' while true do s = s .. s end", "pcall(string.rep, 'x', 1 << 40)",
        "local t = {} for i = 1, 1e9 do t[i] = i end",
        "local s, t = ('x'):rep(1 << 19), {} for i = 1, 1000 do t[i] = s end table.concat(t)",
        "local s = ('x'):rep(1 << 19) s:gsub('x', s)",
        "local s = ('x'):rep(1 << 19) string.format('%s%s%s', s, s, s)"}) {
    EXPECT_THAT(failure_of(body), fails_on_line_2("memory")) << body;
  }
}

TEST(ScriptLimits, GarbageOfPastTicksDoesNotCount) {
  Scripted game("function on_tick() local t = {} for i = 1, 300000 do t[i] = i end end");
  for (int tick = 0; tick < 6; ++tick) game.world.step();
  EXPECT_EQ(game.failure(), "");
}

TEST(ScriptLimits, DeepRecursionFailsThoughItIsProtected) {
  EXPECT_THAT(failure_of("local function f() return 1 + f() end pcall(f)"),
              fails_on_line_2("nested more than 1000 deep"));
  for (const char* body :
       {"local function f() pcall(f) end f()", "local function f() ('x'):gsub('x', f) end pcall(f)",
        "pcall(function() return setmetatable({}, {__index = function(t) return t.x end}).x "
        "end)"}) {
    EXPECT_THAT(failure_of(body), fails_on_line_2("stack overflow")) << body;
  }
  EXPECT_THAT(load_error("return " + std::string(5'000, '(')), HasSubstr("workshop.lua"));
  EXPECT_EQ(output_of("local function f(n) return n > 0 and 1 + f(n - 1) or 0 end print(f(900))"),
            "900");
}

TEST(ScriptLimits, WorkInsideLibraryFunctionsCounts) {
  for (const char* body :
       {"pcall(string.find, ('a'):rep(200), ('a*'):rep(30) .. 'b')",
        "local s = ('a'):rep(1 << 19) s:find(s:sub(1, 1 << 18) .. 'b', 1, true)",
        "table.move({}, 1, 1 << 60, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 50 end}), 1, 0)",
        "table.sort(setmetatable({}, {__len = function() return 1 << 30 end}))",
        "local a, b = ('x'):rep(1 << 19), ('x'):rep(1 << 19) while a == b do end",
        "while true do battle.order('red', {kind = 'hold'}) end"}) {
    EXPECT_THAT(failure_of(body), fails_on_line_2("instructions")) << body;
  }
  EXPECT_THAT(failure_of("local function f(...) return f(1, ...) end f()"),
              fails_on_line_2("arguments"));
  EXPECT_EQ(output_of("print(#(''):rep(1 << 60))"), "0");
}

TEST(ScriptLimits, ScriptsReachNoFileClockOrCode) {
  EXPECT_EQ(output_of("print(io, os, require, package, dofile, loadfile, load, debug, string.dump, "
                      "collectgarbage, coroutine, getmetatable(''))"),
            "nil nil nil nil nil nil nil nil nil nil nil nil");
  EXPECT_THAT(failure_of("print(os.time())"), fails_on_line_2("scripts have no os"));
}

TEST(ScriptLimits, BytecodeIsRefusedAlsoFromAPeer) {
  Scenario scenario = load_workshop({{"workshop.lua", ""}}).value().scenario;
  scenario.lua[0].source = "\x1bLuaT";
  EXPECT_THAT(World::create(scenario).error(), HasSubstr("attempt to load a binary chunk"));
}

TEST(ScriptFailures, EveryKindOfErrorHasAPlaceAndPrintableText) {
  EXPECT_THAT(failure_of("local t = nil; t.x = 1"), fails_on_line_2("(local 't')"));
  EXPECT_THAT(failure_of("error({})"), fails_on_line_2("raised the error table"));
  EXPECT_THAT(failure_of("assert(false, 'a\\n\\xff')"), fails_on_line_2("a ?"));
  EXPECT_THAT(failure_of("return #nil"), fails_on_line_2("get length of a nil value"));
  EXPECT_THAT(failure_of("return 'a' .. {}"), fails_on_line_2("concatenate a table value"));
  EXPECT_THAT(failure_of("return true ^ 2"), fails_on_line_2("arithmetic on a boolean value"));
}

TEST(ScriptFailures, AFailureOverridesAFinishAndStopsTheScripts) {
  Scripted game("function on_tick() print('tick') battle.finish('red') error('oops') end");
  game.step({}).step({});
  EXPECT_EQ(game.failure(), "workshop.lua:1: tick 1: oops");
  EXPECT_EQ(game.world.winner_name(), std::nullopt);
  EXPECT_THAT(game.said, ElementsAre("tick"));
}

TEST(ScriptFailures, OrdinaryErrorsCanBeCaught) {
  EXPECT_EQ(output_of("print(pcall(error, 'x')) print(xpcall(math.max, print, 1, 2))"
                      "print(xpcall(error, string.upper, 'y'))"),
            "false x\ntrue 2\nfalse Y");
}

}  // namespace
}  // namespace phalanx::sim::script
