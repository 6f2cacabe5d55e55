#include "client/capi/simulation/extensions.h"

phalanx::sim::Extensions phalanx::capi::built_in_extensions() { return {}; }
