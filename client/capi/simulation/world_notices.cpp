#include "client/capi/simulation/world_notices.h"

#include "protocol/desync/news.h"
#include "sim/world.h"

namespace phalanx::capi {

void WorldNotices::collect(const sim::World& world) {
  for (const wire::Notice& notice : desync::notices_of(world)) notices_.add(notice);
}

void WorldNotices::describe_result(const sim::World& world, sim::TickHashes hashes,
                                   phalanx_result* result) {
  end_.reset();
  if (world.outcome().finished() || raw(world.tick()) >= world.scenario().time_limit_ticks) {
    end_ = desync::result_of(world, hashes, desync::end_cause_of(world));
  }
  fill_result(end_, "this world's battle is not finished", result);
}

}  // namespace phalanx::capi
