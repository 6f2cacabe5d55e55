#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "config/command_line/flags.h"
#include "config/reader/diagnostic.h"
#include "config/reader/suggestion.h"

namespace phalanx::config {
namespace {

CLI::Option* add_flag(CLI::App& app, const Flag& flag) {
  const auto store = [&flag](const std::string& value) {
    if (const auto parsed = flag.parse(value); !parsed) {
      throw CLI::ValidationError(flag.name, parsed.error());
    }
  };
  switch (flag.arity) {
    case Flag::Arity::kNone:
      return app.add_flag_callback(
          flag.name, [store] { store("true"); }, flag.help);
    case Flag::Arity::kOne:
      return app.add_option_function<std::string>(flag.name, store, flag.help);
    case Flag::Arity::kMany:
      break;
  }
  // Declared as a list, CLI11 would take the positional argument after it for another value.
  CLI::Option* const option = app.add_option(flag.name, CLI::callback_t{}, flag.help)
                                  ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
                                  ->each(store);
  return flag.name.starts_with('-') ? option : option->expected(1, -1)->allow_extra_args();
}

void declare_usage(CLI::App& app, const Usage& usage) {
  for (const Flag& flag : usage.flags.all()) {
    add_flag(app, flag)->type_name(flag.value_name)->required(flag.required)->group(flag.group);
  }
  std::string footer = "Example:";
  std::istringstream lines(usage.example);
  for (std::string line; std::getline(lines, line);) {
    footer += "\n  " + line;
  }
  app.footer(footer);
}

// An unknown flag's value is left out, since it may be a secret.
std::string describe_misuse(const CLI::App* app, const CLI::Error& error) {
  const CLI::App& command = app->get_subcommands().empty() ? *app : *app->get_subcommands().front();
  for (const std::string& word : app->remaining(/*recurse=*/true)) {
    if (!word.starts_with("--") || word == "--") continue;
    const std::string typed = word.substr(0, word.find('='));
    std::vector<std::string> near;
    for (const CLI::Option* option : command.get_options()) {
      if (is_typo_of(typed, option->get_name())) near.push_back(option->get_name());
    }
    const std::string advice = near.empty() ? "; see --help" : suggestion_for(typed, near);
    return "error: there is no flag " + quoted_text(typed) + advice + "\n";
  }
  return "error: " + std::string(error.what()) + "; see --help\n";
}

}  // namespace

tl::expected<std::size_t, ExitStatus> parse_command_line(const Usage& program,
                                                         std::span<const Usage> commands,
                                                         const std::string& version,
                                                         std::vector<std::string> arguments,
                                                         std::ostream& out, std::ostream& err) {
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", version, "Print the versions and the SIMD level");
  app.require_subcommand(0, 1);
  app.failure_message(describe_misuse);
  declare_usage(app, program);
  for (const Usage& command : commands) {
    declare_usage(*app.add_subcommand(command.name, command.summary), command);
  }

  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 pops them from the back
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    const bool asked_for_text = app.exit(error, out, err) == 0;
    return tl::unexpected(asked_for_text ? ExitStatus::kSuccess : ExitStatus::kBadInput);
  }

  if (commands.empty()) {
    return 0;
  }
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (app.got_subcommand(commands[index].name)) {
      return index;
    }
  }
  err << app.help();
  return tl::unexpected(ExitStatus::kBadInput);
}

}  // namespace phalanx::config
