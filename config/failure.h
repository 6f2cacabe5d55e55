#pragma once

#include <functional>
#include <string>
#include <tl/expected.hpp>

#include "config/command_line.h"
#include "config/scenario_loader.h"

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

inline tl::unexpected<Failure> fail(const LoadError& error) {
  return fail(error.io_failure ? ExitStatus::kIoFailure : ExitStatus::kBadInput, to_string(error));
}

using Warn = std::function<void(const std::string& message)>;

// The scenario, once its warnings are told.
inline OrFailure<LoadedScenario> or_failure(LoadResult loaded, const Warn& warn) {
  if (!loaded) return fail(loaded.error());
  for (const Diagnostic& warning : loaded->warnings) warn(to_string(warning));
  return std::move(*loaded);
}

}  // namespace phalanx::config
