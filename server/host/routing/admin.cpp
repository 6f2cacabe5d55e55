#include "server/host/routing/admin.h"

#include <array>
#include <charconv>
#include <map>

#include "config/command_line/flags.h"

namespace phalanx::host {
namespace {

using match::Session;
using wire::Instant;

using Query = std::map<std::string, std::string>;

constexpr std::size_t kMaxQueryBytes = 1024;

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = text[at] == '+' ? ' ' : text[at];
    if (text[at] == '%' && at + 2 < text.size()) {
      const char* const digits = &text[at + 1];
      unsigned char escaped = 0;
      if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
        byte = escaped;
        at += 2;
      }
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

Query query_of(const HttpRequest& request) {
  Query query;
  std::string_view rest = std::string_view(request.target).substr(request.path().size());
  while (!rest.empty()) {
    rest.remove_prefix(1);  // the ? or &
    const std::string_view pair = rest.substr(0, rest.find('&'));
    rest.remove_prefix(pair.size());
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) continue;
    query[percent_decoded(pair.substr(0, equals))] = percent_decoded(pair.substr(equals + 1));
  }
  return query;
}

std::string reason_in(const Query& query, const char* otherwise) {
  return query.contains("reason") ? query.at("reason") : otherwise;
}

HttpReply json_reply(std::string document, unsigned status = 200) {
  return {.status = status, .content_type = "application/json", .body = std::move(document) + "\n"};
}

struct AdminContext {
  Session& session;
  const MatchLabel& label;
  const Query& query;
  Instant now;
};

HttpReply get_status(const AdminContext& context) {
  context.session.advance(context.now);
  return json_reply(status_document(context.label, context.session.status()));
}

HttpReply get_result(const AdminContext& context) {
  const auto& ending = context.session.ending();
  if (!ending) return admin_error(409, "wrong_phase", "the match has not ended");
  return json_reply(result_document(context.label, *ending, context.session.status()));
}

HttpReply status_after(const tl::expected<void, std::string>& done, const AdminContext& context) {
  return done ? get_status(context) : admin_error(409, "wrong_phase", done.error());
}

HttpReply post_pause(const AdminContext& context) {
  return status_after(context.session.pause(context.now), context);
}

HttpReply post_resume(const AdminContext& context) {
  return status_after(context.session.resume(context.now), context);
}

HttpReply post_kick(const AdminContext& context) {
  const Query& query = context.query;
  if (query.contains("client") == query.contains("seat")) {
    return admin_error(400, "bad_request", "give either ?client=ID or ?seat=NAME");
  }
  const std::string why = reason_in(query, "by the operator");
  bool is_kicked = false;
  if (query.contains("seat")) {
    is_kicked = context.session.kick_seat(query.at("seat"), why, context.now);
  } else if (const auto id = config::parse_whole_number(query.at("client"), {0, UINT32_MAX})) {
    is_kicked = context.session.kick(static_cast<ClientId>(*id), why, context.now);
  }
  return is_kicked ? get_status(context)
                   : admin_error(404, "no_such_client",
                                 query.contains("seat")
                                     ? "no seat of that name has a player; see /admin/status"
                                     : "no client has that id; see /admin/status");
}

HttpReply post_stop(const AdminContext& context) {
  context.session.stop(context.now, reason_in(context.query, "the operator stopped the match"));
  return get_result(context);
}

struct AdminRoute {
  std::string_view path;
  std::string_view method;
  HttpReply (*carry_out)(const AdminContext&);
};

constexpr std::array<AdminRoute, 6> kAdminRoutes{{{"/admin/status", "GET", get_status},
                                                  {"/admin/result", "GET", get_result},
                                                  {"/admin/pause", "POST", post_pause},
                                                  {"/admin/resume", "POST", post_resume},
                                                  {"/admin/kick", "POST", post_kick},
                                                  {"/admin/stop", "POST", post_stop}}};

}  // namespace

tl::expected<AdminCall, HttpReply> parse_admin_call(const HttpRequest& request) {
  for (const AdminRoute& route : kAdminRoutes) {
    if (route.path != request.path()) continue;
    if (route.method != request.method) {
      HttpReply reply = admin_error(405, "wrong_method", "use " + std::string(route.method));
      reply.allow = route.method;
      return tl::unexpected(reply);
    }
    if (request.target.size() - route.path.size() > kMaxQueryBytes) {
      const std::string limit = std::to_string(kMaxQueryBytes);
      return tl::unexpected(
          admin_error(400, "bad_request", "a query has at most " + limit + " bytes"));
    }
    return AdminCall([&route, query = query_of(request)](Session& session, const MatchLabel& label,
                                                         Instant now) {
      return route.carry_out({session, label, query, now});
    });
  }
  return tl::unexpected(admin_error(404, "no_such_route", "there is no such route"));
}

HttpReply admin_error(unsigned status, std::string_view error, std::string_view detail) {
  return json_reply(error_document(error, detail), status);
}

}  // namespace phalanx::host
