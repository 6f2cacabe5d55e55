#pragma once

#include "sim/bots/plan.h"

namespace phalanx::bots {

Plan plan_for(const Squad& squad, const Survey& survey);

}  // namespace phalanx::bots
