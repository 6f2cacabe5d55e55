#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "server/match/limits.h"

namespace phalanx::match {

struct Rate {
  std::size_t count = 1;
  Duration per = std::chrono::seconds(1);
  Duration burst = std::chrono::seconds(2);  // this long's worth may come at once
};

// Tells when something happens too often. Each event takes its share of time to be paid off.
class RateMeter {
 public:
  // An event that is refused does not count.
  bool admit(const Rate& rate, Instant now) {
    const Duration share =
        rate.per / static_cast<std::int64_t>(std::max<std::size_t>(rate.count, 1));
    const Instant paid_off = std::max(paid_off_at_, now) + share;
    if (rate.count == 0 || paid_off - now > rate.burst) return false;
    paid_off_at_ = paid_off;
    return true;
  }

  bool is_idle(Instant now) const { return paid_off_at_ <= now; }

 private:
  Instant paid_off_at_ = Instant::min();
};

}  // namespace phalanx::match
