#pragma once

#include <functional>
#include <string>
#include <tl/expected.hpp>

#include "config/command_line/flags.h"
#include "config/scenario_loader.h"
#include "protocol/replay/error.h"

namespace phalanx::config {

// Why a program stops: the message is for stderr.
struct Failure {
  ExitStatus status = ExitStatus::kBadInput;
  std::string message;
};

template <class Value>
using OrFailure = tl::expected<Value, Failure>;

inline tl::unexpected<Failure> fail(ExitStatus status, std::string message) {
  return tl::unexpected(Failure{status, std::move(message)});
}

tl::unexpected<Failure> fail(const LoadError& error);
tl::unexpected<Failure> fail(const replay::Error& error);

using Warn = std::function<void(const std::string& message)>;

// The scenario, once its warnings are told.
OrFailure<LoadedScenario> or_failure(LoadResult loaded, const Warn& warn);

}  // namespace phalanx::config
