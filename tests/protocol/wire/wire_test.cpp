#include <gmock/gmock.h>
#include <phalanx_schema/message_generated.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <set>

#include "protocol/wire/address.h"
#include "protocol/wire/codec.h"
#include "protocol/wire/stream_decoder.h"
#include "protocol/wire/text.h"

namespace phalanx::wire {
namespace {

using ::testing::HasSubstr;

// No field has its default value, so a field that is lost on the way changes the bytes.
std::vector<Message> released_messages() {
  return {
      Hello{7, Role::kThin, "ann", {"red"}, "key", true, 2, {"morale", "fire"}, 3, "gcc", true},
      Welcome{
          4, Pace::kLockstep, 30, 99, {"red", "blue"}, {{1, 12, {{1, 11, 98}}}}, {1, 2}, 8, {3}},
      Goodbye{GoodbyeReason::kTooManySnapshots, "gone"},
      Ping{5},
      Pong{6},
      SubmitOrder{1, 2, 3, {4}},
      OrderResult{1, 2, 3, OrderRefusal::kMatchOver, "late"},
      CloseOrders{8},
      SnapshotChunk{1, 2, 3, {4, 5}},
      SnapshotProgress{9},
      SealedTick{1, {2}, {3}},
      HashReport{1, ~std::uint64_t{0}, 3},
      Subscribe{{1}},
      FrameData{{1, 2, 3}},
      FrameAck{},
      MatchStatus{1,
                  2,
                  3,
                  4,
                  5,
                  6,
                  {{"bob", Role::kThin, {1}, 7, 8, 80}},
                  {{1, 2, true, 50}},
                  Phase::kPaused,
                  900,
                  0,
                  {{"red", "north", SeatState::kAway, "bob", true, 2, 500}},
                  Load::kSlowed,
                  70,
                  9,
                  10},
      PlaybackControl{PlaybackAction::kSeekTick, 10},
      MatchEnd{EndCause::kDesync,
               1,
               2,
               3,
               "north",
               "why",
               {{"red", "north", SeatOutcome::kWon, SeatState::kBot, "bob", 4, 5, 6, 7}}},
      Probe{1, {{-1, -2, 3}}, true},
      ProbeReply{1, {2, 3}, {4}, {5}},
      DesyncReport{1, "units", 2, "health", 0, -4, {{5, -6}}, {7}, {8}, "note"},
      SetReady{true},
      SetPaused{true},
      PauseResult{true, PauseRefusal::kNotYours}};
}

std::vector<Message> later_messages() {
  const MatchEnd end{.detail = "rules.lua:3: no", .ending = "failure"};
  return {Notice{NoticeKind::kMessage, 1, std::nullopt, "look", {{2, -3}}},
          Notice{NoticeKind::kOrderFailed, 1, 0, "no gold", std::nullopt, 18, 0},
          Hello{.keeps_readiness = true, .wants_notices = true},
          Welcome{.run_id = 5},
          MatchStatus{.playback = {{.end = end}}, .seats = {{.on_absence = Absence::kBot}}},
          end};
}

std::vector<Message> one_of_each_kind() {
  std::vector<Message> messages = released_messages();
  for (Message& message : later_messages()) messages.push_back(std::move(message));
  return messages;
}

Bytes stream_of(const std::vector<Message>& messages) {
  Bytes stream;
  for (const Message& message : messages) {
    const Bytes bytes = encode(message);
    stream.insert(stream.end(), bytes.begin(), bytes.end());
  }
  return stream;
}

std::vector<Message> read_in_pieces(std::span<const std::uint8_t> stream, std::size_t piece_bytes) {
  StreamDecoder decoder(kMaxClientMessageBytes);
  std::vector<Message> messages;
  for (std::size_t at = 0; at < stream.size(); at += piece_bytes) {
    decoder.feed(stream.subspan(at, std::min(piece_bytes, stream.size() - at)));
    while (auto message = decoder.next().value()) messages.push_back(std::move(*message));
  }
  return messages;
}

std::string error_of(
    fb::MessageBody kind,
    const std::function<flatbuffers::Offset<void>(flatbuffers::FlatBufferBuilder&)>& body) {
  flatbuffers::FlatBufferBuilder builder;
  fb::FinishSizePrefixedMessageBuffer(builder, fb::CreateMessage(builder, kind, body(builder)));
  const auto message = decode({builder.GetBufferPointer(), builder.GetSize()});
  return message ? "" : message.error();
}

TEST(Wire, EveryKindOfMessageSurvivesHoweverItsBytesAreSplitOrMerged) {
  const std::vector<Message> messages = one_of_each_kind();
  std::set<std::size_t> kinds;
  for (const Message& message : messages) kinds.insert(message.index());
  EXPECT_EQ(kinds.size(), std::variant_size_v<Message>);

  const Bytes stream = stream_of(messages);
  for (const std::size_t piece_bytes : {1, 3, 64, 1 << 20}) {
    EXPECT_EQ(stream_of(read_in_pieces(stream, piece_bytes)), stream) << piece_bytes;
  }
}

void expect_fixture_to_hold(const std::string& path, const std::vector<Message>& messages) {
  const Bytes today = stream_of(messages);
  if (std::getenv("PHALANX_WRITE_FIXTURES") != nullptr) {
    std::ofstream(path, std::ios::binary) << std::string(today.begin(), today.end());
  }
  std::ifstream file(path, std::ios::binary);
  const Bytes fixture(std::istreambuf_iterator<char>(file), {});
  EXPECT_EQ(stream_of(read_in_pieces(fixture, 100)), today);
}

TEST(Wire, TheMessagesOfVersionOneStillRead) {
  expect_fixture_to_hold("tests/fixtures/wire/version_1.messages", released_messages());
}

TEST(Wire, TheMessagesThatCameLaterStillRead) {
  expect_fixture_to_hold("tests/fixtures/wire/notices.messages", later_messages());
}

TEST(Wire, APayloadStartsOnASixteenByteBoundary) {
  for (std::size_t size = 1; size < 40; ++size) {
    const Bytes bytes = encode(FrameData{Bytes(size)});
    const auto* payload = fb::GetSizePrefixedMessage(bytes.data())->body_as_FrameData()->payload();
    EXPECT_EQ((payload->data() - bytes.data()) % 16, 0) << size;
  }
}

TEST(Wire, ALengthBeyondTheLimitIsRefusedBeforeItsBytesCome) {
  const auto after_prefix = [](std::uint8_t length) {
    StreamDecoder decoder(100);
    decoder.feed(Bytes{length, 0, 0, 0});
    return decoder.next();
  };
  EXPECT_TRUE(after_prefix(100).has_value());
  EXPECT_EQ(after_prefix(101).error(), "a message declares 101 bytes; the limit is 100");
  EXPECT_EQ(after_prefix(0).error(), "not a Phalanx message");
}

TEST(Wire, WhatTheVerifierLetsThroughIsRefusedAfterIt) {
  EXPECT_THAT(error_of(fb::MessageBody::Ping, [](auto&) { return flatbuffers::Offset<void>(); }),
              HasSubstr("no body"));
  EXPECT_THAT(error_of(fb::MessageBody{200}, [](auto& b) { return fb::CreatePing(b).Union(); }),
              HasSubstr("unknown kind of message 200"));
  EXPECT_THAT(error_of(fb::MessageBody::Hello,
                       [](auto& b) { return fb::CreateHello(b, 1, fb::Role{2}).Union(); }),
              HasSubstr("unknown value 2"));
  EXPECT_TRUE(decode(encode(Hello{.seats = std::vector<std::string>(kMaxListLength)})));
  EXPECT_FALSE(decode(encode(Hello{.seats = std::vector<std::string>(kMaxListLength + 1)})));
  EXPECT_FALSE(decode(encode(Hello{.seats = {std::string(kMaxTextBytes + 1, 'x')}})));
}

TEST(Wire, ADamagedMessageIsRefusedOrReadsAsAValidOne) {
  std::mt19937 random(1);
  int refused = 0;
  for (const Message& message : one_of_each_kind()) {
    const Bytes whole = encode(message);
    for (int round = 0; round < 300; ++round) {
      Bytes bytes = whole;
      bytes[random() % bytes.size()] = static_cast<std::uint8_t>(random());
      const auto read = decode(bytes);
      EXPECT_TRUE(!read || decode(encode(*read)));
      refused += read ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 1000);
}

TEST(Wire, AReasonFromANewerDaemonReadsAsOther) {
  const auto again = [](const Message& message) { return decode(encode(message)).value(); };
  EXPECT_EQ(describe(std::get<Goodbye>(again(Goodbye{GoodbyeReason{99}, "why"}))), "other: why");
  EXPECT_EQ(name_of(std::get<OrderResult>(again(OrderResult{.refusal = OrderRefusal{99}})).refusal),
            "other");
  EXPECT_EQ(name_of(std::get<PauseResult>(again(PauseResult{true, PauseRefusal{99}})).refusal),
            "other");
}

TEST(Wire, TextIsCutBetweenCharactersAndMadePrintable) {
  const Goodbye long_one{.detail = std::string(kMaxTextBytes - 1, 'x') + "王"};
  EXPECT_EQ(std::get<Goodbye>(decode(encode(long_one)).value()).detail.back(), 'x');
  EXPECT_EQ(printable_text("é王😀"), "é王😀");
  // An escape, a C1 control, a stray byte, an overlong form, a surrogate, and a cut character.
  EXPECT_EQ(printable_text("\x1b \xc2\x9b \xff \xc0\xaf \xed\xa0\x80 \xe7\x8e"), "? ? ? ? ? ??");
}

TEST(Address, HostAndPortAreReadAsPeopleWriteThem) {
  for (const char* good : {"127.0.0.1:0", "localhost:65535", "[::1]:7777"}) {
    EXPECT_EQ(to_string(parse_address(good).value()), good);
  }
  for (const char* bad : {"7777", ":7777", "host:", "host:65536", "host:-1", "host:80x", "::1:80",
                          "http://host:80"}) {
    EXPECT_THAT(parse_address(bad).error(), HasSubstr("is not HOST:PORT")) << bad;
  }
}

}  // namespace
}  // namespace phalanx::wire
