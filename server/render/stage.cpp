#include "server/render/stage.h"

#include <algorithm>
#include <map>
#include <utility>

#include "server/render/audience/audience.h"
#include "server/render/feed/view_queue.h"
#include "server/render/stream/frame_stream.h"
#include "server/render/styles/style_book.h"

namespace phalanx::render {

// The players' views or the spectators', with the audiences that they reach.
struct Broadcast {
  Broadcast(Duration delay, std::size_t budget_bytes) : queue(delay, budget_bytes) {}

  struct Room {
    Room(const StyleBook& book, std::optional<sim::AllianceId> alliance)
        : audience(book, alliance) {}

    Audience audience;
    std::map<ViewerId, FrameStream> viewers;
  };

  void advance(Time now) {
    while (auto publication = queue.pop_due(now)) {
      for (auto& [alliance, room] : rooms) {
        if (room.viewers.empty()) continue;
        const Happenings happenings = room.audience.take(*publication);
        for (auto& [id, viewer] : room.viewers) viewer.observe(happenings);
      }
      latest = {.view = std::move(publication->view), .due = publication->due, .repeat = true};
    }
  }

  ViewQueue queue;
  Publication latest;  // without its events, for an audience that wakes
  std::map<std::optional<sim::AllianceId>, Room> rooms;
};

struct Stage::Parts {
  Parts(sim::Scenario scenario, const frames::Presentation& presentation, StageOptions options)
      : book(std::move(scenario), presentation),
        delay(std::clamp<Duration>(options.spectator_delay, {}, kMaxSpectatorDelay)),
        game_in_every_frame(options.game_in_every_frame),
        scratch(options.workers ? std::move(options.workers) : sim::make_thread_pool(1)),
        live({}, 0),
        delayed(delay, options.delay_budget_bytes) {
    if (book.map && options.sends_map) map_pieces = frames::encode_map(*book.map);
  }

  struct Placement {
    Broadcast* broadcast = nullptr;
    Broadcast::Room* room = nullptr;
    FrameStream* stream = nullptr;
  };

  bool delays() const { return delay > Duration::zero(); }

  StyleBook book;
  std::vector<frames::MapPiece> map_pieces;
  const Duration delay;
  const bool game_in_every_frame;
  FrameScratch scratch;
  Broadcast live;
  Broadcast delayed;
  std::map<ViewerId, Placement> placements;
  bool finished = false;
};

Stage::Stage(sim::Scenario scenario, const frames::Presentation& presentation, StageOptions options)
    : parts_(std::make_unique<Parts>(std::move(scenario), presentation, std::move(options))) {}

Stage::~Stage() = default;

std::shared_ptr<const frames::Map> Stage::map() const { return parts_->book.map; }

void Stage::publish(std::shared_ptr<const RenderView> view, Time now) {
  if (parts_->delays()) parts_->delayed.queue.push(view, now);
  parts_->live.queue.push(std::move(view), now);
}

void Stage::add_viewer(ViewerId viewer, std::optional<sim::TeamId> team,
                       const frames::Subscription& subscription) {
  remove_viewer(viewer);
  const StyleBook& book = parts_->book;
  const bool delayed = !team && parts_->delays();
  Broadcast& broadcast = delayed ? parts_->delayed : parts_->live;
  const auto alliance = team ? std::optional(book.scenario.alliance_of(*team)) : std::nullopt;
  Broadcast::Room& room = broadcast.rooms.try_emplace(alliance, book, alliance).first->second;
  if (room.viewers.empty() && broadcast.latest.view) room.audience.take(broadcast.latest);

  frames::Setup setup = book.setup_for(subscription);
  if (team) setup.team = static_cast<std::uint8_t>(*team);
  setup.fog = room.audience.fogged();
  setup.delay_s = delayed ? static_cast<float>(seconds_of(parts_->delay)) : 0;
  std::span<const frames::MapPiece> map_pieces;
  if (setup.map) map_pieces = parts_->map_pieces;
  FrameStream& added = room.viewers
                           .try_emplace(viewer, book, room.audience, std::move(setup), map_pieces,
                                        subscription, parts_->game_in_every_frame)
                           .first->second;
  if (parts_->finished) added.finish();
  parts_->placements[viewer] = {&broadcast, &room, &added};
}

void Stage::subscribe(ViewerId viewer, const frames::Subscription& subscription) {
  parts_->placements.at(viewer).stream->subscribe(subscription);
}

void Stage::remove_viewer(ViewerId viewer) {
  const auto placement = parts_->placements.extract(viewer);
  if (placement.empty()) return;
  Broadcast::Room& room = *placement.mapped().room;
  room.viewers.erase(viewer);
  if (room.viewers.empty()) room.audience.rest();
}

void Stage::advance(Time now) {
  parts_->live.advance(now);
  parts_->delayed.advance(parts_->finished ? Time::max() : now);
}

std::optional<std::vector<std::uint8_t>> Stage::poll_frame(ViewerId viewer, Time now) {
  advance(now);
  return poll_present_view(viewer, now);
}

std::optional<std::vector<std::uint8_t>> Stage::poll_present_view(ViewerId viewer, Time now) {
  FrameStream& stream = *parts_->placements.at(viewer).stream;
  const std::optional<Time> due = stream.next_frame_time();
  if (!due || *due > now) return std::nullopt;
  return stream.make_frame(parts_->scratch, now);
}

std::optional<Time> Stage::next_frame_time(ViewerId viewer, Time now) const {
  const Parts::Placement& placement = parts_->placements.at(viewer);
  std::optional<Time> next = placement.stream->next_frame_time();
  if (const std::optional<Time> view_due = placement.broadcast->queue.next_due()) {
    const Time after_view =
        parts_->finished ? now : std::max(*view_due, placement.stream->rate_allows_at());
    next = std::min(next.value_or(after_view), after_view);
  }
  return next ? std::optional(std::max(*next, now)) : std::nullopt;
}

void Stage::finish() {
  parts_->finished = true;
  for (const auto& [id, placement] : parts_->placements) placement.stream->finish();
}

}  // namespace phalanx::render
