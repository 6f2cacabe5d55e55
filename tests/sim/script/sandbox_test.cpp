#include "sim/script/sandbox/sandbox.h"

#include <lualib.h>

#include <cfenv>
#include <clocale>
#include <cmath>

#include "sim/script/sandbox/exact_math.h"
#include "tests/sim/script/scripted.h"

namespace phalanx::sim::script {
namespace {

// The global `result` after the source has run, or else the error.
std::string in_the_sandbox(const std::string& source) {
  Sandbox sandbox;
  std::string result;
  sandbox.run([&](lua_State* lua) {
    sandbox.load(lua, "test", source);
    lua_getglobal(lua, "result");
    result = lua_tostring(lua, -1);
  });
  return sandbox.failure() ? "sandbox: " + sandbox.failure()->cause : result;
}

std::string in_stock_lua(const std::string& source) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  if (luaL_dostring(lua.get(), source.c_str()) == LUA_OK) lua_getglobal(lua.get(), "result");
  return lua_tostring(lua.get(), -1);
}

// Gives `note(f, ...)`, which adds a call's results or its failure to `result`, and seeded choices.
void expect_as_in_stock_lua(const std::string& body) {
  const std::string source = R"(
    local lines, seed = {}, 1
    local function below(count) seed = seed * 6364136223846793005 + 1 return (seed >> 33) % count end
    local function any(list) return list[below(#list) + 1] end
    local function note(...)
      local results = table.pack(pcall(...))
      for i = 1, results.n do results[i] = tostring(results[i]) end
      lines[#lines + 1] = results[1] == "true" and table.concat(results, "|") or "error"
    end
  )" + body + "\nresult = table.concat(lines, '\\n')";
  const std::string expected = in_stock_lua(source);
  EXPECT_THAT(expected, HasSubstr("true|"));
  EXPECT_EQ(in_the_sandbox(source), expected);
}

TEST(SandboxLibrary, PatternsMatchAsLuasOwnDo) {
  expect_as_in_stock_lua(R"lua(
    local items = {"a", "b", ".", "%a", "%D", "%s", "[ab]", "[^a]", "[a-c%d]", "[]]", "(", ")", "()",
      "(a*)", "(.)", "*", "+", "-", "?", "^", "$", "%b()", "%f[%w]", "%1", "%%", "%", "[", "%."}
    local function some(list, most)
      local text = ""
      for _ = 1, below(most + 1) do text = text .. any(list) end
      return text
    end
    for _ = 1, 1200 do
      local text = some({"a", "a", "b", "c", "1", " ", "(", ")", "]", "%"}, 8)
      local pattern, start = some(items, 4), below(12) - 4
      note(string.find, text, pattern, start, below(8) == 0)
      note(string.match, text, pattern)
      note(string.gsub, text, pattern, any{"<%0>", "%1%%", "%2", {a = 1}, string.len}, any{1, 99})
      note(function()
        local all = ""
        for one in text:gmatch(pattern, start) do all = all .. one .. "," end
        return all
      end)
    end)lua");
}

TEST(SandboxLibrary, ListFunctionsWorkAsLuasOwnDo) {
  expect_as_in_stock_lua(R"(
    for _ = 1, 300 do
      local list = {}
      for place = 1, below(9) do list[place] = below(20) end
      note(table.insert, list, below(#list + 3), 7)
      note(table.insert, list, 8)
      note(table.remove, list, below(#list + 3))
      note(table.remove, list)
      note(table.concat, list, ",", below(3), below(#list + 2))
      note(table.unpack, list, below(3), below(9))
      table.sort(list, any{function(a, b) return a > b end, false} or nil)
      note(table.unpack, list)
      note(table.unpack, table.move(list, below(4), below(6), below(4)), 0, 12)
    end)");
}

TEST(SandboxLibrary, ChangedOperatorsKeepTheirMeaningAndPrecedence) {
  expect_as_in_stock_lua(R"lua(
    local t, s = {1, 2, 3}, "# .. ^ \" '" -- it's # not .. code ^
    --[==[ "]] ]==]
    note(function(...)
      return#t, -#t + 1, 2^#t, -2^2, 2^-1, 2^3^2, #s, #[[a..b]], #t..#t, 1 .. 2 + 3 .. .5, s..s,
        not#t, #t == 3, 4^0.5 * 3, select("#", ...), #setmetatable({}, {__len = function() return 9 end})
    end, 1, 2)
    note(string.format, "%5s|%-3d|%.2f|%x|%%|%s", true, 4, 0.125, 255, 1.5)
    note(string.rep, "ab", 3, "-"))lua");
}

TEST(SandboxLibrary, JoiningStringsSurvivesAStackThatGrows) {
  expect_as_in_stock_lua(R"(
    local function deep(n) return n == 0 and "" or n % 10 .. "<" .. deep(n - 1) .. ">" end
    note(deep, 300)
    note(function() return "a" .. true end)
    note(function() return nil .. "a" end))");
}

TEST(SandboxLibrary, ExactMathIsCloseToTheCLibrarys) {
  const auto expect_close = [](double ours, double theirs) {
    EXPECT_NEAR(ours, theirs, 1e-13 * std::max(1e-2, std::fabs(theirs)));
  };
  for (int step = 1; step < 400; ++step) {
    const double x = (step - 200) / 7.0;
    expect_close(exact::sin(x), std::sin(x));
    expect_close(exact::cos(x * 1'000), std::cos(x * 1'000));
    expect_close(exact::atan2(x, step % 9 - 4), std::atan2(x, step % 9 - 4));
    expect_close(exact::asin(x / 29), std::asin(x / 29));
    expect_close(exact::acos(x / 29), std::acos(x / 29));
    expect_close(exact::exp(x), std::exp(x));
    expect_close(exact::log(step / 50.0), std::log(step / 50.0));
    expect_close(exact::pow(step / 50.0, x), std::pow(step / 50.0, x));
  }
  EXPECT_EQ(output_of("print(10 ^ 15, math.log(1000, 10), math.deg(math.atan(1, 1)), math.cos(0))"),
            "1e+15 3.0 45.0 1.0");
}

TEST(SandboxDeterminism, KeysComeInOneOrder) {
  EXPECT_EQ(output_of(R"(
    local t = {pear = 1, [true] = 1, apple = 1, [2.5] = 1, [10] = 1, [-1] = 1, Zed = 1,
               [battle.unit(2)] = 1, [battle.unit(1)] = 1}
    local by_pairs, by_next = "", ""
    for key in pairs(t) do by_pairs = by_pairs .. tostring(key) .. "," end
    for key in next, t do by_next = by_next .. tostring(key) .. "," t[key] = nil end
    print(by_pairs, by_pairs == by_next, next(t)))"),
            "-1,10,2.5,Zed,apple,pear,true,unit 1,unit 2, true nil");
  EXPECT_THAT(output_of("pairs({[{}] = 1})"), HasSubstr("no order"));
  EXPECT_THAT(output_of("next({[print] = 1})"), HasSubstr("no order"));
}

TEST(SandboxDeterminism, TheLengthOfATableWithHolesFollowsItsContentsAlone) {
  EXPECT_EQ(output_of(R"(
    local built, grown = {1, nil, 3}, {}
    grown[3], grown[1] = 3, 1
    print(#built, #grown, rawlen(built), select("#", table.unpack(built))))"),
            "1 1 1 1");
}

TEST(SandboxDeterminism, SortIsStableAndTakesAnyComparison) {
  EXPECT_EQ(output_of(R"(
    local list = {}
    for i = 1, 500 do list[i] = i end
    table.sort(list, function(a, b) return a % 2 < b % 2 end)
    print(list[1], list[2], list[250], list[251], list[500])
    table.sort(list, function() return true end)
    print(list[1], #list))"),
            "2 4 500 1 499\n499 500");
}

TEST(SandboxDeterminism, NoTextHoldsAnAddressOrTheSignOfANan) {
  EXPECT_EQ(output_of("print({}, print, ('%s'):format({}), 0/0 .. -(0/0), ('%f'):format(0/0), "
                      "table.concat{0/0, -(0/0)}, string.len(0/0) + string.len(-(0/0)))"),
            "table function table nannan nan nannan 6");
  EXPECT_THAT(output_of("string.format('%-8p', {})"), HasSubstr("no %p"));
}

TEST(SandboxDeterminism, NothingShowsWhenGarbageIsCollected) {
  EXPECT_THAT(output_of("setmetatable({}, {__gc = print})"), HasSubstr("cannot have __gc"));
  EXPECT_THAT(output_of("setmetatable({}, {__mode = 'v'})"), HasSubstr("cannot have __mode"));
  EXPECT_EQ(output_of(R"(
    local late = {}
    local weak = setmetatable({{}}, late)
    late.__mode = "v"
    for _ = 1, 200000 do local _ = {} end
    print(weak[1]))"),
            "table");
}

TEST(SandboxDeterminism, RandomNumbersFollowTheSeedAndTheTick) {
  const std::string lua = R"(
    local at_load = math.random(1 << 40)
    battle.variable("drawn", 0)
    function on_tick()
      state.drawn = at_load % 1000 + math.random(1 << 30)
      assert(battle.random("a", 7) == battle.random("a", 7))
      assert(math.type(math.random(0)) == "integer")
      assert(battle.random("a", 7) ~= battle.random("b", 7) and math.random() ~= math.random())
      print(state.drawn, battle.random("dice", battle.unit(1), 1, 1 << 30))
    end)";
  const std::vector<std::string> first = Scripted(lua).play_to(3).said;
  ASSERT_EQ(first.size(), 3U);
  EXPECT_NE(first[0], first[1]);
  EXPECT_EQ(Scripted(lua).play_to(3).said, first);
  EXPECT_NE(Scripted(lua, {"seed=2"}).play_to(3).said, first);
}

// Each sandbox has its own addresses, and so its own seed for hashing strings.
TEST(SandboxDeterminism, TheResultIsPinnedWhateverTheHostsRounding) {
  const std::string source = fixture_text("exact.lua");
  for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO}) {
    std::fesetround(rounding);
    const std::string result = in_the_sandbox(source);
    EXPECT_EQ(std::fegetround(), rounding);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(result, "3fb2b0f3fb5ffd91");
  }
}

TEST(SandboxDeterminism, ScriptsRunInTheCLocaleAndTheHostKeepsItsOwn) {
  const auto hosts = newlocale(LC_ALL_MASK, "C.UTF-8", nullptr);
  ASSERT_NE(hosts, nullptr);
  const auto before = uselocale(hosts);
  Sandbox().run([](lua_State* /*lua*/) { EXPECT_EQ(MB_CUR_MAX, 1U); });
  EXPECT_GT(MB_CUR_MAX, 1U);
  uselocale(before);
  freelocale(hosts);
}

}  // namespace
}  // namespace phalanx::sim::script
