#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Batches as columns of integers. The server fills these; they are then either coded for the
// packed encoding, or expanded to arrays for the plain one. docs/frames.md explains each column.
namespace phalanx::frames {

// Each list is in its order on the wire.
enum class AgentColumn : std::uint8_t {
  kUid,
  kReused,
  kStyle,
  kTeam,
  kStatus,
  kLod,
  kVx,
  kVy,
  kX,
  kY,
  kYaw,
  kSpin,
  kHealth,
  kHealthBefore,
  kHitTick,
  kCount,
};

enum class PopupColumn : std::uint8_t { kX, kY, kStyle, kValueMilli, kOffsetCm, kCount };

enum class EffectColumn : std::uint8_t {
  kState,
  kCounter,
  kStyle,
  kVx,
  kVy,
  kVz,
  kX,
  kY,
  kZ,
  kYaw,
  kPitch,
  kSpin,
  kCount,
};

enum class BurstColumn : std::uint8_t { kX, kY, kStyle, kYaw, kLength, kCount };

// The values of EffectColumn::kState.
enum class SlotState : std::uint8_t { kFree, kCoolingDown, kShown };

// What one step of a column stands for.
struct Steps {
  double position_cm = 1;
  double velocity_cm_s = 1;
  double angle_rad = 1;
  double spin_rad_s = 1;
  double health = 1;
};

template <class Column>
class ColumnTable {
 public:
  static constexpr auto kWidth = static_cast<std::size_t>(Column::kCount);
  using Row = std::array<std::int32_t, kWidth>;

  static constexpr std::array<Column, kWidth> kColumns = [] {
    std::array<Column, kWidth> columns{};
    for (std::size_t i = 0; i < kWidth; ++i) columns[i] = static_cast<Column>(i);
    return columns;
  }();

  std::size_t rows() const { return columns_[0].size(); }

  std::span<std::int32_t> operator[](Column column) {
    return columns_[static_cast<std::size_t>(column)];
  }
  std::span<const std::int32_t> operator[](Column column) const {
    return columns_[static_cast<std::size_t>(column)];
  }

  // New rows hold zeros.
  void resize(std::size_t rows) {
    for (auto& column : columns_) column.resize(rows);
  }
  void reserve(std::size_t rows) {
    for (auto& column : columns_) column.reserve(rows);
  }
  void append(const Row& row) {
    for (std::size_t i = 0; i < kWidth; ++i) columns_[i].push_back(row[i]);
  }

 private:
  std::array<std::vector<std::int32_t>, kWidth> columns_;
};

// Popups and bursts are one-shots: they belong to one frame, not to a slot.
template <class SlotColumn, class OneShotColumn>
struct ColumnBatch {
  std::uint16_t index = 0;
  std::uint32_t epoch = 0;  // effects only
  bool own_world = false;   // effects only
  ColumnTable<SlotColumn> slots;
  ColumnTable<OneShotColumn> one_shots;
};

using AgentColumns = ColumnBatch<AgentColumn, PopupColumn>;
using EffectColumns = ColumnBatch<EffectColumn, BurstColumn>;

}  // namespace phalanx::frames
