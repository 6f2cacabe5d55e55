#pragma once

#include "protocol/frames/schema/bounded_reader.h"
#include "protocol/frames/schema/list_writing.h"

namespace phalanx::frames {

flatbuffers::Offset<schema::Game> write_game(Builder& builder, const Game& game);
Game read_game(BoundedReader& reader, const schema::Game& wire);

}  // namespace phalanx::frames
