#include <phalanx_schema/message_generated.h>

#include <cstring>

#include "protocol/wire/codec.h"

namespace phalanx::wire {
namespace {

// Copies verified tables into values, and checks what the FlatBuffers verifier lets through.
class BodyReader {
 public:
  tl::expected<Message, std::string> read_message(const fb::Message& message) {
    if (message.body() == nullptr) {
      return tl::make_unexpected("a message has no body");
    }
    std::optional<Message> body =
        read_any_of<fb::Hello, fb::Welcome, fb::Goodbye, fb::Ping, fb::Pong, fb::SubmitOrder,
                    fb::OrderResult, fb::CloseOrders, fb::SnapshotChunk, fb::SnapshotProgress,
                    fb::SealedTick, fb::HashReport, fb::Subscribe, fb::FrameData, fb::FrameAck,
                    fb::MatchStatus, fb::PlaybackControl, fb::MatchEnd, fb::Probe, fb::ProbeReply,
                    fb::DesyncReport, fb::SetReady, fb::SetPaused, fb::PauseResult, fb::Notice>(
            message);
    if (!body) {
      return tl::make_unexpected("unknown kind of message " +
                                 std::to_string(static_cast<int>(message.body_type())));
    }
    if (!fault_.empty()) {
      return tl::make_unexpected(fault_);
    }
    return std::move(*body);
  }

 private:
  template <typename... Tables>
  std::optional<Message> read_any_of(const fb::Message& message) {
    static_assert(sizeof...(Tables) == std::variant_size_v<Message>);
    std::optional<Message> body;
    (read_if<Tables>(message, body), ...);
    return body;
  }

  template <typename Table>
  void read_if(const fb::Message& message, std::optional<Message>& body) {
    if (message.body_type() == fb::MessageBodyTraits<Table>::enum_value) {
      body.emplace(read(*static_cast<const Table*>(message.body())));
    }
  }

  Hello read(const fb::Hello& m) {
    return {m.wire_version(),    choice<Role>(m.role()),
            text(m.name()),      list<std::string>(m.seats()),
            text(m.token()),     m.closes_orders(),
            m.rules_version(),   list<std::string>(m.extensions()),
            m.frame_window(),    text(m.build()),
            m.starts_unready(),  list<std::string>(m.features()),
            m.keeps_readiness(), m.wants_notices()};
  }
  SeatGrant read(const fb::SeatGrant& m) {
    return {m.team(), m.next_sequence(), list<OrderResult>(m.recent_results())};
  }
  Welcome read(const fb::Welcome& m) {
    return {m.client_id(),
            choice<Pace>(m.pace()),
            m.tick_rate_hz(),
            m.tick(),
            list<std::string>(m.teams()),
            list<SeatGrant>(m.seats()),
            bytes(m.payload()),
            m.frame_window(),
            bytes(m.presentation()),
            m.scenario_bytes(),
            m.run_id()};
  }
  Goodbye read(const fb::Goodbye& m) {
    return {open_choice<GoodbyeReason>(m.reason()), text(m.detail())};
  }
  static Ping read(const fb::Ping& m) { return {m.stamp()}; }
  static Pong read(const fb::Pong& m) { return {m.stamp()}; }
  static SubmitOrder read(const fb::SubmitOrder& m) {
    return {m.team(), m.sequence(), m.wanted_tick(), bytes(m.payload())};
  }
  OrderResult read(const fb::OrderResult& m) {
    return {m.team(), m.sequence(), m.tick(), open_choice<OrderRefusal>(m.refusal()),
            text(m.detail())};
  }
  Notice read(const fb::Notice& m) {
    Notice notice{.kind = open_choice<NoticeKind>(m.kind()),
                  .tick = m.tick(),
                  .text = text(m.text()),
                  .order_kind = m.order_kind()};
    if (m.team() >= 0) notice.team = static_cast<std::uint8_t>(m.team());
    if (m.has_place()) notice.place_cm = {m.x_cm(), m.y_cm()};
    if (m.has_sequence()) notice.sequence = m.sequence();
    return notice;
  }
  static CloseOrders read(const fb::CloseOrders& m) { return {m.tick()}; }
  static SnapshotChunk read(const fb::SnapshotChunk& m) {
    return {m.tick(), m.total_bytes(), m.offset(), bytes(m.data())};
  }
  static SnapshotProgress read(const fb::SnapshotProgress& m) { return {m.received_bytes()}; }
  static SealedTick read(const fb::SealedTick& m) {
    return {m.tick(), bytes(m.payload()), bytes(m.vacated_seats())};
  }
  static HashReport read(const fb::HashReport& m) {
    return {m.tick(), m.state_hash(), m.grid_hash()};
  }
  static Subscribe read(const fb::Subscribe& m) { return {bytes(m.payload())}; }
  static FrameData read(const fb::FrameData& m) { return {bytes(m.payload())}; }
  static FrameAck read(const fb::FrameAck& /*m*/) { return {}; }
  ClientStatus read(const fb::ClientStatus& m) {
    return {text(m.name()),
            choice<Role>(m.role()),
            within(m.seats(), kMaxListLength) ? bytes(m.seats()) : Bytes{},
            m.lag_ticks(),
            m.id(),
            m.round_trip_ms()};
  }
  SeatStatus read(const fb::SeatStatus& m) {
    const bool knows_absence = m.on_absence() <= fb::Absence::MAX;
    return {text(m.name()),
            text(m.alliance()),
            choice<SeatState>(m.state()),
            text(m.player()),
            m.is_required(),
            m.pauses_left(),
            m.grace_left_ms(),
            knows_absence ? static_cast<Absence>(m.on_absence()) : Absence::kHold};
  }
  SeatResult read(const fb::SeatResult& m) {
    return {text(m.name()),
            text(m.alliance()),
            choice<SeatOutcome>(m.outcome()),
            choice<SeatState>(m.state()),
            text(m.player()),
            m.units_alive(),
            m.orders(),
            m.pauses(),
            m.disconnects()};
  }
  static SetReady read(const fb::SetReady& m) { return {m.ready()}; }
  static SetPaused read(const fb::SetPaused& m) { return {m.paused()}; }
  static PauseResult read(const fb::PauseResult& m) {
    return {m.paused(), open_choice<PauseRefusal>(m.refusal())};
  }
  MatchStatus read(const fb::MatchStatus& m) {
    MatchStatus status{m.tick(),
                       m.state_hash(),
                       m.grid_hash(),
                       m.waiting_for(),
                       m.desyncs(),
                       m.late_ticks(),
                       list<ClientStatus>(m.clients()),
                       std::nullopt,
                       choice<Phase>(m.phase()),
                       m.phase_left_ms(),
                       m.paused_by(),
                       list<SeatStatus>(m.seats()),
                       choice<Load>(m.load()),
                       m.speed_percent(),
                       m.peer_count(),
                       m.thin_client_count()};
    if (const auto* playback = m.playback()) {
      status.playback = {playback->first_tick(), playback->last_tick(), playback->paused(),
                         playback->speed_percent()};
      if (playback->end() != nullptr) status.playback->end = read(*playback->end());
    }
    return status;
  }
  PlaybackControl read(const fb::PlaybackControl& m) {
    return {choice<PlaybackAction>(m.action()), m.value()};
  }
  MatchEnd read(const fb::MatchEnd& m) {
    return {choice<EndCause>(m.cause()),
            m.tick(),
            m.state_hash(),
            m.grid_hash(),
            text(m.winner()),
            text(m.detail()),
            list<SeatResult>(m.seats()),
            text(m.ending())};
  }
  static WorldPart read(const fb::WorldPart& m) { return {m.table(), m.min_key(), m.max_key()}; }
  Probe read(const fb::Probe& m) {
    return {m.tick(), list<WorldPart>(m.parts()), m.wants_contents()};
  }
  static ProbeReply read(const fb::ProbeReply& m) {
    return {m.tick(), numbers(m.hashes()), bytes(m.rows()), bytes(m.cells())};
  }
  DesyncReport read(const fb::DesyncReport& m) {
    DesyncReport report{m.tick(),        text(m.table()),          m.key(),
                        text(m.field()), m.server_value(),         m.peer_value(),
                        std::nullopt,    numbers(m.server_uids()), numbers(m.peer_uids()),
                        text(m.note())};
    const auto x = m.cell_x();
    const auto y = m.cell_y();
    if (x && y) report.cell = {*x, *y};
    return report;
  }
  std::string read(const flatbuffers::String& value) { return text(&value); }

  // Reasons and refusals may be added within a wire version.
  template <typename Ours, typename Theirs>
  static Ours open_choice(Theirs value) {
    return value > Theirs::MAX ? Ours::kOther : static_cast<Ours>(value);
  }

  template <typename Ours, typename Theirs>
  Ours choice(Theirs value) {
    if (value > Theirs::MAX) {
      fault_ = "an enumeration has the unknown value " + std::to_string(static_cast<int>(value));
      return Ours{};
    }
    return static_cast<Ours>(value);
  }

  // Entries may share their bytes, so a short message could otherwise copy out to a huge one.
  template <typename Vector>
  bool within(const Vector* vector, std::size_t max_length) {
    if (vector != nullptr && (listed_ += vector->size()) > kMaxListedInAll) {
      fault_ =
          "its texts and lists are more than " + std::to_string(kMaxListedInAll) + " long in all";
      return false;
    }
    if (vector != nullptr && vector->size() > max_length) {
      fault_ = "a text or list is " + std::to_string(vector->size()) + " long; the limit is " +
               std::to_string(max_length);
      return false;
    }
    return vector != nullptr;
  }

  std::string text(const flatbuffers::String* value) {
    return within(value, kMaxTextBytes) ? value->str() : std::string{};
  }

  template <typename Value, typename Vector>
  std::vector<Value> list(const Vector* vector) {
    std::vector<Value> values;
    if (within(vector, kMaxListLength)) {
      for (const auto* entry : *vector) {
        values.push_back(read(*entry));
      }
    }
    return values;
  }

  // Read bytewise, because the verifier checks only the alignment of a vector's length.
  template <typename Number>
  static std::vector<Number> numbers(const flatbuffers::Vector<Number>* vector) {
    std::vector<Number> values(vector == nullptr ? 0 : vector->size());
    if (!values.empty()) std::memcpy(values.data(), vector->Data(), values.size() * sizeof(Number));
    for (Number& value : values) value = flatbuffers::EndianScalar(value);
    return values;
  }

  static Bytes bytes(const flatbuffers::Vector<std::uint8_t>* vector) {
    return vector == nullptr ? Bytes{} : Bytes(vector->data(), vector->data() + vector->size());
  }

  static constexpr std::size_t kMaxListedInAll = std::size_t{1} << 20;

  std::size_t listed_ = 0;
  std::string fault_;
};

}  // namespace

tl::expected<Message, std::string> decode(std::span<const std::uint8_t> bytes) {
  // Tables are read in place, which needs the alignment that a fresh allocation has.
  Bytes aligned;
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(std::uint64_t) != 0) {
    aligned.assign(bytes.begin(), bytes.end());
    bytes = aligned;
  }
  constexpr std::size_t kHeaderBytes = kPrefixBytes + 8;  // the root's offset and the identifier
  if (bytes.size() < kHeaderBytes || bytes.size() > kPrefixBytes + kMaxServerMessageBytes ||
      !flatbuffers::BufferHasIdentifier(bytes.data(), fb::MessageIdentifier(), true)) {
    return tl::make_unexpected("not a Phalanx message");
  }
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  if (!fb::VerifySizePrefixedMessageBuffer(verifier)) {
    return tl::make_unexpected("a message is damaged");
  }
  return BodyReader().read_message(*fb::GetSizePrefixedMessage(bytes.data()));
}

}  // namespace phalanx::wire
