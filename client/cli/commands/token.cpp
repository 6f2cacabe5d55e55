#include "protocol/token/token.h"

#include <cstdlib>

#include "client/cli/commands/commands.h"
#include "config/reader/list_text.h"

namespace phalanx::cli {
namespace {

constexpr std::int64_t kMaxTokenLifeS = std::int64_t{366} * 86'400;

std::string variable_or_empty(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

class TokenCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    flags.text("--match-id", "ID", claims_.match_id,
               "The daemon's --match-id (default: $PHALANX_MATCH_ID)");
    flags.repeated("--seat", "SEAT,...", seat_lists_,
                   "For a player in these seats; may be repeated");
    flags.toggle("--spectator", is_spectator_, "For a client without a seat");
    flags.toggle("--admin", is_admin_, "For the admin API");
    flags.toggle("--thin-only", claims_.thin_only,
                 "Not for a lockstep peer, which sees through fog and spectator delay");
    flags.text("--subject", "ID", claims_.subject,
               "Who its holder is, so that a later token for the same ID takes the seat back");
    flags.text("--name", "NAME", claims_.name, "The name under which its holder joins");
    flags.number("--ttl", {1, kMaxTokenLifeS}, life_s_, "How long it is valid (default 3600)")
        .value_name = "SECONDS";
    flags.text("--secret-file", "FILE", secret_path_,
               "Holds the secret (default: $PHALANX_SECRET_FILE, or else $PHALANX_SECRET is it)");
    return {.name = "token",
            .summary = "Mint a signed token for a seat, a spectator or the admin API",
            .example =
                "phalanx token --secret-file secret --match-id final --seat red\n"
                "phalanx token --secret-file secret --match-id final --admin --ttl 600",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    const auto refuse = [](std::string why) { return fail(ExitStatus::kBadInput, std::move(why)); };
    for (const std::string& list : seat_lists_) {
      for (std::string& seat : config::split_list(list)) claims_.seats.push_back(std::move(seat));
    }
    const bool is_player = !claims_.seats.empty();
    if (int{is_player} + int{is_spectator_} + int{is_admin_} != 1) {
      return refuse("give one of --seat SEAT, --spectator and --admin");
    }
    if (claims_.match_id.empty()) return refuse("a token is for one match: give --match-id ID");
    const auto secret = token::load_secret(secret_path_);
    if (!secret) return refuse(secret.error());
    if (!*secret) return refuse("there is no secret: give --secret-file FILE or PHALANX_SECRET");

    if (is_player) claims_.role = token::Role::kPlayer;
    if (is_admin_) claims_.role = token::Role::kAdmin;
    claims_.expires_at_s = token::unix_time_s() + life_s_;
    claims_.id = token::random_id();
    const auto minted = token::mint(claims_, **secret);
    if (!minted) return refuse(minted.error());
    context.out << *minted << '\n';
    return ExitStatus::kSuccess;
  }

 private:
  token::Claims claims_{.match_id = variable_or_empty("PHALANX_MATCH_ID")};
  std::string secret_path_ = variable_or_empty("PHALANX_SECRET_FILE");
  std::vector<std::string> seat_lists_;
  bool is_spectator_ = false;
  bool is_admin_ = false;
  std::int64_t life_s_ = 3600;
};

}  // namespace

std::unique_ptr<Command> make_token_command() { return std::make_unique<TokenCommand>(); }

}  // namespace phalanx::cli
