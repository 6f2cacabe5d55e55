#pragma once

#include "protocol/frames/game.h"
#include "protocol/frames/setup.h"

// A client may index one list by a number from another, once these have passed.
namespace phalanx::frames {

// A setup without a catalogue passes.
bool has_sound_catalogue(const Setup& setup);
bool fits_setup(const Game& game, const Setup& setup);

}  // namespace phalanx::frames
