// An input is a byte that picks the pacing of a real match, or no match at all, and then pieces.
// Each forges one message: how many true ones go before it, its route, and its bytes without their
// length. It takes the place of the next true one if that has the same route.
#include <algorithm>
#include <set>

#include "protocol/lockstep/codec.h"
#include "protocol/wire/codec.h"
#include "protocol/wire/stream_decoder.h"
#include "tests/fuzz/targets/battles.h"
#include "tests/fuzz/targets/conversation.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

// In place of a pacing. Decoding alone is far quicker.
constexpr wire::Pace kNoMatch{2};

struct Forgery {
  std::uint32_t true_letters_before = 0;
  Letter letter;
};

Bytes with_length_prefix(Input body) {
  Bytes whole(wire::kPrefixBytes + body.size());
  for (std::size_t index = 0; index < wire::kPrefixBytes; ++index) {
    whole[index] = static_cast<std::uint8_t>(body.size() >> (8 * index));
  }
  std::ranges::copy(body, whole.begin() + wire::kPrefixBytes);
  return whole;
}

// Up to the first error.
std::size_t count_messages(Input stream, std::size_t read_bytes) {
  wire::StreamDecoder decoder(wire::kMaxClientMessageBytes);
  std::size_t count = 0;
  for (std::size_t at = 0; at < stream.size(); at += read_bytes) {
    decoder.feed(stream.subspan(at, std::min(read_bytes, stream.size() - at)));
    auto next = decoder.next();
    for (; next && *next; next = decoder.next()) ++count;
    if (!next) break;
  }
  return count;
}

std::optional<Forgery> read_forgery(Input piece) {
  Choices choices(piece);
  const std::uint32_t before = choices.take(1);
  const auto route = static_cast<Route>(choices.take(1) % kRouteCount);
  const Bytes whole = with_length_prefix(choices.rest());
  auto message = wire::decode(whole);
  require(count_messages(whole, 61) == (message ? 1 : 0), "a message may arrive in pieces");
  if (!message) return std::nullopt;

  const Bytes again = wire::encode(*message);
  require(wire::decode(again).map(wire::encode) == again, "a message survives a round trip");
  return Forgery{before, {route, std::move(*message)}};
}

bool starts_a_large_battle(const wire::Message& message) {
  const auto* welcome = std::get_if<wire::Welcome>(&message);
  if (welcome == nullptr) return false;
  const auto scenario = lockstep::decode_scenario(welcome->payload);
  return scenario && !is_small(*scenario);
}

void play_with(wire::Pace pace, const std::vector<Forgery>& forgeries) {
  Conversation conversation(pace);
  for (const Forgery& forgery : forgeries) {
    std::optional<Letter> next = conversation.take_letter();
    for (std::uint32_t count = 0; next && count < forgery.true_letters_before; ++count) {
      conversation.deliver(*next);
      next = conversation.take_letter();
    }
    if (!starts_a_large_battle(forgery.letter.message)) conversation.deliver(forgery.letter);
    if (next && next->route != forgery.letter.route) conversation.deliver(*next);
  }
  while (const std::optional<Letter> next = conversation.take_letter()) conversation.deliver(*next);
}

bool run_messages(Input input) {
  require(count_messages(input, 61) == count_messages(input, input.size()),
          "a stream reads the same however it is split");
  Choices choices(input);
  const auto pace = static_cast<wire::Pace>(choices.take(1) % 3);
  std::vector<Forgery> forgeries;
  for (const Bytes& piece : split_pieces(choices.rest())) {
    std::optional<Forgery> forgery = read_forgery(piece);
    if (!forgery) return false;
    forgeries.push_back(std::move(*forgery));
  }
  if (pace != kNoMatch) play_with(pace, forgeries);
  return true;
}

Bytes forgery_seed(wire::Pace pace, std::uint8_t before, Route route, Input body) {
  Bytes seed(3 + body.size());
  seed[0] = sim::raw(pace);
  seed[1] = before;
  seed[2] = sim::raw(route);
  std::ranges::copy(body, seed.begin() + 3);
  return seed;
}

// Each true message in its own place, and each of the fixture's alone and from a peer.
std::vector<Bytes> make_message_seeds() {
  std::vector<Bytes> seeds;
  std::set<std::size_t> kinds;
  for (const wire::Pace pace : {wire::Pace::kRealtime, wire::Pace::kLockstep}) {
    Conversation conversation(pace);
    std::uint8_t before = 0;
    while (const std::optional<Letter> letter = conversation.take_letter()) {
      const Bytes whole = wire::encode(letter->message);
      const Input body = Input(whole).subspan(wire::kPrefixBytes);
      if (before == 0) seeds.push_back(forgery_seed(pace, 20, Route::kFromStranger, body));
      seeds.push_back(forgery_seed(pace, before++, letter->route, body));
      kinds.insert(letter->message.index());
      conversation.deliver(*letter);
    }
  }
  for (const wire::Message& kind : {wire::Message(wire::SubmitOrder{}),
                                    {wire::FrameData{}},
                                    {wire::ProbeReply{}},
                                    {wire::PauseResult{}},
                                    {wire::MatchEnd{}}}) {
    require(kinds.contains(kind.index()), "the true match has orders, frames, a desync and an end");
  }
  for (const Bytes& body : read_prefixed_records("tests/fixtures/wire/version_1.messages")) {
    for (const wire::Pace pace : {kNoMatch, wire::Pace::kRealtime}) {
      seeds.push_back(forgery_seed(pace, 20, Route::kFromPeer, body));
    }
  }
  return seeds;
}

}  // namespace

const Target kMessages{"messages", run_messages, make_message_seeds};

}  // namespace phalanx::fuzz
