#include "tests/server/outbound/mocks/mock_sidecar.h"

#include <nlohmann/json.hpp>

namespace phalanx::mocks {

void MockSidecar::allocate(const Metadata& annotations, const Metadata& labels) {
  server_.await_accepted("/ready");
  const std::lock_guard lock(mutex_);
  state_ = "Allocated";
  annotations_ = annotations;
  labels_.insert(labels.begin(), labels.end());
}

Answer MockSidecar::answer(const Request& request) {
  const std::lock_guard lock(mutex_);
  if (request.target != "/gameserver") {
    Answer given = agones_sidecar(request);
    if (given.status == 200 && request.target == "/ready") state_ = "Ready";
    if (given.status == 200 && request.target == "/shutdown") state_ = "Shutdown";
    return given;
  }
  if (request.method != "GET") return {405};
  nlohmann::json resource{
      {"object_meta",
       {{"name", name_}, {"namespace", "default"}, {"generation", "1"}, {"labels", labels_}}},
      {"status", {{"state", state_}, {"address", "127.0.0.1"}}}};
  if (!annotations_.empty()) resource["object_meta"]["annotations"] = annotations_;
  return {.body = resource.dump()};
}

}  // namespace phalanx::mocks
