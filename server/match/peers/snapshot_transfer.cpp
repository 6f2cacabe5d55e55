#include "server/match/peers/snapshot_transfer.h"

#include <cassert>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"

namespace phalanx::match {

PackedSnapshot::PackedSnapshot(const Checkpoint& checkpoint, Effects& effects)
    : tick(checkpoint.tick), bytes(effects, [snapshot = checkpoint.snapshot] {
        return lockstep::encode_snapshot(*snapshot);
      }) {}

std::optional<wire::SnapshotChunk> SnapshotTransfer::poll_chunk() {
  const wire::Bytes* bytes = snapshot_->bytes.result();
  assert(acknowledged_bytes_ <= sent_bytes_);
  if (bytes == nullptr || is_all_sent() || sent_bytes_ - acknowledged_bytes_ >= kWindowBytes) {
    return std::nullopt;
  }
  const std::size_t offset = sent_bytes_;
  const std::span<const std::uint8_t> rest =
      offset < scenario_.size() ? scenario_.subspan(offset)
                                : std::span(*bytes).subspan(offset - scenario_.size());
  const auto data = rest.first(std::min(rest.size(), kChunkBytes));
  sent_bytes_ += data.size();
  return wire::SnapshotChunk{desync::to_wire(snapshot_->tick),
                             static_cast<std::uint32_t>(scenario_.size() + bytes->size()),
                             static_cast<std::uint32_t>(offset),
                             {data.begin(), data.end()}};
}

bool SnapshotTransfer::acknowledge(const wire::SnapshotProgress& progress) {
  if (progress.received_bytes <= acknowledged_bytes_ || progress.received_bytes > sent_bytes_) {
    return false;
  }
  acknowledged_bytes_ = progress.received_bytes;
  return true;
}

bool SnapshotTransfer::is_all_sent() const {
  const wire::Bytes* bytes = snapshot_->bytes.result();
  return bytes != nullptr && sent_bytes_ == scenario_.size() + bytes->size();
}

}  // namespace phalanx::match
