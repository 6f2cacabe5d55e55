#pragma once

#include <ostream>
#include <string>
#include <tl/expected.hpp>

#include "config/command_line/failure.h"
#include "config/command_line/flags.h"
#include "sim/extension/extension.h"

namespace phalanx::cli {

using config::ExitStatus;
using config::fail;
using config::Failure;
using config::OrFailure;

// What a shell reports for a command that a signal ended, less the signal's number.
inline constexpr int kSignalStatusBase = 128;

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
