#include <cstring>

#include "protocol/replay/reader.h"
#include "tests/client/capi/calls.h"

namespace phalanx::capi_test {
namespace {

using testing::HasSubstr;

phalanx_order for_host(phalanx_order order) {
  order.struct_size = sizeof order;
  order.select = PHALANX_SELECT_REGIMENT;
  order.regiment = 1;
  return order;
}

std::vector<sim::Order> orders_recorded_in(const std::string& path) {
  std::vector<sim::Order> orders;
  replay::Reader reader = replay::Reader::open(path).value();
  EXPECT_TRUE(reader.for_each_tick([&](const replay::TickRecord& record) {
    for (const sim::TeamOrder& given : record.input.orders) orders.push_back(given.order);
  }));
  return orders;
}

TEST(COrders, ThoseOfRulesVersion2ReachTheSimulationIntact) {
  const harness::Scratch scratch;
  harness::Daemon daemon({kDuel, "--set", "rules_version=2", "--pace", "lockstep", "--wait-for",
                          "1", "--ticks", "2", "--threads", "1", "--record",
                          scratch.path("match.phx")});
  const Client client = join(phalanx_peer_connect, daemon.tcp(), "red");
  poll_to_next(client);
  for (const phalanx_order& order :
       {for_host({.kind = PHALANX_ORDER_MOVE, .frontage_cm = 1'200.5, .walk = 1}),
        for_host({.kind = PHALANX_ORDER_ATTACK_REGIMENT, .target_regiment = 2}),
        for_host({.kind = PHALANX_ORDER_SET_STANCE, .stance = PHALANX_STANCE_SKIRMISH})}) {
    uint32_t sequence = 0;
    must(phalanx_client_order(client.get(), &order, &sequence));
  }
  poll_to_end(client);
  ASSERT_EQ(daemon.wait(), 0) << daemon.err();

  using sim::OrderKind;
  const sim::Selection host{sim::SelectionKind::kRegiment, sim::RegimentId{1}};
  EXPECT_THAT(
      orders_recorded_in(scratch.path("match.phx")),
      testing::ElementsAre(
          sim::Order{
              .kind = OrderKind::kMove, .units = host, .frontage_subcm = 307'328, .walk = true},
          sim::Order{.kind = OrderKind::kAttackRegiment,
                     .units = host,
                     .target_regiment = sim::RegimentId{2}},
          sim::Order{
              .kind = OrderKind::kSetStance, .units = host, .stance = sim::Stance::kSkirmish}));
}

TEST(COrders, OneOfRulesVersion2IsRefusedInAWorldOfVersion1) {
  const phalanx_order order = for_host({.kind = PHALANX_ORDER_MOVE, .walk = 1});
  EXPECT_EQ(phalanx_world_order(load(kDuel, {"rules_version=1"}).get(), &order),
            PHALANX_ERROR_ORDER);
  EXPECT_THAT(phalanx_last_error(), HasSubstr("walk: needs rules_version = 2"));
}

TEST(COrders, AStructOfApiVersion1IsReadOnlyAsFarAsItReaches) {
  const World old = load(kDuel);
  const World present = load(kDuel);
  phalanx_order order = attack_move(0, 500, 0);
  must(phalanx_world_order(present.get(), &order));
  order.struct_size = offsetof(phalanx_order, wanted_tick) + sizeof order.wanted_tick;
  std::memset(reinterpret_cast<char*>(&order) + order.struct_size, 0xff,
              sizeof order - order.struct_size);
  must(phalanx_world_order(old.get(), &order));
  step(old, 3);
  step(present, 3);
  EXPECT_EQ(hash_line(old), hash_line(present));
}

}  // namespace
}  // namespace phalanx::capi_test
