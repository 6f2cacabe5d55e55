#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/render/feed/view_contents.h"

// Views made by hand, for cases that a real battle would only stumble on.
namespace phalanx::render::test {

// One team and one type, whose projectiles have no trail, followed by these lines.
std::string made_up_scenario(const std::string& presentation = "");

std::vector<std::int32_t> uids_up_to(std::int32_t last);

// Each unit stands at x = its UID in cm.
RenderView view_of(std::int32_t tick, const std::vector<std::int32_t>& uids);

// It flies along +x at 1 m a tick, and is now at x = its id in cm.
void add_projectile(RenderView& view, std::int32_t id);

// Gives a popup of this value, and sparks at x = 10 cm times the value.
void add_hit(RenderView& view, std::int32_t uid, std::int32_t value);

}  // namespace phalanx::render::test
