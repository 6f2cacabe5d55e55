#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/wire/address.h"
#include "protocol/wire/messages.h"
#include "server/host/outputs/output_paths.h"

// All the JSON that the daemon writes, each on one line. Text that is not UTF-8 is mended.
namespace phalanx::host {

// Of the status and the result. Members may be added without raising it.
inline constexpr int kDocumentVersion = 1;

struct MatchLabel {
  std::string match_id;
  std::string scenario;
  std::map<std::string, std::string> subjects;  // by seat, the "sub" of its last player's token
};

std::string status_document(const MatchLabel& label, const wire::MatchStatus& status);
std::string result_document(const MatchLabel& label, const wire::MatchEnd& ending,
                            const wire::MatchStatus& status);
std::string error_document(std::string_view error, std::string_view detail);

// The page /watch, of a daemon that watches its scenario.
std::string watch_document(int revision, const std::optional<std::string>& mistake);

std::string ready_event(const wire::Address& tcp, const wire::Address& http);
// `bundle_path` is empty if there is none.
std::string desync_event(const std::string& peer, const wire::DesyncReport& report,
                         const std::string& bundle_path);
std::string output_stopped_event(const std::string& output, const std::string& cause);
std::string start_event(int revision, const OutputPaths& paths);
std::string scenario_error_event(const std::string& cause);
std::string end_event(const std::string& result_document);

// With its quotes.
std::string json_string(std::string_view text);

}  // namespace phalanx::host
