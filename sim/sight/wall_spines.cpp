#include "sim/sight/wall_spines.h"

#include <algorithm>

namespace phalanx::sim {
namespace {

constexpr std::int32_t kLargestPieceSubcm = bounds::cm(2'000);
constexpr std::size_t kFewestPieces = 3;
constexpr std::int32_t kHairlineSubcm = 2 * kSubcmPerCm;

using Chain = std::vector<const Barrier*>;

bool may_join_a_chain(const Barrier& piece) {
  const Vec2 size = piece.shape.bounds().max - piece.shape.bounds().min;
  return (piece.blocks_sight || piece.blocks_missiles) &&
         std::max(size.x, size.y) <= kLargestPieceSubcm;
}

// Whether they are alike, and the line between their centres never leaves them both.
bool are_linked(const Barrier& a, const Barrier& b) {
  if (a.layers != b.layers || a.height_subcm != b.height_subcm ||
      a.blocks_sight != b.blocks_sight || a.blocks_missiles != b.blocks_missiles) {
    return false;
  }
  const Vec2 exit =
      a.shape.last_clear_point(b.shape.centre(), a.shape.centre(), 0).value_or(a.shape.centre());
  return b.shape.meets(exit, exit, kHairlineSubcm);
}

void extend(Chain& chain, const ObstacleMap& obstacles, std::vector<bool>& taken) {
  const Barrier* const first = obstacles.barriers().data();
  for (const Barrier* last = chain.back(); last != nullptr;) {
    const Barrier* next = nullptr;
    obstacles.for_each_near(last->shape.bounds().grown(kHairlineSubcm), [&](const Barrier& other) {
      if (!taken[&other - first] && (next == nullptr || &other < next) && may_join_a_chain(other) &&
          are_linked(*last, other)) {
        next = &other;
      }
    });
    if (next != nullptr) {
      taken[next - first] = true;
      chain.push_back(next);
    }
    last = next;
  }
}

// Douglas and Peucker's splitting, until each line stays well inside the pieces that it passes.
void add_spines(std::span<const Barrier* const> chain, std::vector<Barrier>& spines) {
  for (std::vector<std::span<const Barrier* const>> open{chain}; !open.empty();) {
    const auto part = open.back();
    open.pop_back();
    if (part.size() < kFewestPieces) continue;
    const Segment line{part.front()->shape.centre(), part.back()->shape.centre()};
    std::size_t worst = 0;
    std::int32_t worst_excess = 0;
    for (std::size_t index = 1; index + 1 < part.size(); ++index) {
      const PlacedShape& shape = part[index]->shape;
      const std::int32_t excess = length(shape.centre() - nearest_point(line, shape.centre())) +
                                  shape.offset_of(shape.centre()).distance_subcm / 2;
      if (excess <= worst_excess) continue;
      worst = index;
      worst_excess = excess;
    }
    if (worst == 0) {
      spines.push_back(*part.front());
      spines.back().shape = PlacedShape::hull({line.from, line.to, line.to}, 0);
    } else {
      open.push_back(part.first(worst + 1));
      open.push_back(part.subspan(worst));
    }
  }
}

}  // namespace

std::vector<Barrier> spines_of(const ObstacleMap& obstacles) {
  std::vector<Barrier> spines;
  const std::span<const Barrier> pieces = obstacles.barriers();
  std::vector<bool> taken(pieces.size());
  Chain chain;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    if (taken[index] || !may_join_a_chain(pieces[index])) continue;
    taken[index] = true;
    chain.assign({&pieces[index]});
    extend(chain, obstacles, taken);
    std::ranges::reverse(chain);
    extend(chain, obstacles, taken);
    add_spines(chain, spines);
  }
  return spines;
}

}  // namespace phalanx::sim
