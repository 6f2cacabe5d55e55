#pragma once

#include <cstddef>
#include <vector>

#include "client/godot/instances/instance.h"

namespace phalanx::godot {

// The memory that Godot would lend.
struct Layers {
  Layers(std::size_t count, std::size_t room)
      : placements(count, std::vector<Placement>(room)),
        details(count, std::vector<Details>(room)) {
    for (std::size_t i = 0; i < count; ++i) all.push_back({placements[i], details[i]});
  }

  std::vector<std::vector<Placement>> placements;
  std::vector<std::vector<Details>> details;
  std::vector<Layer> all;
};

}  // namespace phalanx::godot
