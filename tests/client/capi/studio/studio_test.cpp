#include <algorithm>

#include "tests/client/capi/calls.h"

namespace phalanx::capi_test {
namespace {

using testing::HasSubstr;

constexpr const char* kRout = "examples/morale/rout.toml";

std::vector<int32_t> unit_field(const World& world, const char* name) {
  auto field = sized<phalanx_field>();
  must(phalanx_world_find_field(world.get(), "units", name, &field));
  return {field.values, field.values + field.count};
}

class MoraleDaemon : public harness::Process {
 public:
  explicit MoraleDaemon(const std::string& name)
      : Process(MORALE_PHALANXD, {kRout, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                                  "--wait-for", "1", "--set", "name=" + name}) {
    harness::wait_until("the daemon", [this] { return out().find('\n') != std::string::npos; });
  }

  std::string tcp() const { return harness::member(harness::lines_of(out()).front(), "tcp"); }
};

TEST(StudioLibrary, GivesItsCommandLinesHashesAndItsExtensionsFields) {
  const World world = load(kRout);
  const std::vector<int32_t> at_start = unit_field(world, "morale");
  step(world, 200);
  EXPECT_EQ(hash_line(world), hash_lines_of_run(MORALE_PHALANX, {kRout, "--ticks", "200"}).back());

  const std::vector<int32_t> later = unit_field(world, "morale");
  EXPECT_EQ(later.size(), got(phalanx_world_get_units, world).count);
  EXPECT_LT(std::ranges::min(later), std::ranges::min(at_start));
}

TEST(StudioLibrary, TakesItsExtensionsOrdersAndNoOthers) {
  const World world = load(kRout);
  phalanx_order order = attack_move(1, 0, 0);
  order.kind = PHALANX_ORDER_CUSTOM;
  order.name = "rally";
  EXPECT_EQ(phalanx_world_order(world.get(), &order), PHALANX_OK);
  order.name = "dance";
  EXPECT_EQ(phalanx_world_order(world.get(), &order), PHALANX_ERROR_ORDER);
}

TEST(StudioLibrary, AnExtensionThatThrowsSpoilsTheWorldUntilItIsReset) {
  const World world = load(kRout, {"name=throws"});
  const std::string start = hash_line(world);
  step(world, 4);
  EXPECT_EQ(phalanx_world_step(world.get()), PHALANX_ERROR_INTERNAL);
  auto units = sized<phalanx_units>();
  EXPECT_EQ(phalanx_world_get_units(world.get(), &units), PHALANX_ERROR_STATE);
  EXPECT_EQ(phalanx_world_step(world.get()), PHALANX_ERROR_STATE);
  must(phalanx_world_reset(world.get(), 1));
  EXPECT_EQ(hash_line(world), start);
}

TEST(StudioLibrary, AnExtensionThatThrowsEndsAPeerWithAnError) {
  const MoraleDaemon daemon("throws");
  EXPECT_EQ(poll_to_end(join(phalanx_peer_connect, daemon.tcp())).error, PHALANX_ERROR_INTERNAL);
  EXPECT_THAT(phalanx_last_error(), HasSubstr("the simulation failed"));
  must(phalanx_wait_for_threads(60'000));
}

TEST(StudioLibrary, APeerThatDivergesIsToldWhereAndPlaysOnWithItsExtensionsFields) {
  const MoraleDaemon daemon("diverges");
  Client peer = join(phalanx_peer_connect, daemon.tcp());
  EXPECT_THAT(await_notice(peer, PHALANX_NOTICE_DESYNC).detail, HasSubstr("health"));
  const uint32_t resynced_tick = await_notice(peer, PHALANX_NOTICE_RESYNCED).tick;
  poll_until(peer, [&](const Polled& polled) { return polled.tick > resynced_tick; });

  const World shown = opened(phalanx_peer_open_world, peer.get());
  const World offline = load(kRout);
  step(offline, static_cast<int>(got(phalanx_world_get_info, shown).tick));
  EXPECT_EQ(hash_line(shown), hash_line(offline));
  EXPECT_EQ(unit_field(shown, "morale"), unit_field(offline, "morale"));
  peer.reset();
  must(phalanx_wait_for_threads(60'000));
}

}  // namespace
}  // namespace phalanx::capi_test
