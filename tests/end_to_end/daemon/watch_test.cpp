#include <csignal>
#include <set>

#include "tests/end_to_end/daemon/fixture.h"
#include "tests/end_to_end/daemon/raw_socket.h"

namespace phalanx::harness {
namespace {

class Watching : public DaemonTest {
 protected:
  static std::string named(const std::string& name) {
    return "name = \"" + name + "\"\n" + kSmallBattle;
  }

  void save_by_renaming(const std::string& name, const std::string& text) const {
    std::filesystem::rename(scratch.write("draft", text), path(name));
  }

  static std::string watched(const Daemon& daemon, const std::string& key) {
    return member(ask(daemon.http(), "GET /watch").body, key);
  }

  static void await_revision(const Daemon& daemon, int revision) {
    wait_until("match " + std::to_string(revision) + " starts",
               [&] { return std::stoi(watched(daemon, "revision")) >= revision; });
    EXPECT_EQ(watched(daemon, "revision"), std::to_string(revision));
    EXPECT_EQ(watched(daemon, "error"), "null");
  }

  static void await_mistake(const Daemon& daemon, const std::string& words) {
    wait_until("the page would show " + words,
               [&] { return watched(daemon, "error").find(words) != std::string::npos; });
  }

  static std::string playing(const Daemon& daemon) {
    return member(ask(daemon.http(), "GET /admin/status").body, "scenario");
  }
};

TEST_F(Watching, EachWayOfSavingStartsTheMatchAgainAndItsPlayerCanFollow) {
  Daemon daemon({scenario, "--watch"});
  await_revision(daemon, 1);
  const std::vector<std::function<void(const std::string&)>> editors{
      [&](const std::string& text) { save_by_renaming("battle.toml", text); },
      [&](const std::string& text) { scratch.write("battle.toml", text); },
      [&](const std::string& text) {
        std::filesystem::rename(scenario, scenario + "~");
        scratch.write("battle.toml", text);
      }};
  int revision = 1;
  std::set<std::uint32_t> run_ids{0};
  for (const auto& save : editors) {
    RawViewer red(daemon, {.seats = {"red"}, .token = "ann"});
    EXPECT_TRUE(run_ids.insert(red.await<wire::Welcome>().run_id).second);
    red.await<wire::FrameData>();
    const std::string name = "take " + std::to_string(++revision);
    save(named(name));
    EXPECT_EQ(red.await<wire::MatchEnd>().detail, "the scenario was saved");
    await_revision(daemon, revision);
    EXPECT_EQ(playing(daemon), name);
  }
  daemon.signal(SIGTERM);
  EXPECT_TRUE(exits(daemon, 0));
  EXPECT_EQ(daemon.events("ready").size(), 1U);
  EXPECT_EQ(daemon.events("end").size(), 4U);
}

TEST_F(Watching, AnIncludeAndAMapAreWatchedEvenBeforeTheyExist) {
  scratch.write("battle.toml", "rules_version = 2\ninclude = [\"armies.toml\"]\n");
  const Daemon daemon({scenario, "--watch"});
  await_mistake(daemon, "armies.toml");
  EXPECT_EQ(watched(daemon, "revision"), "0");
  EXPECT_EQ(ask(daemon.http(), "GET /healthz").status, 200);

  scratch.write("armies.toml", kSmallBattle);
  await_revision(daemon, 1);
  scratch.write("armies.toml", std::string(kSmallBattle) + R"(
    map = { tiles = "field.txt", tile_cm = 1000, legend = { "." = "open", "m" = "mud" } })");
  await_mistake(daemon, "field.txt");
  scratch.write("field.txt", "....\n....\n");
  await_revision(daemon, 2);
  save_by_renaming("field.txt", "....\n.mm.\n");
  await_revision(daemon, 3);
}

TEST_F(Watching, AMistakeLeavesTheMatchRunningAndShowsUntilItIsMended) {
  Daemon daemon({scenario, "--watch", "--required-seats", "blue"});
  RawViewer viewer(daemon);
  scratch.write("battle.toml", std::string("sed = 3\n") + kSmallBattle);
  await_mistake(daemon, "battle.toml:1");
  scratch.write("battle.toml", R"(types.a.radius_cm = 40
    regiments = [{ team = "green", type = "a", at_cm = [0, 0] }])");
  await_mistake(daemon, "no seat 'blue'");
  EXPECT_EQ(watched(daemon, "revision"), "1");
  EXPECT_THAT(daemon.events("scenario_error"), testing::Contains(HasSubstr("sed")));

  scratch.write("battle.toml", named("mended"));
  await_revision(daemon, 2);
}

TEST_F(Watching, AScriptThatFailsInPlayShowsUntilItIsMended) {
  scratch.write("rules.lua", "function on_tick() error('boom') end");
  scratch.write("battle.toml",
                std::string("rules_version = 2\nlua = ['rules.lua']") + kSmallBattle);
  Daemon daemon({scenario, "--watch"});
  await_mistake(daemon, "rules.lua:1: tick 1: boom");
  scratch.write("rules.lua", "function on_tick() end");
  await_revision(daemon, 2);
}

TEST_F(Watching, ItOutlastsItsMatchesAndEachKeepsItsOwnFiles) {
  scratch.write("m.2.phx", "from yesterday");
  Daemon daemon({scenario, "--watch", "--ticks", "5", "--record", path("m.phx"), "--hashes",
                 path("hashes"), "--result", path("result.json")});
  wait_until("the first has ended", [&] { return daemon.events("end").size() == 1; });
  scratch.write("battle.toml", named("second"));
  wait_until("the second has ended", [&] { return daemon.events("end").size() == 2; });
  EXPECT_EQ(member(daemon.events("start").at(1), "record"), path("m.3.phx"));
  EXPECT_EQ(member(read_file(path("result.json")), "scenario"), "battle");
  EXPECT_EQ(member(read_file(path("result.3.json")), "scenario"), "second");
  EXPECT_EQ(lines("hashes.3").size(), 6U);
  EXPECT_EQ(read_file(path("m.2.phx")), "from yesterday");
  for (const char* name : {"m.phx", "m.3.phx"}) {
    EXPECT_EQ(status_of("phalanx", {"verify", path(name)}), 0);
  }
  daemon.signal(SIGTERM);
  EXPECT_TRUE(exits(daemon, 0));
}

TEST_F(Watching, WhatNoSaveCouldMendIsRefusedAtTheStart) {
  for (Arguments arguments :
       std::vector<Arguments>{{},
                              {path("typo.toml")},
                              {scenario, "--record", scratch.write("old", "")},
                              {scenario, "--play", path("old")}}) {
    arguments.insert(arguments.end(),
                     {"--watch", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"});
    EXPECT_EQ(status_of("phalanxd", arguments), 2) << arguments.front();
  }
  EXPECT_EQ(watched(Daemon({scenario}), "watching"), "false");
}

}  // namespace
}  // namespace phalanx::harness
