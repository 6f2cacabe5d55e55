#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/command.h"
#include "client/cli/output/json.h"
#include "client/session/client_session.h"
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

  // Carries out what was typed since the last call. It never blocks. Orders go by the names in
  // the scenario, which only a peer has.
  void pass_commands(client::ClientSession& session, const Context& context,
                     const sim::Scenario* scenario = nullptr);
  // Tells the user whatever is news in a message from the daemon, which `session` has yet to see.
  void observe(const wire::Message& message, const client::ClientSession& session,
               const Context& context);
  void note_round_trip(std::optional<wire::Duration> round_trip) { round_trip_ = round_trip; }

  // Both are empty of the result unless the match has ended.
  static std::vector<std::string> result_lines(const client::ClientSession& session);
  JsonObject result_json(const client::ClientSession& session) const;

 private:
  void obey(const std::string& command, client::ClientSession& session, const Context& context,
            const sim::Scenario* scenario) const;
  void report_changes(const std::optional<wire::MatchStatus>& before,
                      const wire::MatchStatus& status, const Context& context);
  void report_notice(const wire::Notice& notice, const Context& context);
  void print_status(const wire::MatchStatus& status, const Context& context) const;

  std::string name_;
  std::string token_;
  bool is_interactive_ = false;

  std::string typed_;
  bool has_input_ended_ = false;
  std::string headline_;
  std::int64_t failures_shown_ = 0;
  std::optional<wire::Duration> round_trip_;
};

}  // namespace phalanx::cli
