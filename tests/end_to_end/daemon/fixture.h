#pragma once

#include <gmock/gmock.h>

#include <string>

#include "client/connection/connection.h"
#include "protocol/frames/subscription.h"
#include "tests/end_to_end/harness/process.h"

namespace phalanx::harness {

using ::testing::HasSubstr;

// Nobody moves until a bot says so; then red's 48 beat blue's 12.
inline constexpr const char* kSmallBattle = R"(
types.footman = { radius_cm = 40, weapon = { damage = 25, range_cm = 30, cooldown_s = 0.5 } }
regiments = [
  { team = "red", type = "footman", at_cm = [-900, 0], size = [6, 8], jitter_cm = 8 },
  { team = "blue", type = "footman", at_cm = [900, 0], size = [3, 4], jitter_cm = 8 },
]
)";

class DaemonTest : public ::testing::Test {
 protected:
  std::string path(const std::string& name) const { return scratch.path(name); }
  std::vector<std::string> lines(const std::string& name) const {
    return lines_of(read_file(path(name)));
  }
  void await_lines(const std::string& name, std::size_t count) const {
    wait_until(name + " has grown", [&] { return lines(name).size() >= count; });
  }

  Scratch scratch;
  std::string scenario = scratch.write("battle.toml", kSmallBattle);
};

// Shows what a program said when its status is not the one expected.
inline ::testing::AssertionResult exits(Process& process, int expected) {
  const int status = process.wait();
  if (status == expected) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "status " << status << "\n" << process.err();
}

inline int status_of(const std::string& program, const Arguments& arguments) {
  return Process(program, arguments).wait();
}

// A thin client that a test steers message by message.
class RawViewer {
 public:
  explicit RawViewer(const Daemon& daemon, wire::Hello hello = {},
                     const frames::Subscription& subscription = {})
      : connection_(client::Connection::open(wire::parse_address(daemon.tcp()).value()).value()) {
    hello.role = wire::Role::kThin;
    send(hello);
    send(wire::Subscribe{frames::write_subscription(subscription)});
  }

  void send(const wire::Message& message) { connection_.send(message); }

  // Passes over all that comes before it.
  template <class Kind>
  Kind await(const std::function<bool(const Kind&)>& is_wanted = nullptr) {
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    while (std::chrono::steady_clock::now() < deadline) {
      const auto message = connection_.receive(wire::kPingInterval).value();
      if (message && std::holds_alternative<wire::FrameData>(*message)) ++frames_;
      if (message && std::holds_alternative<wire::Notice>(*message)) ++notices_;
      const Kind* found = message ? std::get_if<Kind>(&*message) : nullptr;
      if (found != nullptr && (!is_wanted || is_wanted(*found))) return *found;
    }
    throw std::runtime_error("the awaited message never came");
  }

  int frames() const { return frames_; }
  int notices() const { return notices_; }

 private:
  client::Connection connection_;
  int frames_ = 0;
  int notices_ = 0;
};

}  // namespace phalanx::harness
