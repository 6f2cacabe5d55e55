#pragma once

// The messages of protocol/schema/message.fbs, which documents their fields, as plain values.
// Simulation types travel as encoded payloads, so that a thin client needs no simulation.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace phalanx::wire {

inline constexpr std::uint32_t kWireVersion = 1;

using Bytes = std::vector<std::uint8_t>;

enum class Role : std::uint8_t { kPeer, kThin };
enum class Pace : std::uint8_t { kRealtime, kLockstep };

struct Hello {
  std::uint32_t wire_version = kWireVersion;
  Role role = Role::kPeer;
  std::string name;
  std::vector<std::string> seats;
  std::string token;
  bool closes_orders = false;
  std::uint32_t rules_version = 0;
  std::vector<std::string> extensions;
  std::uint8_t frame_window = 0;
  std::string build;
  bool starts_unready = false;
  std::vector<std::string> features;
  bool keeps_readiness = false;
  bool wants_notices = false;
};

enum class OrderRefusal : std::uint8_t {
  kNone,
  kNotSeated,
  kStaleSequence,
  kInvalid,
  kNotAllowed,
  kTooEarly,
  kTooMany,
  kMatchOver,
  kNotVisible,
  kOther = 255,  // read for any that this build does not know
};

struct OrderResult {
  std::uint8_t team = 0;
  std::uint32_t sequence = 0;
  std::uint32_t tick = 0;
  OrderRefusal refusal = OrderRefusal::kNone;
  std::string detail;
};

struct SeatGrant {
  std::uint8_t team = 0;
  std::uint32_t next_sequence = 0;
  std::vector<OrderResult> recent_results;
};

struct Welcome {
  std::uint32_t client_id = 0;
  Pace pace = Pace::kRealtime;
  std::uint32_t tick_rate_hz = 0;
  std::uint32_t tick = 0;
  std::vector<std::string> teams;
  std::vector<SeatGrant> seats;
  Bytes payload;
  std::uint8_t frame_window = 0;
  Bytes presentation;
  std::uint32_t scenario_bytes = 0;
  std::uint32_t run_id = 0;
};

enum class GoodbyeReason : std::uint8_t {
  kLeft,
  kMatchOver,
  kWrongWireVersion,
  kWrongRulesVersion,
  kWrongExtensions,
  kUnknownSeat,
  kSeatTaken,
  kSeatReclaimed,
  kServerFull,
  kBadMessage,
  kHandshakeTimeout,
  kHeartbeatTimeout,
  kOutboxFull,
  kTooFarBehind,
  kStalled,
  kDesync,
  kKeepsDiverging,
  kConnectionLost,
  kTokenRequired,
  kTokenInvalid,
  kTokenExpired,
  kTokenForOtherMatch,
  kNotPermitted,
  kOriginRefused,
  kSeatForfeited,
  kKicked,
  kShuttingDown,
  kTooManyConnections,
  kMessageTooLarge,
  kTooManyRequests,
  kTooManyOrders,
  kOrderTooLarge,
  kTooManySnapshots,
  kOther = 255,  // read for any that this build does not know
};
inline constexpr GoodbyeReason kLastGoodbyeReason = GoodbyeReason::kTooManySnapshots;

struct Goodbye {
  GoodbyeReason reason = GoodbyeReason::kLeft;
  std::string detail;
};

struct Ping {
  std::uint32_t stamp = 0;
};

struct Pong {
  std::uint32_t stamp = 0;
};

struct SubmitOrder {
  std::uint8_t team = 0;
  std::uint32_t sequence = 0;
  std::uint32_t wanted_tick = 0;
  Bytes payload;
};

enum class NoticeKind : std::uint8_t {
  kMessage,
  kOrderFailed,
  kOther = 255,  // read for any that this build does not know
};

struct Notice {
  NoticeKind kind = NoticeKind::kMessage;
  std::uint32_t tick = 0;
  std::optional<std::uint8_t> team;
  std::string text;
  std::optional<std::array<float, 2>> place_cm;
  std::uint8_t order_kind = 0;
  std::optional<std::uint32_t> sequence;

  bool operator==(const Notice&) const = default;
};

struct CloseOrders {
  std::uint32_t tick = 0;
};

struct SnapshotChunk {
  std::uint32_t tick = 0;
  std::uint32_t total_bytes = 0;
  std::uint32_t offset = 0;
  Bytes data;
};

struct SnapshotProgress {
  std::uint32_t received_bytes = 0;
};

struct SealedTick {
  std::uint32_t tick = 0;
  Bytes payload;
  std::vector<std::uint8_t> vacated_seats;
};

struct HashReport {
  std::uint32_t tick = 0;
  std::uint64_t state_hash = 0;
  std::uint64_t grid_hash = 0;

  bool operator==(const HashReport&) const = default;
};

struct WorldPart {
  static constexpr std::int32_t kGrid = -1;

  std::int32_t table = 0;
  std::int32_t min_key = 0;
  std::int32_t max_key = 0;
};

struct Probe {
  std::uint32_t tick = 0;
  std::vector<WorldPart> parts;
  bool wants_contents = false;
};

struct ProbeReply {
  std::uint32_t tick = 0;
  std::vector<std::uint64_t> hashes;
  Bytes rows;
  Bytes cells;
};

struct DesyncReport {
  std::uint32_t tick = 0;
  std::string table;
  std::int32_t key = 0;
  std::string field;
  std::optional<std::int32_t> server_value;
  std::optional<std::int32_t> peer_value;
  std::optional<std::array<std::int32_t, 2>> cell;
  std::vector<std::int32_t> server_uids;
  std::vector<std::int32_t> peer_uids;
  std::string note;
};

struct Subscribe {
  Bytes payload;
};

struct FrameData {
  Bytes payload;
};

struct FrameAck {};

struct ClientStatus {
  std::string name;
  Role role = Role::kPeer;
  std::vector<std::uint8_t> seats;
  std::uint32_t lag_ticks = 0;
  std::uint32_t id = 0;
  std::uint32_t round_trip_ms = 0;
};

enum class SeatState : std::uint8_t {
  kEmpty,
  kLoading,
  kUnready,
  kReady,
  kAway,
  kHolding,
  kBot,
  kForfeited,
};

enum class Absence : std::uint8_t { kHold, kBot, kForfeit };

struct SeatStatus {
  std::string name;
  std::string alliance;
  SeatState state = SeatState::kEmpty;
  std::string player;
  bool is_required = false;
  std::uint32_t pauses_left = 0;
  std::uint32_t grace_left_ms = 0;
  Absence on_absence = Absence::kHold;
};

enum class EndCause : std::uint8_t {
  kDecided,
  kTickLimit,
  kStopped,
  kDesync,
  kAbandoned,
  kNotReady
};

enum class SeatOutcome : std::uint8_t {
  kUndecided,
  kWon,
  kLost,
  kDrew,
  kSurrendered,
  kForfeited,
  kAbandoned,
};

struct SeatResult {
  std::string name;
  std::string alliance;
  SeatOutcome outcome = SeatOutcome::kUndecided;
  SeatState state = SeatState::kEmpty;
  std::string player;
  std::uint32_t units_alive = 0;
  std::uint32_t orders = 0;
  std::uint32_t pauses = 0;
  std::uint32_t disconnects = 0;
};

struct MatchEnd {
  EndCause cause = EndCause::kDecided;
  std::uint32_t tick = 0;
  std::uint64_t state_hash = 0;
  std::uint64_t grid_hash = 0;
  std::string winner;
  std::string detail;
  std::vector<SeatResult> seats;
  std::string ending;
};

enum class Phase : std::uint8_t { kWaiting, kPlaying, kPaused, kEnded };
enum class Load : std::uint8_t { kNormal, kSheddingFrames, kSlowed };

struct PlaybackStatus {
  std::uint32_t first_tick = 0;
  std::uint32_t last_tick = 0;
  bool paused = false;
  std::uint32_t speed_percent = 100;
  std::optional<MatchEnd> end;
};

struct MatchStatus {
  std::uint32_t tick = 0;
  std::uint64_t state_hash = 0;
  std::uint64_t grid_hash = 0;
  std::uint32_t waiting_for = 0;
  std::uint32_t desyncs = 0;
  std::uint32_t late_ticks = 0;
  std::vector<ClientStatus> clients;
  std::optional<PlaybackStatus> playback;
  Phase phase = Phase::kWaiting;
  std::uint32_t phase_left_ms = 0;
  std::optional<std::uint8_t> paused_by;
  std::vector<SeatStatus> seats;
  Load load = Load::kNormal;
  std::uint32_t speed_percent = 100;
  std::uint32_t peer_count = 0;
  std::uint32_t thin_client_count = 0;
};

struct SetReady {
  bool ready = true;
};

struct SetPaused {
  bool paused = true;
};

enum class PauseRefusal : std::uint8_t {
  kNone,
  kNotSeated,
  kWrongPhase,
  kNoneLeft,
  kNotYours,
  kOther = 255,  // read for any that this build does not know
};

struct PauseResult {
  bool paused = true;
  PauseRefusal refusal = PauseRefusal::kNone;
};

enum class PlaybackAction : std::uint8_t { kPause, kPlay, kSetSpeedPercent, kSeekTick };

struct PlaybackControl {
  PlaybackAction action = PlaybackAction::kPause;
  std::uint32_t value = 0;
};

using Message =
    std::variant<Hello, Welcome, Goodbye, Ping, Pong, SubmitOrder, OrderResult, CloseOrders,
                 SnapshotChunk, SnapshotProgress, SealedTick, HashReport, Subscribe, FrameData,
                 FrameAck, MatchStatus, PlaybackControl, MatchEnd, Probe, ProbeReply, DesyncReport,
                 SetReady, SetPaused, PauseResult, Notice>;

// The stable names that logs and metrics use, such as "heartbeat_timeout".
std::string_view name_of(GoodbyeReason reason);
std::string_view name_of(OrderRefusal refusal);
std::string_view name_of(EndCause cause);
std::string_view name_of(SeatState state);
std::string_view name_of(SeatOutcome outcome);
std::string_view name_of(Phase phase);
std::string_view name_of(Load load);
std::string_view name_of(PauseRefusal refusal);

// "seat_taken: red is held by ...", for a person to read.
std::string describe(const Goodbye& goodbye);

}  // namespace phalanx::wire
