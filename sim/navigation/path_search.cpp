#include "sim/navigation/path_search.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

namespace phalanx::sim {
namespace {

constexpr std::uint8_t kMostAttempts = 64;
constexpr std::int64_t kFirstFloodRegions = 128;
constexpr std::int64_t kMostRegions = 2'000'000;
constexpr std::int32_t kMostRings = 16;  // of sectors, in the search for room near a goal

// Starting on a wall is worth a detour of 10 m, and each 8 of its health a further metre.
constexpr std::int32_t kBreachSubcm = bounds::cm(1'000);
constexpr std::int32_t kHealthPerMetre = 8;
constexpr std::int32_t kMostBreachCostMilli = 100 * kMilli;

// Within this distance of the goal the estimate counts on the best ground, so that roads are found.
constexpr std::int32_t kNearSubcm = bounds::cm(15'000);
// Beyond this one it is doubled, which trades a few per cent of length for far less
// search.
constexpr std::int32_t kFarSubcm = bounds::cm(25'000);

std::int64_t cost_milli_in(const Region& region) {
  const std::int64_t to_break = std::int64_t{region.toughness} * kMilli / kHealthPerMetre;
  return region.cost_milli + std::min<std::int64_t>(to_break, kMostBreachCostMilli);
}

// The point of a portal that lies on the shortest way from `from` to the goal through it.
Vec2 best_crossing(const Portal& portal, Vec2 from, Vec2 goal) {
  const Rect opening = Rect::spanning(portal.left, portal.right);
  const auto across = opening.min.x == opening.max.x ? &Vec2::x : &Vec2::y;
  const std::int64_t before = std::abs(opening.min.*across - from.*across);
  const std::int64_t after = std::abs(goal.*across - opening.min.*across);
  return opening.nearest_to(from + scale(goal - from, before, before + after + 1));
}

}  // namespace

PathSearch::Note& PathSearch::note_of(Number number) {
  if (notes_.size() < graph_.size()) notes_.resize(graph_.size());
  return notes_[number];
}

FoundWay PathSearch::find(const PathQuery& query) {
  const TileMap& tiles = cache_.blockers().terrain().tiles;
  graph_.reset(query.walker, query.breaker);
  notes_.clear();
  attempt_ = 0;
  work_ = 0;
  usual_cost_milli_ = tiles.mean_cost_milli(query.walker.layers);
  least_cost_milli_ = tiles.least_cost_milli(query.walker.layers);

  FoundWay way{.corners = {query.from}};
  const std::optional<Number> first = graph_.locate(query.from);
  if (!first) return way;
  const End start{*first, graph_.area_of(*first).nearest_to(query.from)};

  Probe body = Probe::of(query.walker);
  body.breaker = query.breaker;
  std::optional<End> wanted;
  if (cache_.blockers().is_clear(query.goal, query.goal, body)) {
    if (const auto last = graph_.locate(query.goal)) wanted = End{*last, query.goal};
  }
  std::optional<End> end;
  while (!end) {
    if (!wanted) wanted = nearest_end(tiles.nearest_on_map(query.goal), query.from).value_or(start);
    ++attempt_;
    end = search(start, *wanted, attempt_ == kMostAttempts);
    wanted.reset();
  }
  way.reaches_goal = end->point == query.goal;
  trace_back(query.from, start.number, *end, way);
  way.work = work_;
  return way;
}

// Ring by ring around the goal, and failing that along the line to the start.
std::optional<PathSearch::End> PathSearch::nearest_end(Vec2 goal, Vec2 from) {
  const NodeLattice& lattice = graph_.lattice();
  std::optional<End> best;
  const auto rank = [&](Vec2 point) {
    return std::pair(length_squared(point - goal), length_squared(point - from));
  };
  const auto look_in = [&](Vec2 sector) {
    ++work_;
    graph_.for_each_in_sector(sector, [&](Number number) {
      const Vec2 point = graph_.area_of(number).nearest_to(goal);
      if (!note_of(number).cut_off && (!best || rank(point) < rank(best->point)))
        best = End{number, point};
    });
  };
  for (std::int32_t ring = 0; ring <= kMostRings; ++ring) {
    if (best && rank(best->point).first <= square((ring - 1) * lattice.sector_subcm())) return best;
    for (Vec2 step{0, -ring}; step.y <= ring; ++step.y) {
      const std::int32_t stride = std::abs(step.y) == ring ? 1 : 2 * ring;
      for (step.x = -ring; step.x <= ring; step.x += stride)
        look_in(lattice.sector_at(goal) + step);
    }
  }
  const std::int32_t steps = length(from - goal) / lattice.sector_subcm() + 1;
  for (std::int32_t step = 0; step <= steps && !best; ++step)
    look_in(lattice.sector_at(goal + scale(from - goal, step, steps)));
  return best;
}

std::int64_t PathSearch::estimate(Vec2 from, Vec2 goal) const {
  const std::int64_t distance = length(goal - from);
  const std::int64_t near_part = std::min<std::int64_t>(distance, kNearSubcm);
  const std::int64_t far_part = std::max<std::int64_t>(0, distance - kFarSubcm);
  const std::int64_t sum =
      (near_part * least_cost_milli_ + (distance - near_part + far_part) * usual_cost_milli_) /
      kMilli;
  // A little over, so that of equal ways the one furthest along goes on.
  return sum + sum / 64;
}

std::optional<PathSearch::End> PathSearch::search(End start, End end, bool is_last_attempt) {
  open_.assign({{0, start.number}});
  Note& first = note_of(start.number);
  first = {.entry = start.point, .parent = start.number, .attempt = attempt_, .flood = first.flood};
  End nearest = start;
  std::int64_t next_flood = kFirstFloodRegions;
  for (std::int64_t expanded = 0; !open_.empty() && work_ < kMostRegions;) {
    std::ranges::pop_heap(open_, std::greater{});
    const Number number = open_.back().number;
    open_.pop_back();
    if (number == end.number) return end;
    if (std::exchange(notes_[number].closed, true)) continue;
    const Vec2 point = graph_.area_of(number).nearest_to(end.point);
    if (length_squared(point - end.point) < length_squared(nearest.point - end.point))
      nearest = {number, point};
    expand(number, end.point);
    ++work_;
    // A goal that is shut in would cost all the ground outside, which without a map has no end.
    if (++expanded == next_flood) {
      if (floods_out(end.number, next_flood / 2))
        return is_last_attempt ? std::optional(nearest) : std::nullopt;
      next_flood *= 4;
    }
  }
  return nearest;
}

void PathSearch::expand(Number number, Vec2 goal) {
  const Note own = notes_[number];
  const Region& region = graph_.region(number);
  graph_.for_each_neighbour(number, [&](Number other) {
    Note& note = note_of(other);
    const bool known = note.attempt == attempt_;
    if (known && note.closed) return;
    const Vec2 entry = best_crossing(portal_between(number, other), own.entry, goal);
    const bool starts_breach = region.toughness == 0 && graph_.region(other).toughness > 0;
    const std::int64_t cost = own.cost +
                              length(entry - own.entry) * cost_milli_in(region) / kMilli +
                              (starts_breach ? kBreachSubcm : 0);
    const std::int64_t total = cost + estimate(entry, goal);
    // Entries differ, so two ways into a region compare by where they lead.
    if (known && total >= note.total) return;
    note = {cost, total, entry, number, attempt_, false, note.cut_off, note.flood};
    open_.push_back({total, other});
    std::ranges::push_heap(open_, std::greater{});
  });
}

// Whether all that the end connects to is at most so many regions, none of which the search has
// reached. They are then marked as cut off.
bool PathSearch::floods_out(Number end, std::int64_t most_regions) {
  std::vector<Number> reached{end};
  note_of(end).flood = ++floods_;
  for (std::size_t next = 0; next < reached.size(); ++next, ++work_) {
    if (notes_[reached[next]].attempt == attempt_ || std::ssize(reached) > most_regions)
      return false;
    graph_.for_each_neighbour(reached[next], [&](Number other) {
      if (std::exchange(note_of(other).flood, floods_) != floods_) reached.push_back(other);
    });
  }
  for (const Number number : reached) notes_[number].cut_off = true;
  return true;
}

// Half-way between the two regions' nodes, over the stretch that they share.
Portal PathSearch::portal_between(Number from, Number to) const {
  const Rect a = graph_.area_of(from);
  const Rect b = graph_.area_of(to);
  Rect shared{{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
              {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (shared.min.*axis > shared.max.*axis)
      shared.min.*axis = shared.max.*axis += (shared.min.*axis - shared.max.*axis) / 2;
  }
  const bool max_is_left = b.min.x > a.max.x || b.max.y < a.min.y;
  return max_is_left ? Portal{shared.max, shared.min} : Portal{shared.min, shared.max};
}

void PathSearch::trace_back(Vec2 from, Number start, End end, FoundWay& way) {
  std::vector<Portal> portals;
  for (Number number = end.number; number != start; number = notes_[number].parent) {
    portals.push_back(portal_between(notes_[number].parent, number));
    way.crosses_walls = way.crosses_walls || graph_.region(number).toughness > 0;
  }
  std::ranges::reverse(portals);
  // Both ends may lie just outside their regions, and the funnel needs them inside.
  const Vec2 last_inside = graph_.area_of(end.number).nearest_to(end.point);
  way.corners = pull_taut(graph_.area_of(start).nearest_to(from), portals, last_inside);
  if (way.corners.front() != from) way.corners.insert(way.corners.begin(), from);
  if (way.corners.back() != end.point) way.corners.push_back(end.point);
}

}  // namespace phalanx::sim
