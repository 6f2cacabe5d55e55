#include "server/host/outputs/reporter.h"

#include "protocol/replay/desync_bundle.h"
#include "server/host/outputs/documents.h"

namespace phalanx::host {

void Reporter::desync(match::DesyncFound found) {
  if (queued_desyncs_ >= kMaxQueuedDesyncs)
    return log_.error("the disk is stuck: an event is lost");
  if (desync_directory_.empty()) found.bundle.reset();
  if (found.bundle && bundles_ == kMaxBundles) {
    log_.warn("no bundle: a match writes at most " + std::to_string(kMaxBundles));
    found.bundle.reset();
  }
  if (found.bundle) ++bundles_;
  ++queued_desyncs_;
  queue_.post([this, found = std::move(found)] {
    events_.print(desync_event(found.peer, found.report, found.bundle ? save(*found.bundle) : ""));
    --queued_desyncs_;
  });
}

std::string Reporter::save(const replay::DesyncBundle& bundle) const {
  const auto path = replay::write_bundle(desync_directory_, bundle);
  if (!path) log_.error("no bundle: " + path.error().message);
  return path.value_or("");
}

void Reporter::output_stopped(const std::string& output, const std::string& cause) {
  log_.error("stopped writing the " + output + ", and the match goes on: " + cause);
  queue_.post([this, output, cause] { events_.print(output_stopped_event(output, cause)); });
}

void Reporter::end(const std::string& result_document) {
  queue_.post([this, event = end_event(result_document)] { events_.print(event); });
}

}  // namespace phalanx::host
