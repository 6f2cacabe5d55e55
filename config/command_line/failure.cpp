#include "config/command_line/failure.h"

namespace phalanx::config {

tl::unexpected<Failure> fail(const LoadError& error) {
  return fail(error.io_failure ? ExitStatus::kIoFailure : ExitStatus::kBadInput, to_string(error));
}

tl::unexpected<Failure> fail(const replay::Error& error) {
  using Kind = replay::Error::Kind;
  if (error.kind == Kind::kIo) return fail(ExitStatus::kIoFailure, error.message);
  if (error.kind == Kind::kMismatch) return fail(ExitStatus::kMismatch, error.message);
  return fail(ExitStatus::kBadInput, error.message);
}

OrFailure<LoadedScenario> or_failure(LoadResult loaded, const Warn& warn) {
  if (!loaded) return fail(loaded.error());
  for (const Diagnostic& warning : loaded->warnings) warn(to_string(warning));
  return std::move(*loaded);
}

}  // namespace phalanx::config
