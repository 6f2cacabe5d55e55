#pragma once

#include <memory>

#include "client/cli/command.h"

// Each is defined in the file of its name.
namespace phalanx::cli {

std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_validate_command();
std::unique_ptr<Command> make_schema_command();
std::unique_ptr<Command> make_join_command();
std::unique_ptr<Command> make_watch_command();
std::unique_ptr<Command> make_replay_command();
std::unique_ptr<Command> make_verify_command();
std::unique_ptr<Command> make_diff_command();
std::unique_ptr<Command> make_inspect_command();
std::unique_ptr<Command> make_token_command();
std::unique_ptr<Command> make_sweep_command();
std::unique_ptr<Command> make_merge_command();

}  // namespace phalanx::cli
