#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/command.h"
#include "client/cli/output/json.h"
#include "protocol/wire/heartbeat.h"

namespace phalanx::cli {

// What `join`, `replay` and `watch` share as players: a name and a token, commands typed on stdin,
// news of the match on stderr, and its result.
class PlayerConsole {
 public:
  void declare(config::Flags& flags);

  // Empty if none was given.
  const std::string& name() const { return name_; }
  std::string token() const;
  bool is_interactive() const { return is_interactive_; }
  // How long to wait for a message before calling pass_commands again.
  wire::Duration patience() const;

  // Has a Peer or a ThinClient carry out what was typed since the last call. It never blocks.
  template <class Client>
  void pass_commands(Client& client, const Context& context) {
    for (const wire::Message& command : take_commands(context)) {
      if (const auto* readiness = std::get_if<wire::SetReady>(&command)) {
        client.set_ready(readiness->ready);
      } else if (const auto* wish = std::get_if<wire::SetPaused>(&command)) {
        client.set_paused(wish->paused);
      } else {
        client.leave();
      }
    }
  }
  // Tells the user whatever is news in a message from the daemon.
  void observe(const wire::Message& message, const Context& context);
  void note_round_trip(std::optional<wire::Duration> round_trip) { round_trip_ = round_trip; }

  // Both are empty of the result unless the match has ended.
  std::vector<std::string> result_lines() const;
  JsonObject result_json() const;

 private:
  std::vector<wire::Message> take_commands(const Context& context);
  std::optional<wire::Message> obey(const std::string& command, const Context& context) const;
  void report_changes(const wire::MatchStatus& status, const Context& context);
  void print_status(const Context& context) const;

  std::string name_;
  std::string token_;
  bool is_interactive_ = false;

  std::string typed_;
  bool has_input_ended_ = false;
  std::string headline_;
  std::optional<wire::MatchStatus> status_;
  std::optional<wire::MatchEnd> end_;
  std::optional<wire::Duration> round_trip_;
};

}  // namespace phalanx::cli
