#include <phalanx_schema/message_generated.h>

#include "protocol/wire/codec.h"
#include "protocol/wire/text.h"

namespace phalanx::wire {
namespace {

// Builds the table for each kind of message.
class BodyWriter {
 public:
  explicit BodyWriter(flatbuffers::FlatBufferBuilder& out) : out_(out) {}

  auto write(const Hello& m) {
    return fb::CreateHello(out_, m.wire_version, static_cast<fb::Role>(m.role), text(m.name),
                           texts(m.seats), text(m.token), m.closes_orders, m.rules_version,
                           texts(m.extensions), m.frame_window, text(m.build), m.starts_unready,
                           m.features.empty() ? 0 : texts(m.features), m.keeps_readiness,
                           m.wants_notices);
  }
  auto write(const OrderResult& m) {
    return fb::CreateOrderResult(out_, m.team, m.sequence, m.tick,
                                 static_cast<fb::OrderRefusal>(m.refusal), text(m.detail));
  }
  auto write(const SeatGrant& m) {
    return fb::CreateSeatGrant(out_, m.team, m.next_sequence,
                               tables<fb::OrderResult>(m.recent_results));
  }
  auto write(const ClientStatus& m) {
    return fb::CreateClientStatus(out_, text(m.name), static_cast<fb::Role>(m.role),
                                  out_.CreateVector(m.seats), m.lag_ticks, m.id, m.round_trip_ms);
  }
  auto write(const SeatStatus& m) {
    return fb::CreateSeatStatus(
        out_, text(m.name), text(m.alliance), static_cast<fb::SeatState>(m.state), text(m.player),
        m.is_required, m.pauses_left, m.grace_left_ms, static_cast<fb::Absence>(m.on_absence));
  }
  auto write(const SeatResult& m) {
    return fb::CreateSeatResult(out_, text(m.name), text(m.alliance),
                                static_cast<fb::SeatOutcome>(m.outcome),
                                static_cast<fb::SeatState>(m.state), text(m.player), m.units_alive,
                                m.orders, m.pauses, m.disconnects);
  }
  auto write(const Welcome& m) {
    return fb::CreateWelcome(out_, m.client_id, static_cast<fb::Pace>(m.pace), m.tick_rate_hz,
                             m.tick, texts(m.teams), tables<fb::SeatGrant>(m.seats),
                             payload(m.payload), m.frame_window, payload(m.presentation),
                             m.scenario_bytes, m.run_id);
  }
  auto write(const Goodbye& m) {
    return fb::CreateGoodbye(out_, static_cast<fb::GoodbyeReason>(m.reason), text(m.detail));
  }
  auto write(const Ping& m) { return fb::CreatePing(out_, m.stamp); }
  auto write(const Pong& m) { return fb::CreatePong(out_, m.stamp); }
  auto write(const SubmitOrder& m) {
    return fb::CreateSubmitOrder(out_, m.team, m.sequence, m.wanted_tick, payload(m.payload));
  }
  auto write(const Notice& m) {
    const auto [x_cm, y_cm] = m.place_cm.value_or(std::array<float, 2>{});
    return fb::CreateNotice(out_, static_cast<fb::NoticeKind>(m.kind), m.tick,
                            static_cast<std::int8_t>(m.team ? *m.team : -1), text(m.text),
                            m.place_cm.has_value(), x_cm, y_cm, m.order_kind,
                            m.sequence.has_value(), m.sequence.value_or(0));
  }
  auto write(const CloseOrders& m) { return fb::CreateCloseOrders(out_, m.tick); }
  auto write(const SnapshotChunk& m) {
    return fb::CreateSnapshotChunk(out_, m.tick, m.total_bytes, m.offset, payload(m.data));
  }
  auto write(const SnapshotProgress& m) {
    return fb::CreateSnapshotProgress(out_, m.received_bytes);
  }
  auto write(const SealedTick& m) {
    return fb::CreateSealedTick(out_, m.tick, payload(m.payload),
                                out_.CreateVector(m.vacated_seats));
  }
  auto write(const HashReport& m) {
    return fb::CreateHashReport(out_, m.tick, m.state_hash, m.grid_hash);
  }
  auto write(const Subscribe& m) { return fb::CreateSubscribe(out_, payload(m.payload)); }
  auto write(const FrameData& m) { return fb::CreateFrameData(out_, payload(m.payload)); }
  auto write(const FrameAck& /*m*/) { return fb::CreateFrameAck(out_); }
  auto write(const MatchEnd& m) {
    return fb::CreateMatchEnd(
        out_, static_cast<fb::EndCause>(m.cause), m.tick, m.state_hash, m.grid_hash, text(m.winner),
        text(m.detail), tables<fb::SeatResult>(m.seats), m.ending.empty() ? 0 : text(m.ending));
  }
  auto write(const MatchStatus& m) {
    flatbuffers::Offset<fb::PlaybackStatus> playback;
    if (m.playback) {
      const auto end = m.playback->end ? write(*m.playback->end) : 0;
      playback = fb::CreatePlaybackStatus(out_, m.playback->first_tick, m.playback->last_tick,
                                          m.playback->paused, m.playback->speed_percent, end);
    }
    return fb::CreateMatchStatus(out_, m.tick, m.state_hash, m.grid_hash, m.waiting_for, m.desyncs,
                                 m.late_ticks, tables<fb::ClientStatus>(m.clients), playback,
                                 static_cast<fb::Phase>(m.phase), m.phase_left_ms, m.paused_by,
                                 tables<fb::SeatStatus>(m.seats), static_cast<fb::Load>(m.load),
                                 m.speed_percent, m.peer_count, m.thin_client_count);
  }
  auto write(const SetReady& m) { return fb::CreateSetReady(out_, m.ready); }
  auto write(const SetPaused& m) { return fb::CreateSetPaused(out_, m.paused); }
  auto write(const PauseResult& m) {
    return fb::CreatePauseResult(out_, m.paused, static_cast<fb::PauseRefusal>(m.refusal));
  }
  auto write(const PlaybackControl& m) {
    return fb::CreatePlaybackControl(out_, static_cast<fb::PlaybackAction>(m.action), m.value);
  }
  auto write(const Probe& m) {
    std::vector<fb::WorldPart> parts;
    parts.reserve(m.parts.size());
    for (const WorldPart& part : m.parts)
      parts.emplace_back(part.table, part.min_key, part.max_key);
    return fb::CreateProbe(out_, m.tick, out_.CreateVectorOfStructs(parts), m.wants_contents);
  }
  auto write(const ProbeReply& m) {
    return fb::CreateProbeReply(out_, m.tick, out_.CreateVector(m.hashes), payload(m.rows),
                                payload(m.cells));
  }
  auto write(const DesyncReport& m) {
    const auto x = m.cell ? std::optional((*m.cell)[0]) : std::nullopt;
    const auto y = m.cell ? std::optional((*m.cell)[1]) : std::nullopt;
    return fb::CreateDesyncReport(out_, m.tick, text(m.table), m.key, text(m.field), m.server_value,
                                  m.peer_value, x, y, out_.CreateVector(m.server_uids),
                                  out_.CreateVector(m.peer_uids), text(m.note));
  }

 private:
  template <typename Table>
  using List = flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<Table>>>;

  // An explanation that runs long is cut, since the receiver would refuse the whole message.
  flatbuffers::Offset<flatbuffers::String> text(const std::string& value) {
    return out_.CreateString(value.data(), cut_text(value, kMaxTextBytes).size());
  }

  List<flatbuffers::String> texts(const std::vector<std::string>& values) {
    return out_.CreateVectorOfStrings(values);
  }

  template <typename Table, typename Value>
  List<Table> tables(const std::vector<Value>& values) {
    std::vector<flatbuffers::Offset<Table>> offsets;
    offsets.reserve(values.size());
    for (const Value& value : values) {
      offsets.push_back(write(value));
    }
    return out_.CreateVector(offsets);
  }

  // Aligned, so that a browser can lay typed arrays over a frame where it arrived.
  flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> payload(const Bytes& bytes) {
    constexpr std::size_t kAlignmentBytes = 16;
    out_.ForceVectorAlignment(bytes.size(), 1, kAlignmentBytes);
    return out_.CreateVector(bytes);
  }

  flatbuffers::FlatBufferBuilder& out_;
};

template <typename Table>
void finish_message(flatbuffers::FlatBufferBuilder& out, flatbuffers::Offset<Table> body) {
  fb::FinishSizePrefixedMessageBuffer(
      out, fb::CreateMessage(out, fb::MessageBodyTraits<Table>::enum_value, body.Union()));
}

}  // namespace

Bytes encode(const Message& message) {
  flatbuffers::FlatBufferBuilder out;
  std::visit([&out](const auto& body) { finish_message(out, BodyWriter(out).write(body)); },
             message);
  return {out.GetBufferPointer(), out.GetBufferPointer() + out.GetSize()};
}

}  // namespace phalanx::wire
