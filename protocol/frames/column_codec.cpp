#include "protocol/frames/column_codec.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

namespace phalanx::frames {
namespace {

constexpr std::uint8_t kAllPredicted = 0;
constexpr std::uint8_t kMaskFollows = 1;
constexpr std::size_t kMaxVarintBytes = 5;
constexpr std::uint32_t kMoreBytes = 0x80;

constexpr std::int32_t wrapping_add(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

constexpr std::uint32_t zigzag_difference(std::int32_t value, std::int32_t prediction) {
  const auto difference =
      static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(prediction);
  return difference << 1U ^ (0U - (difference >> 31U));
}

constexpr std::int32_t from_zigzag(std::uint32_t word) {
  return static_cast<std::int32_t>(word >> 1U ^ (0U - (word & 1U)));
}

// The velocity column that predicts a position column.
constexpr std::optional<AgentColumn> velocity_for(AgentColumn column) {
  if (column == AgentColumn::kX) return AgentColumn::kVx;
  if (column == AgentColumn::kY) return AgentColumn::kVy;
  return std::nullopt;
}

constexpr std::optional<EffectColumn> velocity_for(EffectColumn column) {
  if (column == EffectColumn::kX) return EffectColumn::kVx;
  if (column == EffectColumn::kY) return EffectColumn::kVy;
  if (column == EffectColumn::kZ) return EffectColumn::kVz;
  return std::nullopt;
}

// Turns a column's last values into its predictions. Its velocity column is already the new one.
template <class Column>
void predict_column(ColumnTable<Column>& table, Column column, std::int32_t lead_q8) {
  const auto velocity_column = velocity_for(column);
  if (!velocity_column) return;
  const std::span<const std::int32_t> velocity = table[*velocity_column];
  const std::span<std::int32_t> position = table[column];
  for (std::size_t row = 0; row < position.size(); ++row) {
    const auto travel_q8 = static_cast<std::int32_t>(
        static_cast<std::uint32_t>(velocity[row]) * static_cast<std::uint32_t>(lead_q8) + 128U);
    position[row] = wrapping_add(position[row], travel_q8 >> 8);
  }
}

std::uint8_t* write_varint_unless_zero(std::uint32_t word, std::uint8_t* out) {
  if (word < kMoreBytes) [[likely]] {
    // Stored either way: whether a row changed is as good as random, and a branch would miss.
    *out = static_cast<std::uint8_t>(word);
    return out + static_cast<std::size_t>(word != 0);
  }
  for (; word >= kMoreBytes; word >>= 7U) *out++ = static_cast<std::uint8_t>(word | kMoreBytes);
  *out = static_cast<std::uint8_t>(word);
  return out + 1;
}

// `words` is padded with zeros to a multiple of 8.
void write_residuals(std::span<const std::uint32_t> words, CodedColumns& out) {
  const std::size_t mode_at = out.masks.size();
  const std::size_t start = out.residuals.size();
  out.masks.resize(mode_at + 1 + words.size() / 8);
  out.residuals.resize(start + words.size() * kMaxVarintBytes);
  std::uint8_t* mask = &out.masks[mode_at + 1];
  std::uint8_t* next = &out.residuals[start];
  for (std::size_t first = 0; first < words.size(); first += 8, ++mask) {
    const auto group = words.subspan(first).first<8>();
    std::uint32_t any = 0;
    for (const std::uint32_t word : group) any |= word;
    if (any == 0) continue;
    std::uint32_t bits = 0;
    for (std::size_t bit = 0; bit < 8; ++bit) {
      const std::uint32_t word = group[bit];
      bits |= static_cast<std::uint32_t>(word != 0) << bit;
      next = write_varint_unless_zero(word, next);
    }
    *mask = static_cast<std::uint8_t>(bits);
  }
  out.residuals.resize(static_cast<std::size_t>(next - out.residuals.data()));
  const bool predicted = out.residuals.size() == start;
  out.masks[mode_at] = predicted ? kAllPredicted : kMaskFollows;
  if (predicted) out.masks.resize(mode_at + 1);
}

std::optional<std::uint32_t> read_varint(std::span<const std::uint8_t>& in) {
  std::uint32_t word = 0;
  for (std::size_t i = 0; i < std::min(in.size(), kMaxVarintBytes); ++i) {
    word |= (in[i] & ~kMoreBytes) << (7 * i);
    if (in[i] < kMoreBytes) {
      in = in.subspan(i + 1);
      return word;
    }
  }
  return std::nullopt;
}

bool add_residuals(ColumnCursor& in, std::span<std::int32_t> values) {
  if (values.empty()) return true;
  if (in.masks.empty() || in.masks[0] > kMaskFollows) return false;
  const std::size_t mask_bytes = in.masks[0] == kMaskFollows ? (values.size() + 7) / 8 : 0;
  if (in.masks.size() <= mask_bytes) return false;
  const auto mask = in.masks.subspan(1, mask_bytes);
  in.masks = in.masks.subspan(1 + mask_bytes);
  for (std::size_t byte = 0; byte < mask.size(); ++byte) {
    for (unsigned bits = mask[byte]; bits != 0; bits &= bits - 1) {
      const std::size_t row = byte * 8 + static_cast<std::size_t>(std::countr_zero(bits));
      const auto word = read_varint(in.residuals);
      if (!word || row >= values.size()) return false;
      values[row] = wrapping_add(values[row], from_zigzag(*word));
    }
  }
  return true;
}

// A yaw goes the short way round, so the viewer's may be whole turns away from the server's.
void turn_toward(std::span<const std::int32_t> yaws, std::span<std::int32_t> baseline,
                 std::span<std::uint32_t> words) {
  static_assert(kPackedTurnSteps == 256);
  for (std::size_t row = 0; row < yaws.size(); ++row) {
    const auto turn = static_cast<std::int8_t>((yaws[row] & 0xff) - (baseline[row] & 0xff));
    words[row] = zigzag_difference(turn, 0);
    baseline[row] = wrapping_add(baseline[row], turn);
  }
}

void move_toward(std::span<const std::int32_t> values, std::span<std::int32_t> baseline,
                 std::span<std::uint32_t> words) {
  for (std::size_t row = 0; row < values.size(); ++row) {
    words[row] = zigzag_difference(values[row], baseline[row]);
    baseline[row] = values[row];
  }
}

constexpr std::size_t padded_to_mask_bytes(std::size_t rows) { return (rows + 7) / 8 * 8; }

template <class Column>
void encode_slots(const ColumnTable<Column>& slots, std::int32_t lead_q8,
                  ColumnTable<Column>& baseline, CodedColumns& out) {
  if (slots.rows() == 0) return;
  baseline.resize(slots.rows());
  std::vector<std::uint32_t> words(padded_to_mask_bytes(slots.rows()));
  for (const Column column : slots.kColumns) {
    predict_column(baseline, column, lead_q8);
    if (std::equal(slots[column].data(), slots[column].data() + slots.rows(),
                   baseline[column].data())) {
      out.masks.push_back(kAllPredicted);
      continue;
    }
    (column == Column::kYaw ? turn_toward : move_toward)(slots[column], baseline[column], words);
    write_residuals(words, out);
  }
}

template <class Column>
void encode_one_shots(const ColumnTable<Column>& one_shots, CodedColumns& out) {
  if (one_shots.rows() == 0) return;
  std::vector<std::uint32_t> words(padded_to_mask_bytes(one_shots.rows()));
  for (const Column column : one_shots.kColumns) {
    const auto values = one_shots[column];
    for (std::size_t row = 0; row < values.size(); ++row) {
      words[row] = zigzag_difference(values[row], row == 0 ? 0 : values[row - 1]);
    }
    write_residuals(words, out);
  }
}

}  // namespace

template <class SlotColumn, class OneShotColumn>
void encode_columns(const ColumnBatch<SlotColumn, OneShotColumn>& batch, std::int32_t lead_q8,
                    ColumnTable<SlotColumn>& baseline, CodedColumns& out) {
  encode_slots(batch.slots, lead_q8, baseline, out);
  encode_one_shots(batch.one_shots, out);
}

template <class SlotColumn, class OneShotColumn>
bool decode_columns(ColumnCursor& in, std::int32_t lead_q8,
                    ColumnBatch<SlotColumn, OneShotColumn>& batch) {
  for (const SlotColumn column : batch.slots.kColumns) {
    predict_column(batch.slots, column, lead_q8);
    if (!add_residuals(in, batch.slots[column])) return false;
  }
  for (const OneShotColumn column : batch.one_shots.kColumns) {
    const auto values = batch.one_shots[column];
    std::fill(values.begin(), values.end(), 0);
    if (!add_residuals(in, values)) return false;
    std::partial_sum(values.begin(), values.end(), values.begin(), wrapping_add);
  }
  return true;
}

template void encode_columns(const AgentColumns&, std::int32_t, ColumnTable<AgentColumn>&,
                             CodedColumns&);
template void encode_columns(const EffectColumns&, std::int32_t, ColumnTable<EffectColumn>&,
                             CodedColumns&);
template bool decode_columns(ColumnCursor&, std::int32_t, AgentColumns&);
template bool decode_columns(ColumnCursor&, std::int32_t, EffectColumns&);

}  // namespace phalanx::frames
