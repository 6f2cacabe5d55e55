#pragma once

#include "tests/server/outbound/mocks/mock_server.h"

namespace phalanx::mocks {

// The Agones sidecar with its GameServer, which `GET /gameserver` gives in the form that Agones's
// "REST Game Server Client API" shows. The server is Scheduled until its /ready.
class MockSidecar {
 public:
  using Metadata = std::map<std::string, std::string>;

  explicit MockSidecar(std::string name) : name_(std::move(name)) {}

  // As a GameServerAllocation does: it takes a Ready server, and patches its metadata in one step.
  void allocate(const Metadata& annotations, const Metadata& labels = {});

  const MockServer& server() const { return server_; }

 private:
  Answer answer(const Request& request);

  std::mutex mutex_;
  std::string name_;
  std::string state_ = "Scheduled";
  Metadata labels_{{"agones.dev/fleet", "phalanx"}};
  Metadata annotations_;
  MockServer server_{[this](const Request& request) { return answer(request); }};
};

}  // namespace phalanx::mocks
