#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/frames/subscription.h"
#include "server/match/client_id.h"
#include "sim/rules/order.h"
#include "sim/state/hashes.h"

namespace phalanx::replay {
struct DesyncBundle;
}

// What a session asks of its host, which carries them out in order.
namespace phalanx::match {

struct Send {
  ClientId client;
  Packet packet;
};

// After all that was sent to it.
struct Close {
  ClientId client;
  wire::GoodbyeReason reason;
};

// Work for any other thread. Call Session::advance once it has run.
struct RunJob {
  std::function<void()> job;
};

struct Log {
  std::string text;
  bool is_warning = false;
};

// The session's world is now at input->tick.
struct TickDone {
  std::shared_ptr<const sim::TickInput> input;
  sim::TickHashes hashes;
  bool is_shown = true;  // false while frames are being shed: publish no view of this tick
};

struct DesyncFound {
  std::string peer;
  wire::DesyncReport report;
  std::shared_ptr<const replay::DesyncBundle> bundle;  // none if the peer gave no evidence
};

// Starts a viewer's frames, or changes them.
struct StreamFrames {
  ClientId client;
  std::optional<sim::TeamId> team;
  std::uint8_t frame_window = 1;  // for a render::FrameWindow
  frames::Subscription subscription;
};

struct FrameAcknowledged {
  ClientId client;
};

// Give every viewer the present tick's frame, and call Session::last_frame_gone for each.
struct SendLastFrames {};

using Effect = std::variant<Send, Close, RunJob, Log, TickDone, DesyncFound, StreamFrames,
                            FrameAcknowledged, SendLastFrames>;
using Effects = std::vector<Effect>;

}  // namespace phalanx::match
