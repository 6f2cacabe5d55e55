#pragma once

#include "protocol/frames/catalogue.h"
#include "sim/rules/scenario.h"

namespace phalanx::render {

// Without the custom orders and the fields, which only a world knows.
frames::Catalogue make_catalogue(const sim::Scenario& scenario);

}  // namespace phalanx::render
