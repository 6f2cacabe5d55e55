#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "protocol/frames/batches.h"
#include "protocol/frames/reports.h"
#include "server/render/audience/game_report.h"

// What a viewer has yet to be told, however many frames it skips.
namespace phalanx::render {

// Keeps the newest, and counts the rest.
template <class OneShot>
struct OneShotBacklog {
  std::deque<OneShot> waiting;
  std::uint32_t dropped = 0;

  void add(const OneShot& one_shot) {
    if (waiting.size() == frames::kMaxOneShots) {
      waiting.pop_front();
      ++dropped;
    }
    waiting.push_back(one_shot);
  }

  void clear() {
    waiting.clear();
    dropped = 0;
  }
};

// Keeps one event of each kind for each subject, with their counts added up.
class HudBacklog {
 public:
  void add(const frames::HudEvent& event) {
    constexpr std::size_t kMaxEvents = 65'536;
    const std::pair key{event.subject, event.kind};
    if (const auto found = places_.find(key); found != places_.end()) {
      events_[found->second].count += event.count;
    } else if (events_.size() < kMaxEvents) {
      places_.emplace(key, events_.size());
      events_.push_back(event);
    }
  }

  std::vector<frames::HudEvent> take() {
    places_.clear();
    return std::exchange(events_, {});
  }

 private:
  std::vector<frames::HudEvent> events_;
  std::map<std::pair<std::int32_t, frames::HudEventKind>, std::size_t> places_;
};

// Keeps the oldest.
class GameBacklog {
 public:
  void add(const GameNews& news) {
    constexpr std::size_t kMaxFallen = 1'048'576;
    constexpr std::size_t kMaxEvents = 65'536;
    append(news.fallen, kMaxFallen, waiting_.fallen);
    append(news.events, kMaxEvents, waiting_.events);
  }

  void move_into(frames::Game& game) {
    game.fallen = std::exchange(waiting_.fallen, {});
    game.events = std::exchange(waiting_.events, {});
  }

 private:
  template <class Item>
  static void append(const std::vector<Item>& more, std::size_t most, std::vector<Item>& items) {
    items.insert(items.end(), more.begin(),
                 more.begin() + std::min(more.size(), most - items.size()));
  }

  GameNews waiting_;
};

}  // namespace phalanx::render
