#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "server/match/effects.h"

namespace phalanx::match {

// A value that is worked out off the tick's thread. Work whose Task has gone is skipped, so clients
// that come and go cannot pile it up.
template <class Value>
class Task {
 public:
  Task(Effects& effects, std::function<Value()> work) : state_(std::make_shared<State>()) {
    state_->work = std::move(work);
    effects.emplace_back(RunJob{[weak = std::weak_ptr(state_)] {
      if (const auto state = weak.lock()) {
        state->value.emplace(state->work());
        state->work = nullptr;
        state->is_done = true;
      }
    }});
  }

  // Null until the work is done.
  const Value* result() const { return state_->is_done ? &*state_->value : nullptr; }

 private:
  struct State {
    std::function<Value()> work;
    std::optional<Value> value;
    std::atomic<bool> is_done = false;
  };

  std::shared_ptr<State> state_;
};

}  // namespace phalanx::match
