#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/cli/orders/translator.h"

namespace phalanx::cli {

// What became of the orders that had an effect in the recording. The others are given too, where
// they can be, but are not counted.
struct OrderCounts {
  struct Lapses {
    std::int64_t count = 0;
    sim::Tick first_tick{};  // in the recording
    std::string first_order;
  };

  std::int64_t lapsed() const;

  std::int64_t applied = 0;
  std::map<Lapse, Lapses> lapses;
  std::vector<std::string> doubts;  // what may have been mistranslated
};

// Gives a recording's orders to another battle, each at its time.
class OrderReplay {
 public:
  // `recorded` outlives it, and the world is at tick 0.
  OrderReplay(const RecordedBattle& recorded, const sim::World& world);

  sim::TickInput next_input(const sim::World& world);
  // After the step with that input.
  void note_step(const sim::World& world, const sim::TickInput& input);
  // Once the battle has stopped.
  OrderCounts finish(const sim::World& world);

 private:
  tl::expected<sim::TeamOrder, LapseCause> adapt(const sim::World& world,
                                                 const RecordedOrder& order) const;
  void count_lapse(const RecordedOrder& order, const LapseCause& cause);

  const RecordedBattle& recorded_;
  Translator translator_;
  std::size_t next_ = 0;
  std::vector<const RecordedOrder*> given_;  // in the last input
  OrderCounts counts_;
  std::int64_t opaque_orders_ = 0;
};

}  // namespace phalanx::cli
