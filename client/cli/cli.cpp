#include "client/cli/cli.h"

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <memory>

#include "client/cli/commands/commands.h"
#include "client/cli/output/text.h"
#include "protocol/replay/build_info.h"
#include "protocol/wire/messages.h"

namespace phalanx::cli {
namespace {

std::vector<std::unique_ptr<Command>> make_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(make_run_command());
  commands.push_back(make_validate_command());
  commands.push_back(make_schema_command());
  commands.push_back(make_join_command());
  commands.push_back(make_watch_command());
  commands.push_back(make_replay_command());
  commands.push_back(make_verify_command());
  commands.push_back(make_diff_command());
  commands.push_back(make_inspect_command());
  commands.push_back(make_token_command());
  commands.push_back(make_sweep_command());
  commands.push_back(make_merge_command());
  return commands;
}

config::Usage program_usage() {
  return {.name = "phalanx",
          .summary = "Simulates, joins, watches and checks deterministic battles.",
          .example =
              "phalanx run config/scenarios/skirmish_1k.toml --record skirmish.phx\n"
              "phalanx verify skirmish.phx"};
}

ExitStatus dispatch(std::vector<std::string> arguments, const Context& context) {
  const std::vector<std::unique_ptr<Command>> commands = make_commands();
  std::vector<config::Usage> usages;
  usages.reserve(commands.size());
  for (const std::unique_ptr<Command>& command : commands) usages.push_back(command->usage());

  const std::string versions = replay::describe_versions("phalanx", wire::kWireVersion);
  const auto chosen = config::parse_command_line(program_usage(), usages, versions,
                                                 std::move(arguments), context.out, context.err);
  if (!chosen) return chosen.error();

  const OrFailure<ExitStatus> status = commands[*chosen]->run(context);
  if (status) return *status;
  context.err << "error: " << printable(status.error().message, "\n") << '\n';
  return status.error().status;
}

// The system lets a container's first process ignore any signal that it has no handler for, even
// when it raises that signal itself.
void end_by_signal(int number) {
  sigset_t blocked;
  sigemptyset(&blocked);
  static_cast<void>(std::signal(number, SIG_DFL));
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  static_cast<void>(std::raise(number));
  std::_Exit(kSignalStatusBase + number);
}

void prepare_signals() {
  // A write beyond the file size limit then fails as one to a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  for (const int number : {SIGINT, SIGTERM}) {
    const auto inherited = std::signal(number, end_by_signal);
    if (inherited != SIG_DFL) static_cast<void>(std::signal(number, inherited));
  }
}

}  // namespace

int run(std::vector<std::string> arguments, const sim::Extensions& extensions, std::ostream& out,
        std::ostream& err) {
  const ExitStatus status = dispatch(std::move(arguments), {extensions, out, err});
  if (!out.flush() && status == ExitStatus::kSuccess) {
    err << "error: cannot write the results to stdout\n";
    return static_cast<int>(ExitStatus::kIoFailure);
  }
  return static_cast<int>(status);
}

int run(int argc, const char* const* argv, const sim::Extensions& extensions) {
  prepare_signals();
  return run({argv + std::min(argc, 1), argv + argc}, extensions, std::cout, std::cerr);
}

}  // namespace phalanx::cli
