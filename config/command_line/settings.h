#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "config/command_line/failure.h"
#include "config/command_line/flags.h"

// Lets a table of flags be set from a TOML file and from the environment too. The flag
// --max-clients is the key max_clients and the variable PHALANX_MAX_CLIENTS.
namespace phalanx::config {

// The process's variables whose names start with PHALANX_.
using Environment = std::map<std::string, std::string>;

// `entries` is a list like POSIX's `environ`.
Environment read_environment(const char* const* entries);

std::string key_of(const Flag& flag);
std::string variable_of(const Flag& flag);

class SettingSources {
 public:
  // The table's targets must outlive this.
  SettingSources(Flags table, Environment environment);
  SettingSources(const SettingSources&) = delete;
  SettingSources& operator=(const SettingSources&) = delete;

  // The table's flags and --config, to parse the command line with. They only note their values.
  Flags command_line_flags();

  // Stores the file's values, then the environment's, then the command line's, so that a later
  // source replaces what an earlier one gave.
  OrFailure<void> apply() const;

  const std::string& file() const { return file_; }
  const Environment& environment() const { return environment_; }
  // One for each variable that is no setting, but nearly is. `known` are those that have no flag.
  std::vector<std::string> misspelt_variables(std::vector<std::string> known = {}) const;

 private:
  OrFailure<void> apply_file(const std::string& path) const;
  OrFailure<void> apply_environment() const;
  std::string variable_value(const Flag& flag) const;
  bool is_on_command_line(const Flag& flag) const;

  Flags table_;
  Environment environment_;
  std::string file_;
  std::vector<std::pair<const Flag*, std::string>> command_line_;
};

}  // namespace phalanx::config
