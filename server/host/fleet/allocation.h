#pragma once

#include <string>
#include <tl/expected.hpp>

#include "server/host/options.h"
#include "server/outbound/agones.h"

namespace phalanx::host {

// The id of the match that a game server was allocated for, which may yet be refused.
std::string match_id_of(const outbound::GameServer& server, const Options& options);

// The daemon's settings, as changed by the allocation's metadata. docs/deployment.md lists the
// keys.
tl::expected<Options, std::string> apply_allocation(const outbound::GameServer& server,
                                                    Options options);

}  // namespace phalanx::host
