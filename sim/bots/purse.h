#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/bots/survey.h"

namespace phalanx::bots {

// What is left of a team's stocks after the orders that the bot has chosen so far in this call.
class Purse {
 public:
  explicit Purse(const Survey& survey) {
    for (std::int32_t resource = 0; resource < std::ssize(survey.scenario().resources); ++resource)
      left_milli_.push_back(
          survey.world.game().stock_milli(survey.team, sim::ResourceId{resource}));
  }

  bool can_pay(const sim::Amounts& price_milli, std::int64_t times = 1) const {
    for (std::size_t resource = 0; resource < price_milli.size(); ++resource) {
      if (left_milli_[resource] < price_milli[resource] * times) return false;
    }
    return true;
  }

  // Also for saving up: a stock that falls short is emptied.
  void set_aside(const sim::Amounts& price_milli, std::int64_t times = 1) {
    for (std::size_t resource = 0; resource < price_milli.size(); ++resource) {
      std::int64_t& left = left_milli_[resource];
      left = std::max<std::int64_t>(0, left - price_milli[resource] * times);
    }
  }

 private:
  std::vector<std::int64_t> left_milli_;
};

}  // namespace phalanx::bots
