#include <set>
#include <sstream>

#include "tests/sim/script/scripted.h"

namespace phalanx::sim::script {
namespace {

std::string error_of(const config::LoadResult& loaded) {
  return loaded ? "" : config::to_string(loaded.error());
}

TEST(LoadingScripts, ASyntaxErrorNamesItsFileAndLine) {
  EXPECT_EQ(load_error("local a = 1\nlocal b = a .. .. 2"),
            "workshop.lua:2: unexpected symbol near '..'");
  EXPECT_THAT(load_error("print(“a”)"), HasSubstr("curly quote"));
}

TEST(LoadingScripts, AHandlerThatWouldNeverBeCalledIsAnError) {
  EXPECT_THAT(
      load_error("\nfunction on_tik() end"),
      StartsWith("workshop.lua:2: on_tik is not a handler; the handlers are on_start, on_tick"));
  EXPECT_THAT(load_error("function OnTick() end"), HasSubstr("did you mean on_tick?"));
  EXPECT_THAT(load_error("function on_enter() end"), HasSubstr("battle.on_enter(name, function)"));
  EXPECT_THAT(load_error("local function on_tick() end"), HasSubstr("since it is `local`"));
  EXPECT_THAT(load_error("battle.on_enter('fjord', print)"), HasSubstr("one of ford"));
  EXPECT_EQ(load_error("local function on_wave() end function once() on_wave() end"), "");
}

TEST(LoadingScripts, AFileSavedOnWindowsCompilesToTheSameScenario) {
  EXPECT_TRUE(load_workshop({{"workshop.lua", "\xef\xbb\xbfx = [[\r\né]]\r\n"}}).value().scenario ==
              load_workshop({{"workshop.lua", "x = [[\né]]\n"}}).value().scenario);
  EXPECT_EQ(load_error("\n-- caf\xe9\n"), "workshop.lua:2: this is not UTF-8; save it as that");
}

TEST(LoadingScripts, AFileThatCannotBeUsedIsNamedAtItsKey) {
  EXPECT_THAT(error_of(load_workshop({})), HasSubstr(":3: lua[0]: workshop.lua: no such file"));
  EXPECT_THAT(load_error(std::string(bounds::kMaxScriptBytes + 1, ' ')), HasSubstr("than 4 MiB"));
  EXPECT_THAT(error_of(load_workshop({{"a.lua", ""}}, {R"(lua=["a.lua", "./a.lua"])"})),
              HasSubstr("listed already"));
  EXPECT_THAT(error_of(load_workshop({{"workshop.lua", ""}}, {"rules_version=1"})),
              HasSubstr("lua: needs rules_version"));
}

TEST(LoadingScripts, FilesShareGlobalsAndEachHasItsOwnHandlers) {
  const auto loaded =
      load_workshop({{"a.lua", "WORD = 'a' function on_start() print(WORD) end"},
                     {"b.lua", ""},
                     {"more/c.lua", "function on_start() print(WORD .. 'c') error('oops') end"}},
                    {R"(lua=["a.lua", "b.lua", 'more\c.lua'])"});
  const World world = World::create(loaded.value().scenario).value();
  ASSERT_EQ(world.game().messages().size(), 2U);
  EXPECT_EQ(world.game().messages()[1].text, "ac");
  EXPECT_EQ(world.game().end_reason(), "more/c.lua:1: tick 0: oops");
}

TEST(LoadingScripts, ACustomOrderOfTheScenarioMustBeDeclared) {
  EXPECT_THAT(error_of(load_workshop({{"workshop.lua", "battle.on_order('horn', print)"}},
                                     {R"(regiments[0].order={kind="custom", name="horm"})"})),
              HasSubstr(R"(regiments[0].order.name: no battle.on_order declares "horm"; did you)"));
}

std::string block_in_the_manual(const std::string& language) {
  const std::string manual = config::read_from_disk("docs/scripting.md").value().text;
  const std::size_t start = manual.find("```" + language + '\n') + language.size() + 4;
  return manual.substr(start, manual.find("```", start) - start);
}

TEST(LoadingScripts, TheManualsExamplePlaysToItsEnd) {
  const auto source = [](const std::filesystem::path& path, std::size_t /*max_bytes*/) {
    return config::SourceFile{path, block_in_the_manual(path.extension().string().substr(1))};
  };
  World world = World::create(config::load_from(source, "hill.toml").value().scenario).value();
  while (!world.outcome().finished()) world.step();
  EXPECT_EQ(world.game().end_reason(), "red held the hill");
}

using Names = std::set<std::string>;

// The word after `start` on each line that has it, from the line `heading` to the next empty one.
Names words_after(const std::string& text, const std::string& start, const std::string& heading) {
  const std::size_t from = heading.empty() ? 0 : text.find(heading + '\n');
  std::istringstream lines(
      text.substr(from, heading.empty() ? text.size() : text.find("\n\n", from) - from));
  Names words;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(start)) continue;
    words.insert(line.substr(start.size(), line.find_first_of(" (?", start.size()) - start.size()));
  }
  return words;
}

// The list in a message, between two marks.
Names listed_in(const std::string& message, const std::string& before,
                const std::string& after = "\n") {
  const std::size_t from = message.find(before) + before.size();
  std::istringstream list(message.substr(from, message.find(after, from) - from));
  Names names;
  for (std::string name; std::getline(list >> std::ws, name, ',');) names.insert(name);
  return names;
}

class Annotations : public testing::Test {
 protected:
  Names fields_of(const std::string& type) const {
    return words_after(text, "---@field ", "---@class phalanx." + type);
  }

  const std::string text =
      config::read_from_disk("sim/script/annotations/phalanx.lua").value().text;
  const std::string manual = config::read_from_disk("docs/scripting.md").value().text;
};

TEST_F(Annotations, HaveEveryFunctionAndSoHasTheManual) {
  const Scripted game("function on_start() for name in pairs(battle) do print(name) end end");
  Names annotated = words_after(text, "function battle.", "");
  annotated.merge(fields_of("Battle"));
  EXPECT_EQ(annotated, Names(game.said.begin(), game.said.end()));
  for (const std::string& name : annotated) EXPECT_THAT(manual, HasSubstr("battle." + name));
}

TEST_F(Annotations, HaveEveryHandlerAndSoHaveTheManualAndTheLinter) {
  const std::string linter = config::read_from_disk(".luacheckrc").value().text;
  Names annotated;
  for (const std::string& name : words_after(text, "on_", "")) annotated.insert("on_" + name);
  EXPECT_EQ(annotated, listed_in(load_error("function on_x() end"), "handlers are ", ";"));
  for (const std::string& name : annotated) {
    EXPECT_THAT(manual, HasSubstr('`' + name + '('));
    EXPECT_THAT(linter, HasSubstr('"' + name + '"'));
  }
}

TEST_F(Annotations, HaveEveryProperty) {
  for (const auto& [type, handle] :
       std::map<std::string, std::string>{{"Unit", "unit(1)"},
                                          {"Regiment", "regiment(1)"},
                                          {"Team", "team('red')"},
                                          {"Obstacle", "obstacle(1)"}}) {
    Names annotated = fields_of(type);
    annotated.erase("[string]");
    EXPECT_EQ(annotated, listed_in(output_of("print(battle." + handle + ".nothing)"), "it has "));
  }
}

TEST_F(Annotations, HaveEveryKeyOfEveryTable) {
  const auto keys_of = [](const std::string& call) {
    return listed_in(output_of(call), "expected one of ", ", but got");
  };
  EXPECT_EQ(fields_of("Filter"), keys_of("battle.units{nothing = 1}"));
  EXPECT_EQ(fields_of("Spawn"), keys_of("battle.spawn{nothing = 1}"));
  EXPECT_EQ(fields_of("Objective"), keys_of("battle.objective('a', {nothing = 1})"));
  Names kinds;
  Names keys;
  for (const OrderTraits& traits : kOrderTraits) {
    const std::string kind(traits.name);
    kinds.insert('"' + kind + '"');
    keys.merge(keys_of("battle.order('red', {nothing = 1, kind = '" + kind + "'})"));
  }
  EXPECT_EQ(fields_of("Order"), keys);
  EXPECT_EQ(words_after(text, "---| ", "---@alias phalanx.OrderKind"), kinds);
}

}  // namespace
}  // namespace phalanx::sim::script
