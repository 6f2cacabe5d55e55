#pragma once

#include <memory>

#include "client/capi/core/handles.h"
#include "client/capi/include/phalanx.h"
#include "protocol/frames/frame_decoder.h"

namespace phalanx::capi {

// A handle to a picture, which nothing may change while it is shared.
phalanx_frame* open_frame(std::shared_ptr<const frames::Picture> picture);

}  // namespace phalanx::capi
