#include "server/host/outputs/disk_queue.h"

#include <cassert>

namespace phalanx::host {

void DiskQueue::write(std::size_t size_bytes, std::function<replay::Result<>()> job) {
  if (has_stopped_) return;
  if (backlog_bytes_ > max_backlog_bytes_) {
    return stop("the disk is more than " + std::to_string(max_backlog_bytes_) + " bytes behind");
  }
  backlog_bytes_ += kJobBytes + size_bytes;
  queue_.post([this, size_bytes, job = std::move(job)] {
    if (const replay::Result<> written = job(); !written) stop(written.error().message);
    assert(backlog_bytes_ >= kJobBytes + size_bytes);
    backlog_bytes_ -= kJobBytes + size_bytes;
  });
}

void DiskQueue::stop(const std::string& cause) {
  if (!has_stopped_.exchange(true)) on_stop_(cause);
}

bool DiskQueue::finish() {
  queue_.finish();
  return !has_stopped_;
}

}  // namespace phalanx::host
