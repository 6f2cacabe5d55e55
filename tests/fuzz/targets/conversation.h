#pragma once

#include <deque>
#include <optional>
#include <set>

#include "client/lockstep/peer.h"
#include "client/thin/thin_client.h"
#include "server/match/match.h"
#include "server/render/stage.h"

namespace phalanx::fuzz {

enum class Route : std::uint8_t {
  kFromPeer,
  kFromThinClient,
  kFromStranger,
  kToPeer,
  kToThinClient
};
inline constexpr std::uint8_t kRouteCount = 5;

struct Letter {
  Route route{};
  wire::Message message;
};

// A short match in virtual time, whose messages are delivered one by one so that any can be forged.
// Its peer diverges and is brought back, its thin client gives an order and pauses, and a stranger
// is connected but silent. All that any of them says must decode.
class Conversation {
 public:
  explicit Conversation(wire::Pace pace);

  // The next message on its way, after as much time as that takes. None when all is over.
  std::optional<Letter> take_letter();
  void deliver(const Letter& letter);

 private:
  void pass_time();
  void collect_letters();
  void carry_out(const match::Effect& effect);
  void post(Route route, const wire::Bytes& encoded);
  void post_to(match::ClientId client, const wire::Bytes& encoded);

  match::Match match_;
  render::Stage stage_;
  client::Peer peer_;
  client::ThinClient thin_client_;
  std::set<match::ClientId> viewers_;
  std::deque<Letter> letters_;
  wire::Instant now_{};
  int rounds_ = 0;
};

}  // namespace phalanx::fuzz
