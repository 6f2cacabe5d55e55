#pragma once

#include "client/cli/command.h"
#include "protocol/wire/messages.h"

namespace phalanx::cli {

// The exit status of a client that was refused or dropped for this reason.
inline ExitStatus status_after(wire::GoodbyeReason reason) {
  using enum wire::GoodbyeReason;
  switch (reason) {
    case kDesync:
    case kKeepsDiverging:
      return ExitStatus::kMismatch;
    case kWrongWireVersion:
    case kWrongRulesVersion:
    case kWrongExtensions:
    case kUnknownSeat:
    case kSeatTaken:
    case kSeatForfeited:
    case kTokenRequired:
    case kTokenInvalid:
    case kTokenExpired:
    case kTokenForOtherMatch:
    case kNotPermitted:
      return ExitStatus::kBadInput;
    default:
      return ExitStatus::kIoFailure;
  }
}

}  // namespace phalanx::cli
