#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

namespace phalanx::capi {

// Passes the memory of old frozen ticks on to new ones, since fresh pages cost more than the copy.
// Any thread may call it.
class BufferPool {
 public:
  using Buffer = std::vector<std::int32_t>;

  // Empty, with room for `count` values.
  Buffer take(std::size_t count) {
    Buffer buffer;
    {
      const std::lock_guard lock(mutex_);
      if (spare_count_ > 0) buffer = std::move(spares_[--spare_count_]);
    }
    buffer.clear();
    if (buffer.capacity() < count) buffer.reserve(count + count / kValuesPerSpareValue);
    return buffer;
  }

  void give_back(Buffer buffer) {
    const std::lock_guard lock(mutex_);
    if (spare_count_ < spares_.size()) spares_[spare_count_++] = std::move(buffer);
  }

 private:
  // Headroom, so that a world that grows a little still fits its buffers.
  static constexpr std::size_t kValuesPerSpareValue = 8;
  static constexpr std::size_t kMaxSpares = 2;

  std::mutex mutex_;
  std::array<Buffer, kMaxSpares> spares_;
  std::size_t spare_count_ = 0;
};

}  // namespace phalanx::capi
