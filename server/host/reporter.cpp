#include "server/host/reporter.h"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "protocol/desync/reports.h"
#include "protocol/replay/desync_bundle.h"
#include "protocol/replay/hash_log.h"

namespace phalanx::host {
namespace {

using Json = nlohmann::ordered_json;

void print_event(const Json& event) {
  // A peer's name need not be valid UTF-8.
  std::cout << event.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n" << std::flush;
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json desync_event(const std::string& peer, const wire::DesyncReport& report) {
  Json event{{"event", "desync"}, {"tick", report.tick},
             {"peer", peer},      {"cell", or_null(report.cell)},
             {"uid", nullptr},    {"field", nullptr}};
  if (!report.note.empty()) {
    event["note"] = report.note;
  } else if (report.table.empty()) {
    const auto [ours, theirs] = std::ranges::mismatch(report.server_uids, report.peer_uids);
    const bool is_ours =
        theirs == report.peer_uids.end() || (ours != report.server_uids.end() && *ours < *theirs);
    if (!is_ours || ours != report.server_uids.end()) event["uid"] = is_ours ? *ours : *theirs;
    event["field"] = "grid";
    event["server_uids"] = report.server_uids;
    event["peer_uids"] = report.peer_uids;
  } else {
    if (desync::names_a_unit(report)) event["uid"] = report.key;
    event["field"] = report.field;
    event["table"] = report.table;
    event["key"] = report.key;
    event["server_value"] = or_null(report.server_value);
    event["peer_value"] = or_null(report.peer_value);
  }
  return event;
}

}  // namespace

void Reporter::ready(const wire::Address& tcp, const wire::Address& http) {
  queue_.post([tcp, http] {
    print_event({{"event", "ready"}, {"tcp", to_string(tcp)}, {"http", to_string(http)}});
  });
}

void Reporter::desync(match::DesyncFound found) {
  if (queued_desyncs_ >= kMaxQueuedDesyncs) return log_.error("stdout is full: an event is lost");
  if (desync_directory_.empty()) found.bundle.reset();
  if (found.bundle && bundles_ == kMaxBundles) {
    log_.warn("no bundle: a match writes at most " + std::to_string(kMaxBundles));
    found.bundle.reset();
  }
  if (found.bundle) ++bundles_;
  ++queued_desyncs_;
  queue_.post([this, found = std::move(found)] {
    Json event = desync_event(found.peer, found.report);
    const std::string path = found.bundle ? save(*found.bundle) : "";
    if (!path.empty()) event["bundle"] = path;
    print_event(event);
    --queued_desyncs_;
  });
}

std::string Reporter::save(const replay::DesyncBundle& bundle) const {
  const auto path = replay::write_bundle(desync_directory_, bundle);
  if (!path) log_.error("no bundle: " + path.error().message);
  return path.value_or("");
}

void Reporter::output_stopped(const std::string& output, const std::string& cause) {
  log_.error("stopped writing the " + output + ", and the match goes on: " + cause);
  queue_.post([output, cause] {
    print_event({{"event", "output_stopped"}, {"output", output}, {"cause", cause}});
  });
}

void Reporter::end(const wire::MatchEnd& ending, const wire::MatchStatus& status) {
  queue_.finish();
  print_event({{"event", "end"},
               {"ticks", ending.tick},
               {"state_hash", replay::format_hash(ending.state_hash)},
               {"grid_hash", replay::format_hash(ending.grid_hash)},
               {"winner", ending.winner.empty() ? Json() : Json(ending.winner)},
               {"desyncs", status.desyncs},
               {"late_ticks", status.late_ticks},
               {"cause", name_of(ending.cause)}});
}

}  // namespace phalanx::host
