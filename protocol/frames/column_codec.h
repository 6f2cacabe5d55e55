#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "protocol/frames/columns.h"

// The packed coding of columns: a mask of the rows that differ from their prediction, and a varint
// for each. Few bytes are left for zstd to look at, which is what keeps a viewer cheap.
namespace phalanx::frames {

// The packed encoding's angle steps in a turn.
inline constexpr std::int32_t kPackedTurnSteps = 256;

struct CodedColumns {
  std::vector<std::uint8_t> masks;
  std::vector<std::uint8_t> residuals;
};

// What is left to read of a CodedColumns.
struct ColumnCursor {
  std::span<const std::uint8_t> masks;
  std::span<const std::uint8_t> residuals;
};

// `baseline` holds the slots as the viewer has them, before and after.
template <class SlotColumn, class OneShotColumn>
void encode_columns(const ColumnBatch<SlotColumn, OneShotColumn>& batch, std::int32_t lead_q8,
                    ColumnTable<SlotColumn>& baseline, CodedColumns& out);

// Both of the batch's tables already have their new sizes. False if the input ends early.
template <class SlotColumn, class OneShotColumn>
[[nodiscard]] bool decode_columns(ColumnCursor& in, std::int32_t lead_q8,
                                  ColumnBatch<SlotColumn, OneShotColumn>& batch);

}  // namespace phalanx::frames
