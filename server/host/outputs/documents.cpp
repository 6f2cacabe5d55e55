#include "server/host/outputs/documents.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "protocol/desync/reports.h"
#include "protocol/replay/hash_log.h"

namespace phalanx::host {
namespace {

using Json = nlohmann::ordered_json;

std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json labelled(const MatchLabel& label) {
  return {{"version", kDocumentVersion},
          {"match_id", or_null(label.match_id)},
          {"scenario", label.scenario}};
}

Json json_of(const wire::SeatStatus& seat) {
  return {{"name", seat.name},
          {"alliance", seat.alliance},
          {"state", name_of(seat.state)},
          {"player", or_null(seat.player)},
          {"required", seat.is_required},
          {"pauses_left", seat.pauses_left},
          {"grace_left_ms", seat.grace_left_ms}};
}

Json json_of(const wire::SeatResult& seat) {
  return {{"name", seat.name},
          {"alliance", seat.alliance},
          {"outcome", name_of(seat.outcome)},
          {"state", name_of(seat.state)},
          {"player", or_null(seat.player)},
          {"units_alive", seat.units_alive},
          {"orders", seat.orders},
          {"pauses", seat.pauses},
          {"disconnects", seat.disconnects}};
}

template <class Seat>
Json seats_of(const std::vector<Seat>& seats, const MatchLabel& label) {
  Json list = Json::array();
  for (const Seat& seat : seats) {
    const auto subject = label.subjects.find(seat.name);
    list.push_back(json_of(seat));
    list.back()["subject"] = subject == label.subjects.end() ? Json() : or_null(subject->second);
  }
  return list;
}

Json json_of(const wire::ClientStatus& client, const wire::MatchStatus& status) {
  Json seats = Json::array();
  for (const std::uint8_t seat : client.seats) seats.push_back(status.seats.at(seat).name);
  return {{"id", client.id},
          {"name", client.name},
          {"role", client.role == wire::Role::kPeer ? "peer" : "thin"},
          {"seats", seats},
          {"lag_ticks", client.lag_ticks},
          {"round_trip_ms", client.round_trip_ms}};
}

}  // namespace

std::string status_document(const MatchLabel& label, const wire::MatchStatus& status) {
  Json document = labelled(label);
  document.update(
      Json{{"phase", name_of(status.phase)},
           {"phase_left_ms", status.phase_left_ms},
           {"paused_by", status.paused_by ? Json(status.seats.at(*status.paused_by).name) : Json()},
           {"waiting_for", status.waiting_for},
           {"tick", status.tick},
           {"state_hash", replay::format_hash(status.state_hash)},
           {"grid_hash", replay::format_hash(status.grid_hash)},
           {"load", name_of(status.load)},
           {"speed_percent", status.speed_percent},
           {"desyncs", status.desyncs},
           {"late_ticks", status.late_ticks},
           {"seats", Json::array()},
           {"clients", Json::array()}});
  document["seats"] = seats_of(status.seats, label);
  for (const auto& client : status.clients) document["clients"].push_back(json_of(client, status));
  return one_line(document);
}

std::string result_document(const MatchLabel& label, const wire::MatchEnd& ending,
                            const wire::MatchStatus& status) {
  Json document = labelled(label);
  document.update(Json{{"ticks", ending.tick},
                       {"state_hash", replay::format_hash(ending.state_hash)},
                       {"grid_hash", replay::format_hash(ending.grid_hash)},
                       {"winner", or_null(ending.winner)},
                       {"desyncs", status.desyncs},
                       {"late_ticks", status.late_ticks},
                       {"cause", name_of(ending.cause)},
                       {"ending", or_null(ending.ending)},
                       {"detail", or_null(ending.detail)},
                       {"seats", Json::array()}});
  document["seats"] = seats_of(ending.seats, label);
  return one_line(document);
}

std::string error_document(std::string_view error, std::string_view detail) {
  return one_line({{"error", error}, {"detail", detail}});
}

std::string watch_document(int revision, const std::optional<std::string>& mistake) {
  return one_line({{"watching", true}, {"revision", revision}, {"error", or_null(mistake)}});
}

std::string ready_event(const wire::Address& tcp, const wire::Address& http) {
  return one_line({{"event", "ready"}, {"tcp", to_string(tcp)}, {"http", to_string(http)}});
}

std::string desync_event(const std::string& peer, const wire::DesyncReport& report,
                         const std::string& bundle_path) {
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
  if (!bundle_path.empty()) event["bundle"] = bundle_path;
  return one_line(event);
}

std::string output_stopped_event(const std::string& output, const std::string& cause) {
  return one_line({{"event", "output_stopped"}, {"output", output}, {"cause", cause}});
}

std::string start_event(int revision, const OutputPaths& paths) {
  return one_line({{"event", "start"},
                   {"revision", revision},
                   {"record", or_null(paths.record)},
                   {"hashes", or_null(paths.hashes)},
                   {"result", or_null(paths.result)}});
}

std::string scenario_error_event(const std::string& cause) {
  return one_line({{"event", "scenario_error"}, {"cause", cause}});
}

std::string end_event(const std::string& result_document) {
  return R"({"event":"end",)" + result_document.substr(1);
}

std::string json_string(std::string_view text) { return one_line(text); }

}  // namespace phalanx::host
