#include <algorithm>
#include <map>

#include "tests/client/capi/calls.h"

namespace phalanx::capi_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Uids = std::vector<int32_t>;

// A disc at the origin, and a capsule that lies along y, from -300 to 300, at x = 1,000.
constexpr const char* kTwoBodies = R"(
types.disc = { radius_cm = 50, weapon = { damage = 7, range_cm = 20 } }
types.log = { radius_cm = 100, half_length_cm = 200 }
obstacles = [{ name = "rock", shape = "circle", at_cm = [0, 5000], radius_cm = 70 }]
regiments = [
  { team = "red", type = "disc", at_cm = [0, 0] },
  { name = "logs", team = "blue", type = "log", at_cm = [1000, 0], facing_deg = 90 },
])";

World parse(const char* toml) {
  const phalanx_world_options options{.struct_size = sizeof options, .toml = toml};
  return opened(phalanx_world_load, &options);
}

std::string snapshot_of(const World& world) {
  const void* bytes = nullptr;
  size_t size = 0;
  must(phalanx_world_snapshot(world.get(), &bytes, &size));
  return {static_cast<const char*>(bytes), size};
}

Uids uids_at(const World& world, double x_cm, double y_cm, double reach_cm) {
  Uids uids(8);
  uint32_t count = 0;
  must(phalanx_world_query_point(world.get(), x_cm, y_cm, reach_cm, uids.data(), 8, &count));
  uids.resize(count);
  return uids;
}

int32_t id_of(const World& world, int32_t kind, const char* name) {
  int32_t id = 0;
  must(phalanx_world_find_id(world.get(), kind, name, &id));
  return id;
}

TEST(CWorld, WithBotsAndThreadsItGivesTheCommandLinesHashes) {
  const phalanx_world_options options{
      .struct_size = sizeof options, .threads = 3, .path = kSkirmish};
  const World world = opened(phalanx_world_load, &options);
  must(phalanx_world_set_bot(world.get(), 0, 1));
  must(phalanx_world_set_bot(world.get(), 1, 1));
  step(world, 100);
  EXPECT_EQ(hash_line(world),
            hash_lines_of_run("phalanx", {kSkirmish, "--ticks", "100", "--bots"}).back());
}

TEST(CWorld, AResetEqualsALoadWithThatSeed) {
  const World world = load(kDuel);
  const std::string first_start = hash_line(world);
  const phalanx_order forgotten = attack_move(0, 0, 0);
  must(phalanx_world_order(world.get(), &forgotten));
  must(phalanx_world_reset(world.get(), 7));
  EXPECT_NE(hash_line(world), first_start);
  const World fresh = load(kDuel, {"seed=7"});
  step(world, 3);
  step(fresh, 3);
  EXPECT_EQ(hash_line(world), hash_line(fresh));
}

TEST(CWorld, AScenariosErrorNamesItsLineAndKey) {
  const phalanx_world_options options{.struct_size = sizeof options,
                                      .toml = "\n[types.a]\nradius_cm = -1\n"};
  phalanx_world* world = nullptr;
  EXPECT_EQ(phalanx_world_load(&options, &world), PHALANX_ERROR_SCENARIO);
  EXPECT_THAT(phalanx_last_error(), HasSubstr(":3: types.a.radius_cm"));
  EXPECT_EQ(world, nullptr);
}

TEST(CWorld, UnitsShowTheirTypeRegimentAndOrder) {
  const World world = parse(kTwoBodies);
  phalanx_order order = attack_move(id_of(world, PHALANX_NAME_TEAM, "blue"), 3000.5, -20);
  order.select = PHALANX_SELECT_REGIMENT;
  order.regiment = id_of(world, PHALANX_NAME_REGIMENT, "logs");
  must(phalanx_world_order(world.get(), &order));
  step(world, 1);

  const phalanx_units units = got(phalanx_world_get_units, world);
  ASSERT_EQ(units.count, 2U);
  EXPECT_EQ(units.uid[1], 2);
  EXPECT_EQ(units.regiment[1], 2);
  EXPECT_EQ(units.health_milli[1], 100'000);
  EXPECT_EQ(units.task[0], PHALANX_TASK_IDLE);
  EXPECT_EQ(units.task[1], PHALANX_TASK_ATTACK_MOVE);
  EXPECT_EQ(units.goal_x_subcm[1], 3000 * 256 + 128);
  EXPECT_EQ(units.goal_y_subcm[1], -20 * 256);
  EXPECT_STREQ(got(phalanx_world_get_team, world, units.team[1]).name, "blue");
  EXPECT_EQ(got(phalanx_world_get_type, world, units.type[1]).half_length_cm, 200);
  EXPECT_EQ(got(phalanx_world_get_type, world, units.type[0]).damage, 7);
  EXPECT_EQ(id_of(world, PHALANX_NAME_OBSTACLE, "rock"), 1);
}

TEST(CWorld, QueriesFollowTheBodiesShapesInLiveAndFrozenWorlds) {
  const World live = parse(kTwoBodies);
  const World frozen = opened(phalanx_world_freeze, live.get());
  for (const World* world : {&live, &frozen}) {
    EXPECT_THAT(uids_at(*world, 49, 0, 0), ElementsAre(1));
    EXPECT_THAT(uids_at(*world, 40, 40, 0), IsEmpty());
    EXPECT_THAT(uids_at(*world, 1000, 295, 0), ElementsAre(2));
    EXPECT_THAT(uids_at(*world, 1105, 0, 0), IsEmpty());
    EXPECT_THAT(uids_at(*world, 490, 0, 500), ElementsAre(2, 1));
    EXPECT_THAT(uids_at(*world, 2e6, -2e6, 2e6), IsEmpty());

    Uids uids{0, -1};
    uint32_t count = 0;
    const phalanx_area backwards{1e300, 0, 0, -1};
    must(phalanx_world_query_area(world->get(), &backwards, uids.data(), 1, &count));
    EXPECT_EQ(count, 2U);
    EXPECT_THAT(uids, ElementsAre(1, -1));
    const phalanx_area right{1, -1, 1000, 1};
    must(phalanx_world_query_area(world->get(), &right, nullptr, 0, &count));
    EXPECT_EQ(count, 1U);
  }
}

TEST(CWorld, EventsAccountForEveryDeath) {
  const World world = load(kSkirmish);
  const uint32_t at_start = got(phalanx_world_get_units, world).count;
  uint32_t deaths = 0;
  for (int tick = 0; tick < 250; ++tick) {
    step(world, 1);
    const phalanx_event* events = nullptr;
    uint32_t count = 0;
    must(phalanx_world_get_events(world.get(), &events, &count));
    for (uint32_t index = 0; index < count; ++index) {
      if (events[index].kind == PHALANX_EVENT_DEATH) ++deaths;
    }
  }
  EXPECT_GT(deaths, 0U);
  EXPECT_EQ(deaths, at_start - got(phalanx_world_get_units, world).count);
}

TEST(CWorld, ClonesAndRestoredSnapshotsGoOnAlike) {
  const World world = load(kSkirmish, {"seed=5"});
  step(world, 140);
  const World frozen = opened(phalanx_world_freeze, world.get());
  const std::string frozen_hashes = hash_line(world);
  const std::string snapshot = snapshot_of(world);
  const World restored = load(kDuel);
  must(phalanx_world_restore(restored.get(), snapshot.data(), snapshot.size()));
  const World thawed = opened(phalanx_world_clone, frozen.get());

  const phalanx_order order = attack_move(0, -4000, 0);
  for (const World* each : {&world, &restored, &thawed}) {
    must(phalanx_world_order(each->get(), &order));
  }
  const World clone = opened(phalanx_world_clone, world.get());
  step(world, 30);
  for (const World* each : {&clone, &restored, &thawed}) {
    step(*each, 30);
    EXPECT_EQ(hash_line(*each), hash_line(world));
  }
  EXPECT_EQ(hash_line(frozen), frozen_hashes);
  EXPECT_EQ(phalanx_world_step(frozen.get()), PHALANX_ERROR_STATE);
}

TEST(CWorld, ASnapshotOfTheWrongSizeOrDamagedNeverSpoilsTheWorld) {
  const World world = parse(kTwoBodies);
  const std::string snapshot = snapshot_of(world);
  step(world, 1);
  const std::string before = hash_line(world);
  for (const size_t size : {size_t{0}, snapshot.size() - 1, snapshot.size() + 1, ~size_t{0}}) {
    EXPECT_EQ(phalanx_world_restore(world.get(), snapshot.data(), size), PHALANX_ERROR_SIZE);
  }
  int refusals = 0;
  for (size_t index = 0; index < snapshot.size(); index += 3) {
    std::string damaged = snapshot;
    damaged[index] ^= 0x55;
    const World target = opened(phalanx_world_clone, world.get());
    if (phalanx_world_restore(target.get(), damaged.data(), damaged.size()) != PHALANX_OK) {
      ++refusals;
      EXPECT_EQ(hash_line(target), before);
    }
    step(target, 1);
  }
  EXPECT_GT(refusals, 50);
}

TEST(CWorld, ASnapshotOfTheFirstVersionIsStillReadAndPlaysOnAsItDid) {
  const std::string bytes = harness::read_file("tests/fixtures/capi/duel_v1.phxw");
  const World world = parse(kTwoBodies);
  must(phalanx_world_restore(world.get(), bytes.data(), bytes.size()));
  const phalanx_world_info info = got(phalanx_world_get_info, world);
  EXPECT_STREQ(info.name, "duel");
  EXPECT_EQ(info.tick, 30U);
  EXPECT_EQ(info.unit_count, 196U);
  for (const std::string& line : hash_lines_in("tests/fixtures/frozen/v1/duel_continued.log")) {
    ASSERT_EQ(hash_line(world), line);
    step(world, 1);
  }
  EXPECT_EQ(got(phalanx_world_get_info, world).tick, 331U);
}

// By UID.
std::map<int32_t, float> agents_x_cm(const Frame& frame) {
  std::map<int32_t, float> places;
  for (uint32_t number = 0; number < got(phalanx_frame_get_info, frame).agent_batch_count;
       ++number) {
    const phalanx_agent_batch batch = got(phalanx_frame_get_agents, frame, number);
    for (uint32_t slot = 0; slot < batch.slot_count; ++slot) {
      if (batch.hidden[slot] != 0) continue;
      places[batch.token[slot] & 0x7fffffff] = batch.transforms.location[3 * slot];
    }
  }
  return places;
}

TEST(CWorld, AFrameShowsThePresentTickAndOutlastsItsWorld) {
  World world = load(kSkirmish);
  const Frame first = opened(phalanx_world_open_frame, world.get());
  const std::map<int32_t, float> at_start = agents_x_cm(first);
  step(world, 20);

  const Frame later = opened(phalanx_world_open_frame, world.get());
  EXPECT_EQ(got(phalanx_frame_get_info, later).tick, 20U);
  const phalanx_units units = got(phalanx_world_get_units, world);
  const std::map<int32_t, float> places = agents_x_cm(later);
  ASSERT_EQ(places.size(), units.count);
  for (uint32_t row = 0; row < units.count; ++row) {
    ASSERT_NEAR(places.at(units.uid[row]), units.x_subcm[row] / 256.0, 0.1);
  }
  world.reset();
  EXPECT_NE(places, at_start);
  EXPECT_EQ(agents_x_cm(first), at_start);
}

TEST(CWorld, ASubscriptionTakesEffectWithoutAStep) {
  const World world = parse(kTwoBodies);
  const auto shown = [&](int32_t team, const phalanx_subscription& subscription) {
    must(phalanx_world_subscribe(world.get(), team, &subscription));
    return agents_x_cm(opened(phalanx_world_open_frame, world.get())).size();
  };
  const auto everything = sized<phalanx_subscription>();
  const phalanx_subscription left{
      .struct_size = sizeof left, .flags = PHALANX_SUBSCRIBE_VIEW, .view = {-9, -9, 9, 9}};
  EXPECT_EQ(shown(PHALANX_NO_TEAM, everything), 2U);
  EXPECT_EQ(shown(PHALANX_NO_TEAM, left), 1U);
  EXPECT_EQ(shown(PHALANX_NO_TEAM, everything), 2U);

  const Frame frame = opened(phalanx_world_open_frame, world.get());
  const phalanx_frame_info info = got(phalanx_frame_get_info, frame);
  ASSERT_EQ(info.obstacle_count, 1U);
  EXPECT_EQ(info.obstacles[0].footprint.half_x_cm, 70);
  ASSERT_EQ(info.hud_regiment_count, 2U);
  EXPECT_STREQ(got(phalanx_frame_get_setup, frame).regiment_names[1], "logs");
}

TEST(CWorld, ATeamsFramesHaveItsFog) {
  const World world = load(kDuel);
  must(phalanx_world_subscribe(world.get(), 0, std::array{sized<phalanx_subscription>()}.data()));
  EXPECT_EQ(agents_x_cm(opened(phalanx_world_open_frame, world.get())).size(), 96U);
}

}  // namespace
}  // namespace phalanx::capi_test
