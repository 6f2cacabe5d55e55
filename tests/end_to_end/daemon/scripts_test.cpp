#include <csignal>

#include "tests/end_to_end/daemon/fixture.h"

namespace phalanx::harness {
namespace {

class ScriptedMatch : public DaemonTest {
 protected:
  std::string with_script(const std::string& lua) const {
    scratch.write("rules.lua", lua);
    return scratch.write("scripted.toml",
                         std::string("rules_version = 2\nlua = ['rules.lua']\n") + kSmallBattle);
  }

  const std::string fails_at_9 = "function on_tick(tick)\n  while tick == 9 do end\nend";
  const std::string failure = "rules.lua:2: tick 9: took more than";
};

TEST_F(ScriptedMatch, AFaultInAVariableIsNamedByItAndHealed) {
  Daemon daemon({with_script(R"(
    battle.variable("tide", 3)
    function on_tick(tick)
      state.tide = state.tide * 7 % 1000
      battle.damage(battle.unit(1), state.tide / 1000)
    end)"),
                 "--wait-for", "1"});
  Process sick("phalanx", {"join", daemon.tcp(), "--inject-fault", "5:1:globals.tide", "--hashes",
                           path("hashes"), "--json"});
  await_lines("hashes", 15);
  daemon.signal(SIGTERM);
  ASSERT_TRUE(exits(daemon, 0));
  ASSERT_TRUE(exits(sick, 0));
  ASSERT_EQ(daemon.events("desync").size(), 1U);
  EXPECT_THAT(daemon.events("desync").front(), HasSubstr(R"("field":"tide")"));
  EXPECT_THAT(sick.err(), HasSubstr("field tide"));
  EXPECT_EQ(sick.result("resyncs"), "1");
  EXPECT_EQ(sick.result("state_hash"), daemon.result("state_hash"));
}

TEST_F(ScriptedMatch, AFailureEndsARunWithItsRecordingWholeAndFreeOfTheFiles) {
  Process run("phalanx", {"run", with_script(fails_at_9), "--record", path("match.phx")});
  EXPECT_TRUE(exits(run, 2));
  EXPECT_THAT(run.err(), HasSubstr(failure));

  std::filesystem::remove(path("rules.lua"));
  Process verify("phalanx", {"verify", path("match.phx"), "--json"});
  EXPECT_TRUE(exits(verify, 0));
  EXPECT_EQ(verify.result("ticks"), "9");
  EXPECT_EQ(verify.result("cut_short"), "false");
}

TEST_F(ScriptedMatch, AFailureEndsTheMatchForTheDaemonAndItsPeersWithNoDesync) {
  Daemon daemon({with_script(fails_at_9), "--pace", "lockstep", "--wait-for", "1", "--record",
                 path("match.phx")});
  Process peer("phalanx", {"join", daemon.tcp()});
  for (Process* process : {static_cast<Process*>(&daemon), &peer}) {
    EXPECT_TRUE(exits(*process, 2));
    EXPECT_THAT(process->err(), HasSubstr(failure));
  }
  EXPECT_EQ(daemon.result("desyncs"), "0");
  EXPECT_EQ(daemon.result("winner"), "null");
  Process verify("phalanx", {"verify", path("match.phx"), "--json"});
  EXPECT_TRUE(exits(verify, 0));
  EXPECT_EQ(verify.result("cut_short"), "false");
}

TEST_F(ScriptedMatch, ASeatHearsItsMessagesAndWhyTheScriptRefusedItsOrder) {
  Daemon daemon({with_script(R"(
    function on_start()
      battle.message("for blue", {team = "blue"})
      battle.message("for red", {team = "red"})
    end
    function on_seat_order() battle.after(0.1, "end") return "not today" end
    battle.on_timer("end", function() battle.finish("blue", "red was idle") end))"),
                 "--pace", "lockstep", "--wait-for", "1"});
  Process red("phalanx", {"join", daemon.tcp(), "--seat", "red", "--bot", "--json"});
  ASSERT_TRUE(exits(red, 0));
  EXPECT_THAT(red.err(), HasSubstr("tick 0: for red"));
  EXPECT_THAT(red.err(), testing::Not(HasSubstr("for blue")));
  EXPECT_THAT(red.err(), HasSubstr("an order failed: not today"));
  EXPECT_EQ(red.result("detail"), "red was idle");
}

TEST_F(ScriptedMatch, ADelayedSpectatorHearsNoMessageBeforeItSeesItsTick) {
  Daemon daemon({with_script("battle.every(0, function() print('the ambush is set') end)"),
                 "--wait-for", "2", "--spectator-delay", "600"});
  RawViewer spectator(daemon, {.wants_notices = true});
  RawViewer player(daemon, {.seats = {"red"}, .wants_notices = true});
  const std::uint32_t tick = player.await<wire::Notice>().tick;
  spectator.await<wire::MatchStatus>([tick](const auto& status) { return status.tick > tick; });
  EXPECT_EQ(spectator.notices(), 0);
  daemon.signal(SIGTERM);
  EXPECT_EQ(spectator.await<wire::Notice>().tick, tick);
}

TEST_F(ScriptedMatch, APlaybackTellsItsMessagesAndItsFailure) {
  const std::string lua = fails_at_9 + " battle.at(0.1, function() print('hello') end)";
  ASSERT_EQ(status_of("phalanx", {"run", with_script(lua), "--record", path("match.phx")}), 2);
  Daemon daemon({"--play", path("match.phx"), "--wait-for", "1"});
  RawViewer viewer(daemon, {.wants_notices = true});
  EXPECT_EQ(viewer.await<wire::Notice>().text, "hello");
  const auto last =
      viewer.await<wire::MatchStatus>([](const auto& status) { return status.tick == 9; });
  const wire::MatchEnd end = last.playback.value().end.value();
  EXPECT_EQ(end.cause, wire::EndCause::kStopped);
  EXPECT_EQ(end.ending, "failure");
  EXPECT_THAT(end.detail, HasSubstr(failure));
  daemon.signal(SIGTERM);
  EXPECT_TRUE(exits(daemon, 0));
}

}  // namespace
}  // namespace phalanx::harness
