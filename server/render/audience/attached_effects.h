#pragma once

#include "server/render/audience/alliance_sight.h"
#include "server/render/audience/rows.h"
#include "server/render/styles/style_book.h"

namespace phalanx::render {

// The effects on these agents, then those on the projectiles in sight.
EffectRows build_effect_rows(const StyleBook& book, const RenderView& view, const AgentRows& agents,
                             AllianceSight& sight);

}  // namespace phalanx::render
