#pragma once

#include <gmock/gmock.h>

#include <mutex>
#include <string>

#include "server/outbound/calls.h"
#include "tests/server/outbound/mocks/mock_server.h"

namespace phalanx::outbound {

using namespace std::chrono_literals;
using mocks::MockServer;
using testing::HasSubstr;

inline Clock::time_point patiently() { return Clock::now() + harness::kPatience; }

class OutboundTest : public testing::Test {
 protected:
  Warn warn() {
    return [this](std::string_view line) {
      const std::lock_guard lock(mutex_);
      log_.append(line).append("\n");
    };
  }

  std::string log() const {
    const std::lock_guard lock(mutex_);
    return log_;
  }

  void await_warning() const {
    harness::wait_until("a warning is logged", [&] { return !log().empty(); });
  }

 private:
  mutable std::mutex mutex_;
  std::string log_;
};

}  // namespace phalanx::outbound
