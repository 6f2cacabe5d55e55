#pragma once

#include <memory>
#include <optional>
#include <span>

#include "server/match/peers/history.h"
#include "server/match/peers/task.h"

namespace phalanx::match {

// A checkpoint that is compressed once for all who download it.
struct PackedSnapshot {
  PackedSnapshot(const Checkpoint& checkpoint, Effects& effects);

  sim::Tick tick;
  Task<wire::Bytes> bytes;
};

// One peer's download. Only a window of it is ever in flight, so a stalled one costs little.
class SnapshotTransfer {
 public:
  static constexpr std::size_t kChunkBytes = std::size_t{64} << 10;
  static constexpr std::size_t kWindowBytes = 16 * kChunkBytes;

  // `scenario` is sent before the snapshot, and must outlive this.
  SnapshotTransfer(std::shared_ptr<const PackedSnapshot> snapshot,
                   std::span<const std::uint8_t> scenario)
      : snapshot_(std::move(snapshot)), scenario_(scenario) {}

  std::optional<wire::SnapshotChunk> poll_chunk();
  // False unless it is news of bytes that were sent.
  bool acknowledge(const wire::SnapshotProgress& progress);

  bool is_being_packed() const { return snapshot_->bytes.result() == nullptr; }
  bool is_all_sent() const;

 private:
  std::shared_ptr<const PackedSnapshot> snapshot_;
  std::span<const std::uint8_t> scenario_;
  std::size_t sent_bytes_ = 0;
  std::size_t acknowledged_bytes_ = 0;
};

}  // namespace phalanx::match
