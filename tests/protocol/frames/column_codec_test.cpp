#include "protocol/frames/column_codec.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

namespace phalanx::frames {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

template <class Column>
void disturb(ColumnTable<Column>& table, std::mt19937& random) {
  for (const Column column : table.kColumns) {
    const auto percent = random() % 3 * 40;
    const auto shift = random() % 32;
    for (std::int32_t& value : table[column]) {
      if (random() % 100 < percent) value = static_cast<std::int32_t>(random()) >> shift;
    }
  }
}

template <class Column>
void expect_equal_but_for_turns(const ColumnTable<Column>& got, const ColumnTable<Column>& sent) {
  for (const Column column : sent.kColumns) {
    const std::int32_t mask = column == Column::kYaw ? kPackedTurnSteps - 1 : -1;
    EXPECT_TRUE(std::ranges::equal(got[column], sent[column], [&](std::int32_t a, std::int32_t b) {
      return ((a ^ b) & mask) == 0;
    }));
  }
}

TEST(ColumnCodec, CarriesAnyIntegersThroughAGrowingBatch) {
  std::mt19937 random(1);
  EffectColumns sent;
  EffectColumns got;
  ColumnTable<EffectColumn> baseline;
  for (std::size_t frame = 0; frame < 100; ++frame) {
    sent.slots.resize(frame / 2);
    sent.one_shots.resize(random() % 20);
    disturb(sent.slots, random);
    disturb(sent.one_shots, random);
    const auto lead_q8 = static_cast<std::int32_t>(random() % 3000);
    CodedColumns coded;
    encode_columns(sent, lead_q8, baseline, coded);

    got.slots.resize(sent.slots.rows());
    got.one_shots.resize(sent.one_shots.rows());
    ColumnCursor cursor{coded.masks, coded.residuals};
    ASSERT_TRUE(decode_columns(cursor, lead_q8, got));
    EXPECT_TRUE(cursor.masks.empty() && cursor.residuals.empty());
    expect_equal_but_for_turns(got.slots, sent.slots);
    expect_equal_but_for_turns(got.one_shots, sent.one_shots);
  }
}

class OneAgent : public testing::Test {
 protected:
  CodedColumns code(std::initializer_list<std::pair<AgentColumn, std::int32_t>> values,
                    std::int32_t lead_q8 = 0) {
    batch_.slots.resize(1);
    for (const auto& [column, value] : values) batch_.slots[column][0] = value;
    CodedColumns coded;
    encode_columns(batch_, lead_q8, baseline_, coded);
    return coded;
  }

 private:
  AgentColumns batch_;
  ColumnTable<AgentColumn> baseline_;
};

TEST_F(OneAgent, IsCodedAsTheManualSays) {
  const CodedColumns coded = code({{AgentColumn::kUid, 300}, {AgentColumn::kX, -2}});
  EXPECT_THAT(coded.masks, ElementsAre(1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(coded.residuals, ElementsAre(0xd8, 0x04, 3));
}

TEST_F(OneAgent, ThatKeepsItsVelocityCostsNoResidual) {
  code({{AgentColumn::kVx, -20}, {AgentColumn::kX, 100}});
  const CodedColumns coded = code({{AgentColumn::kX, 90}}, 128);
  EXPECT_THAT(coded.masks, Each(0));
  EXPECT_THAT(coded.residuals, IsEmpty());
}

TEST_F(OneAgent, TurnsTheShortWayRound) {
  code({{AgentColumn::kYaw, 127}});
  EXPECT_THAT(code({{AgentColumn::kYaw, -128}}).residuals, ElementsAre(2));
}

TEST_F(OneAgent, CutAnywhereIsRefused) {
  const CodedColumns coded = code({{AgentColumn::kUid, 1 << 30}, {AgentColumn::kHitTick, 999}});
  const auto decodes = [&](std::size_t masks, std::size_t residuals) {
    AgentColumns batch;
    batch.slots.resize(1);
    ColumnCursor cursor{{coded.masks.data(), masks}, {coded.residuals.data(), residuals}};
    return decode_columns(cursor, 0, batch);
  };
  EXPECT_TRUE(decodes(coded.masks.size(), coded.residuals.size()));
  for (std::size_t cut = 0; cut < coded.masks.size(); ++cut) {
    EXPECT_FALSE(decodes(cut, coded.residuals.size()));
  }
  for (std::size_t cut = 0; cut < coded.residuals.size(); ++cut) {
    EXPECT_FALSE(decodes(coded.masks.size(), cut));
  }
}

}  // namespace
}  // namespace phalanx::frames
