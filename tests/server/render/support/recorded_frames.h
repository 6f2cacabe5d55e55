#pragma once

#include <string>
#include <vector>

#include "tests/server/render/support/theatre.h"

// Files of frames, each after its length as four little-endian bytes.
namespace phalanx::render::test {

std::vector<Bytes> read_recorded_frames(const std::string& path);
void write_recorded_frames(const std::string& path, const std::vector<Bytes>& frames);

// A plain frame with every open batch.
Bytes as_plain_frame(const frames::Picture& picture);

}  // namespace phalanx::render::test
