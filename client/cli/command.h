#pragma once

#include <ostream>
#include <string>
#include <tl/expected.hpp>

#include "config/command_line.h"
#include "config/failure.h"
#include "protocol/replay/error.h"
#include "sim/extension/extension.h"

namespace phalanx::cli {

using config::ExitStatus;
using config::fail;
using config::Failure;
using config::OrFailure;

inline tl::unexpected<Failure> fail(const replay::Error& error) {
  using Kind = replay::Error::Kind;
  if (error.kind == Kind::kIo) return fail(ExitStatus::kIoFailure, error.message);
  if (error.kind == Kind::kMismatch) return fail(ExitStatus::kMismatch, error.message);
  return fail(ExitStatus::kBadInput, error.message);
}

struct Context {
  const sim::Extensions& extensions;
  std::ostream& out;  // results
  std::ostream& err;  // warnings and progress

  void warn(const std::string& message) const { err << "warning: " << message << '\n'; }
};

// One of the commands of `phalanx`. Its flags are parsed into its own members.
class Command {
 public:
  virtual ~Command() = default;

  virtual config::Usage usage() = 0;
  virtual OrFailure<ExitStatus> run(const Context& context) = 0;
};

}  // namespace phalanx::cli
