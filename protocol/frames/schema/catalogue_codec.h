#pragma once

#include "protocol/frames/schema/bounded_reader.h"
#include "protocol/frames/schema/list_writing.h"

namespace phalanx::frames {

flatbuffers::Offset<schema::Catalogue> write_catalogue(Builder& builder,
                                                       const Catalogue& catalogue);
Catalogue read_catalogue(BoundedReader& reader, const schema::Catalogue& wire);

}  // namespace phalanx::frames
