#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <numeric>
#include <random>

#include "protocol/lockstep/compression.h"
#include "protocol/lockstep/tables.h"
#include "sim/rules/validate.h"
#include "tests/protocol/small_scenario.h"

namespace phalanx::lockstep {
namespace {

using testing::HasSubstr;
using testing_support::red_moves_to;
using testing_support::small_scenario;

template <class Value>
std::string refusal(const Decoded<Value>& decoded) {
  return decoded ? "accepted" : decoded.error();
}

sim::Snapshot one_table(std::vector<sim::SnapshotColumn> columns) {
  return {{{"units", std::move(columns)}}};
}

TEST(LockstepCodec, ValidValuesComeBackAsTheyWent) {
  const sim::Scenario scenario = small_scenario();
  EXPECT_TRUE(decode_scenario(encode_scenario(scenario)) == scenario);
  const sim::TickInput input{sim::Tick{7}, {red_moves_to(100), red_moves_to(-100)}};
  EXPECT_TRUE(decode_tick_input(encode_tick_input(input), scenario) == input);
  const std::vector<sim::CellMembers> cells{{{-1, 2}, {sim::Uid{3}, sim::Uid{9}}},
                                            {{4, 2}, {sim::Uid{1}}}};
  EXPECT_TRUE(decode_cells(encode_cells(cells)) == cells);
}

TEST(LockstepCodec, BytesNeedNotBeAligned) {
  Bytes bytes = encode_scenario(small_scenario());
  bytes.insert(bytes.begin(), 0);
  EXPECT_TRUE(decode_scenario(std::span(bytes).subspan(1)) == small_scenario());
}

TEST(LockstepCodec, AnEnumOutOfRangeIsRefused) {
  const auto order_refusal = [](const sim::Order& order) {
    return refusal(decode_order(encode_order(order)));
  };
  EXPECT_EQ(order_refusal({.kind = sim::OrderKind{200}}), "unknown order kind 200");
  EXPECT_EQ(order_refusal({.units = {.kind = sim::SelectionKind{4}}}), "unknown selection kind 4");
  EXPECT_EQ(order_refusal({.formation = sim::Formation{5}}), "unknown formation 5");

  sim::Scenario scenario = small_scenario();
  scenario.obstacles = {{.shape = {.kind = sim::ShapeKind{200}}}};
  EXPECT_EQ(refusal(decode_scenario(encode_scenario(scenario))), "unknown shape 200");
}

TEST(LockstepCodec, WhatTheSimulationWouldRefuseIsRefused) {
  sim::Scenario scenario = small_scenario();
  sim::TickInput input{sim::Tick{1}, {red_moves_to(0)}};
  input.orders[0].team = sim::TeamId{2};
  EXPECT_THAT(refusal(decode_tick_input(encode_tick_input(input), scenario)), HasSubstr("team"));
  scenario.types[0].radius_subcm = -1;
  EXPECT_THAT(refusal(decode_scenario(encode_scenario(scenario))), HasSubstr("radius"));
}

TEST(LockstepCodec, OrdersThatShareOneLongListCannotExhaustMemory) {
  Builder builder;
  sim::Order order = red_moves_to(0).order;
  order.units.uids.resize(sim::bounds::kMaxUidsPerOrder, sim::Uid{1});
  const auto shared = fb::rules::CreateTeamOrder(builder, 0, write_order(builder, order));
  const std::vector orders(sim::bounds::kMaxOrdersPerTick, shared);  // 64 GiB, if all were copied
  const Bytes bytes = finish_buffer(builder, fb::rules::CreateTickInputDirect(builder, 1, &orders));
  EXPECT_THAT(refusal(decode_tick_input(bytes, small_scenario())), HasSubstr("more bytes"));
}

TEST(LockstepCodec, CellListsOfDifferentLengthsAreRefused) {
  const std::vector<fb::WorldPoint> cells{{0, 0}};
  const std::vector<std::int32_t> uids{1, 2};
  for (const std::vector<std::uint32_t>& sizes : {std::vector{3U}, std::vector{1U, 1U}}) {
    Builder builder;
    const auto root = fb::rules::CreateCellsDirect(builder, &cells, &sizes, &uids);
    EXPECT_THAT(refusal(decode_cells(finish_buffer(builder, root))), HasSubstr("do not fit"));
  }
}

TEST(LockstepCodec, ADamagedScenarioIsRefusedOrValid) {
  const Bytes whole = encode_scenario(small_scenario());
  std::mt19937 random(1);
  int refused = 0;
  for (int attempt = 0; attempt < 2'000; ++attempt) {
    Bytes bytes = whole;
    bytes[random() % bytes.size()] = static_cast<std::uint8_t>(random());
    if (attempt % 4 == 0) bytes.resize(random() % bytes.size());
    const Decoded<sim::Scenario> decoded = decode_scenario(bytes);
    EXPECT_TRUE(!decoded || sim::validate(*decoded));
    refused += decoded ? 0 : 1;
  }
  EXPECT_GT(refused, 500);
}

TEST(SnapshotCodec, KeepsTheExtremesOfEveryValue) {
  using Limits = std::numeric_limits<std::int32_t>;
  const sim::Snapshot snapshot = one_table(
      {{"uid", {1, 2, 3, 4, 5}}, {"x", {Limits::min(), Limits::max(), -1, Limits::min(), 0}}});
  EXPECT_TRUE(decode_snapshot(encode_snapshot(snapshot)) == snapshot);
  const sim::Snapshot empty = one_table({{"uid", {}}});
  EXPECT_TRUE(decode_snapshot(encode_snapshot(empty)) == empty);
}

TEST(SnapshotCodec, EvenlyRisingKeysCostAlmostNothing) {
  std::vector<std::int32_t> uids(100'000);
  std::iota(uids.begin(), uids.end(), 1);
  const sim::Snapshot snapshot = one_table({{"uid", uids}});
  const Bytes bytes = encode_snapshot(snapshot);
  EXPECT_LT(bytes.size(), 500U);
  EXPECT_TRUE(decode_snapshot(bytes) == snapshot);
}

TEST(SnapshotCodec, ColumnsOfDifferentLengthsAreRefused) {
  const Bytes bytes = encode_snapshot(one_table({{"uid", {1, 2}}, {"health", {5}}}));
  EXPECT_THAT(refusal(decode_snapshot(bytes)), HasSubstr("differ in length"));
}

TEST(Compression, TheLimitIsExact) {
  for (const std::size_t size : {1U, 65'536U, 65'537U, 300'000U}) {
    const Bytes bytes(size, 7);
    EXPECT_TRUE(decompress(compress(bytes), size) == bytes) << size;
    EXPECT_THAT(refusal(decompress(compress(bytes), size - 1)), HasSubstr("more than"));
  }
}

TEST(Compression, AFrameThatDeclaresAHugeSizeIsRefused) {
  // Magic, one segment with an 8-byte size, 2^40, and a last block of one raw byte.
  const Bytes frame{0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 0, 1, 0, 0, 0x09, 0, 0, 42};
  EXPECT_THAT(refusal(decompress(frame, kMaxSnapshotBytes)), HasSubstr("too much memory"));
}

TEST(Compression, AFrameThatIsCutOrFollowedByMoreIsRefused) {
  Bytes frame = compress(encode_scenario(small_scenario()));
  for (std::size_t size = 0; size < frame.size(); ++size) {
    EXPECT_FALSE(decompress(std::span(frame).first(size), kMaxSnapshotBytes)) << size;
  }
  frame.push_back(0);
  EXPECT_THAT(refusal(decompress(frame, kMaxSnapshotBytes)), HasSubstr("follow"));
}

}  // namespace
}  // namespace phalanx::lockstep
