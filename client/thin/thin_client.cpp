#include "client/thin/thin_client.h"

#include <utility>
#include <variant>

namespace phalanx::client {
namespace {

// Half a second at the highest rate.
constexpr std::size_t kMaxBufferedFrames = 120;

}  // namespace

ThinClient::ThinClient(const ThinOptions& options)
    : uses_jitter_buffer_(options.uses_jitter_buffer) {
  wire::Hello hello{.role = wire::Role::kThin,
                    .name = options.name,
                    .token = options.token,
                    .frame_window = options.frame_window,
                    .starts_unready = options.starts_unready,
                    .wants_notices = true};
  if (!options.seat.empty()) hello.seats = {options.seat};
  send(std::move(hello));
  subscribe(options.subscription);
}

bool ThinClient::receive(const wire::Message& message, wire::Instant now) {
  if (goodbye()) return false;
  if (const auto* frame = std::get_if<wire::FrameData>(&message)) return receive_frame(*frame, now);

  playout_.observe(message);
  observe(message);
  return false;
}

bool ThinClient::receive_frame(const wire::FrameData& data, wire::Instant now) {
  auto frame = frames::read_frame(data.payload);
  if (!frame) {
    reject(frame.error());
    return false;
  }
  send(wire::FrameAck{});
  if (frame->header.map_only) {
    decode(std::move(*frame));
    return false;
  }
  if (!uses_jitter_buffer_) return show(std::move(*frame));
  playout_.on_arrival(frame->header.tick, now);
  buffered_.push_back(std::move(*frame));
  return buffered_.size() > kMaxBufferedFrames && show_oldest();
}

bool ThinClient::advance(wire::Instant now) {
  playout_.advance(now);
  return has_buffered_frames() && playout_.is_due(buffered_.front().header.tick) && show_oldest();
}

bool ThinClient::show_oldest() {
  frames::Frame frame = std::move(buffered_.front());
  buffered_.pop_front();
  return show(std::move(frame));
}

bool ThinClient::show(frames::Frame frame) {
  playout_.show(frame.header.tick);
  return decode(std::move(frame));
}

bool ThinClient::decode(frames::Frame frame) {
  const auto applied = decoder_.apply(std::move(frame));
  if (!applied) reject(applied.error());
  return applied.has_value();
}

void ThinClient::subscribe(const frames::Subscription& subscription) {
  send(wire::Subscribe{frames::write_subscription(subscription)});
}

std::optional<std::uint32_t> ThinClient::submit_order(wire::Bytes order) {
  if (own_teams().empty()) return std::nullopt;
  return send_order(own_teams().front(), /*wanted_tick=*/0, std::move(order));
}

}  // namespace phalanx::client
