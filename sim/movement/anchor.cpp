#include "sim/movement/anchor.h"

#include <algorithm>
#include <cstdlib>

#include "sim/combat/leash.h"
#include "sim/math/turning.h"
#include "sim/movement/pace.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {
namespace {

// The anchor goes at this much of its units' speed, out of 100, so that they can catch up.
constexpr std::int64_t kPacePercent = 92;
// Or so much, while more than one in so many is out of place.
constexpr std::int64_t kEasyPacePercent = 75;
constexpr std::int32_t kStragglerRatio = 250;
// Of that, a wheel's outermost file spends so much on turning.
constexpr std::int64_t kWheelPercent = 60;
// It slows from full speed to a quarter as its units' mean lag grows through this range.
constexpr Range kLagSubcm{bounds::cm(60), bounds::cm(300)};
constexpr std::int32_t kUsualSpeedSubcmPerSecond = bounds::cm(400);
// Riders break ranks for a charge this far from their foe, and form again when it is twice as far.
constexpr std::int32_t kChargeSubcm = bounds::cm(1'500);
constexpr std::int32_t kInPlaceSubcm = bounds::cm(150);
// With no further than this to go, or its own half width, it sidesteps and does not wheel.
constexpr std::int32_t kSidestepSubcm = bounds::cm(600);
// It files through a stretch that has less than so much of its width, out of 100.
constexpr std::int64_t kNarrowPercent = 80;
constexpr std::int32_t kNoBrakingSubcm = 1 << 29;
constexpr std::int32_t kMostFoeSilenceMs = 1'000;
// A foe within one part in so many of dead ahead needs no wheel.
constexpr std::int32_t kSquareRatio = 6;
constexpr std::size_t kHandfulRatio = 5;
constexpr std::int32_t kReconsiderMs = 1'000;
constexpr std::int32_t kStragglerWaitMs = 5'000;

}  // namespace

Anchor::Anchor(const Army& army, const PathBook& paths, const Blockers& blockers, Slot regiment,
               Ranks ranks, PathWishes& wishes)
    : army_(army),
      units_(army.state.units),
      anchors_(army.troops.anchors),
      paths_(paths),
      blockers_(blockers),
      regiment_(regiment),
      ranks_(std::move(ranks)),
      wishes_(wishes) {}

Vec2 Anchor::final_facing() const {
  const std::int32_t angle_plus_one = units_.order.goal_angle[ranks_.leader()];
  return angle_plus_one != 0 ? direction_at(angle_plus_one - 1) : facing();
}

void Anchor::step(const Engagements& engagements, const Paces& paces,
                  std::span<Vec2> place_velocities) {
  UnitConduct& conduct = army_.troops.conduct;
  if (anchors_.has_new_order[regiment_] != 0 || march() == March::kUnformed) take_new_order();
  // Twice a second, on a tick of its own.
  const bool is_due = (std::int64_t{army_.now()} + army_.state.regiments.key()[regiment_]) %
                          army_.ticks_in_ms(500) ==
                      0;
  if (is_due && ranks_.close_gaps()) {
    has_jumped_ = true;
    give_goals();
  }
  muster_ = call_the_roll(engagements, paces);
  const std::int32_t front =
      2 * ranks_.half_width_subcm() / default_spacing_subcm(ranks_.type()) + 1;
  anchors_.in_melee[regiment_] = !shoots(ranks_.type()) && 6 * muster_.in_reach >= front ? 1 : 0;

  if (const std::optional<Slot> enemy = foe()) {
    close_with(*enemy);
  } else {
    if (march() == March::kClosing || march() == March::kLoose) {
      if (march() == March::kLoose) form_up_here(facing());
      begin(March::kMarching);
    }
    if (march() == March::kFiling) wait_beyond_defile();
    if (march() == March::kMarching) march_on();
  }
  if (!leads_its_units(march())) return;
  const Vec2 anchor = position();
  const Vec2 own_facing = facing();
  for (const Slot unit : ranks_.units()) {
    const Vec2 place = ranks_.place_of(unit, anchor, own_facing);
    // A snapshot from elsewhere may have a place that is any distance from where it belongs.
    place_velocities[raw(unit)] =
        Rect::around({}, bounds::kSpeedSubcmPerTick.max)
            .nearest_to(has_jumped_ ? Vec2{} : place - conduct.post[unit]);
    conduct.post.set(unit, place);
  }
}

Anchor::Muster Anchor::call_the_roll(const Engagements& engagements, const Paces& paces) const {
  Muster muster;
  std::int64_t lag = 0;
  std::int64_t speed = 0;
  std::int64_t top_speed = 0;
  const UnitType& type = ranks_.type();
  // Within a few per cent of the length, which is all that a mean needs.
  const auto rough_length = [](Vec2 v) {
    const std::int32_t x = std::abs(v.x);
    const std::int32_t y = std::abs(v.y);
    const std::int32_t large = pick(flag(x > y), x, y);
    return std::int64_t{large} + (x - large + y) / 3;
  };
  const bool fires_on_the_move = shoots(type);
  for (const Slot unit : ranks_.units()) {
    const Engaged engaged = engagements.stance_of(unit);
    muster.in_reach += engaged == Engaged::kInReach ? 1 : 0;
    if (engaged != Engaged::kFree && !(fires_on_the_move && engaged == Engaged::kInReach)) continue;
    const std::int64_t off = rough_length(army_.troops.conduct.post[unit] - units_.position[unit]);
    ++muster.free;
    muster.in_place += off <= kInPlaceSubcm + type.bound_subcm() ? 1 : 0;
    // A few who are far behind do not hold up the rest.
    lag += std::min<std::int64_t>(off, 2 * kLagSubcm.max);
    speed += rough_length(units_.velocity[unit]);
    top_speed += paces.marching_speeds()[raw(unit)];
  }
  const std::int64_t count = std::max(1, muster.free);
  muster.lag_subcm = static_cast<std::int32_t>(lag / count);
  muster.speed_subcm_per_tick = static_cast<std::int32_t>(speed / count);
  muster.top_speed_subcm_per_tick = static_cast<std::int32_t>(top_speed / count);
  return muster;
}

void Anchor::form_up_here(Vec2 new_facing) {
  ranks_.form_up(new_facing);
  anchors_.position.set(regiment_, ranks_.centre());
  anchors_.facing.set(regiment_, new_facing);
  anchors_.speed[regiment_] = 0;
  has_jumped_ = true;
  give_goals();
}

void Anchor::take_new_order() {
  const Slot leader = ranks_.leader();
  const bool stays = !is_a_march(units_.order.task_of(leader));
  const std::int32_t files = army_.troops.conduct.order.files[leader];
  const bool changes_width = files != 0 && files != anchors_.files[regiment_];
  if (changes_width) anchors_.files[regiment_] = files;
  std::int64_t strays = 0;
  for (const Slot unit : ranks_.units()) {
    const Vec2 off = ranks_.place_of(unit, position(), facing()) - units_.position[unit];
    strays += length_squared(off) > square(kLagSubcm.max + ranks_.type().bound_subcm()) ? 1 : 0;
  }
  const bool is_in_order =
      march() != March::kUnformed && !changes_width && 4 * strays <= std::ssize(ranks_.units()) &&
      army_.state.regiments.formed_units[regiment_] >= std::ssize(ranks_.units());
  if (is_in_order) {
    ranks_.close_gaps();
    anchors_.position.set(
        regiment_, bounds::kWorld.nearest_to(position() + rotate(ranks_.recentre(), facing())));
  } else {
    // A new block has its facing. A crowd, or a change of shape, forms up on the facing that it
    // wants.
    const bool is_new_block =
        facing() != Vec2{} && army_.state.regiments.formed_units[regiment_] == 0;
    if (facing() == Vec2{}) anchors_.facing.set(regiment_, ranks_.mean_facing());
    form_up_here(!is_new_block && (stays || !changes_width) ? final_facing() : facing());
  }
  // Units that stood down one by one have each their own idea of where that was.
  const Vec2 other_end = units_.patrol_return[leader];
  for (const Slot unit : ranks_.units()) {
    if (stays) units_.order.rally.set(unit, position());
    units_.patrol_return.set(unit, other_end);
  }
  anchors_.has_new_order[regiment_] = 0;
  anchors_.foe[regiment_] = 0;
  anchors_.post.set(regiment_, position());
  has_jumped_ = true;
  give_goals();
  begin(March::kMarching);
}

// Each unit's goal is its place at the end of the march.
void Anchor::give_goals() {
  const bool is_halted = march() == March::kHalted;
  const Vec2 last_facing = final_facing();
  for (const Slot unit : ranks_.units()) {
    const Vec2 goal = ranks_.place_of(unit, rally(), last_facing);
    if (goal == units_.order.goal[unit] || has_quarry(units_.order.task_of(unit))) continue;
    units_.order.goal.set(unit, goal);
    if (is_halted) set_off(army_, unit);
  }
}

void Anchor::begin(March next) {
  const bool were_led = leads_its_units(march());
  anchors_.march[regiment_] = raw(next);
  anchors_.path[regiment_] = anchors_.station[regiment_] = anchors_.waited_ticks[regiment_] = 0;
  has_jumped_ = has_jumped_ || !were_led;
  if (were_led == leads_its_units(next)) return;
  for (const Slot unit : ranks_.units()) {
    if (next != March::kHalted) {
      set_off(army_, unit);
    } else if (units_.arrived[unit] == 0) {
      // It keeps its path, if it has come by one.
      units_.leg[unit] = raw(Leg::kUnplanned);
      army_.troops.conduct.course[unit] = raw(Course::kOwn);
    }
  }
}

// The enemy that its units have lately seen within its leash, or else the one that it was sent at.
std::optional<Slot> Anchor::foe() {
  const Slot leader = ranks_.leader();
  const Task task = units_.order.task_of(leader);
  const bool is_ordered = task == Task::kAttackUnit;
  const bool is_fresh =
      army_.now() - anchors_.foe_tick[regiment_] <=
      army_.ticks_in_ms(kMostFoeSilenceMs) + 2 * army_.scenario.combat.retarget_period_ticks;
  const std::optional<Slot> seen = units_.find_key(anchors_.foe[regiment_]);
  const Vec2 post = anchors_.post[regiment_];
  const std::int64_t leash =
      std::int64_t{leash_subcm(ranks_.type(), army_.troops.conduct.stance_of(ranks_.typical()))} +
      ranks_.half_width_subcm() + (ranks_.type().weapon ? ranks_.type().weapon->range_subcm : 0);
  const bool is_fighting = march() == March::kClosing && muster_.in_reach > 0;
  std::optional<Slot> enemy;
  if (seen && (is_fresh || is_fighting) &&
      (is_ordered
           ? is_in_its_way(*seen)
           : length_squared(units_.position[*seen] - post) <=
                 square(leash_against(army_.type_of(*seen), static_cast<std::int32_t>(leash))))) {
    enemy = seen;
  } else if (is_ordered) {
    enemy = units_.find_key(units_.order.quarry[leader]);
  }
  // The leash is carried along by whatever brings it nearer to its goal.
  const bool has_gone_ahead = march() == March::kFiling;
  const Vec2 here = has_gone_ahead ? ranks_.centre() : position();
  if (length_squared(here - rally()) < length_squared(post - rally()) ||
      (!enemy && (has_gone_ahead || length_squared(here - post) < square(kSidestepSubcm)))) {
    anchors_.post.set(regiment_, here);
  }
  return enemy;
}

// Under an order to attack. An enemy that it did not name counts only on the side of the quarry.
bool Anchor::is_in_its_way(Slot enemy) const {
  const Slot leader = ranks_.leader();
  const std::optional<Slot> quarry = units_.find_key(units_.order.quarry[leader]);
  if (!quarry || units_.regiment[enemy] == units_.regiment[*quarry]) return true;
  const Vec2 to_quarry = units_.position[*quarry] - position();
  return length_squared(to_quarry) <=
             square(std::int64_t{kChargeSubcm} + ranks_.half_width_subcm()) ||
         extent_along(units_.position[enemy] - position(), direction_of(to_quarry)) >
             ranks_.extent().max.x / 2;
}

bool Anchor::has_open_way(Vec2 from, Slot foe) const {
  const UnitType& type = ranks_.type();
  Probe probe =
      Probe::of(Walker::of(type)).past_islands(Path::island_subcm(ranks_.half_width_subcm()));
  probe.unit = units_.uid(foe);
  const Vec2 way = units_.position[foe] - from;
  const std::int32_t to_walk =
      length(way) - type.bound_subcm() - (shoots(type) ? type.weapon->range_subcm : 0);
  return to_walk <= 0 || blockers_.is_clear(from, from + along(direction_of(way), to_walk), probe);
}

// Whether to close in one body, or as a crowd.
void Anchor::choose_approach(Slot foe) {
  const UnitType& type = ranks_.type();
  const bool was_closing = march() == March::kClosing || march() == March::kLoose;
  // Riders break ranks to charge, and all do to run down a quarry that is marching off.
  const bool hunts = units_.order.task_of(ranks_.leader()) == Task::kAttackUnit &&
                     units_.order.task_of(foe) == Task::kMove && units_.arrived[foe] == 0;
  const bool rushes = (type.half_length_subcm > 0 || hunts) && !shoots(type);
  if (was_closing && !rushes && army_.now() % army_.ticks_in_ms(kReconsiderMs) != 0) return;
  const Vec2 from = march() == March::kClosing ? position() : ranks_.centre();
  const Vec2 way = units_.position[foe] - from;
  // Those with a minimum range break them to back away.
  const std::int64_t margin = march() == March::kLoose ? 2 : 1;
  const std::int64_t breaks_within =
      rushes ? ranks_.extent().max.x + margin * kChargeSubcm
             : margin * (type.weapon ? type.weapon->min_range_subcm : 0);
  const bool keeps_ranks = length_squared(way) >= square(breaks_within) && has_open_way(from, foe);
  if (keeps_ranks && (march() == March::kLoose || march() == March::kFiling))
    form_up_here(way == Vec2{} ? facing() : direction_of(way));
  const March next = keeps_ranks ? March::kClosing : March::kLoose;
  if (next != march()) begin(next);
}

// Its foe is the enemy nearest to the anchor, so to face that one is to stand square to his line.
// That is worth a wheel only while there is room for it, and not for a handful.
bool Anchor::is_before_its_front(Slot foe, Vec2 local) const {
  const std::int32_t half_width = ranks_.half_width_subcm();
  if (shoots(ranks_.type())) return std::abs(local.y) <= half_width && local.x > 0;
  const Regiments& regiments = army_.state.regiments;
  const std::optional<Slot> enemy = regiments.find_key(units_.regiment[foe]);
  const bool is_a_line =
      enemy && kHandfulRatio * regiments.members(*enemy, units_).size() > ranks_.units().size();
  const bool has_room = is_a_line && local.x - ranks_.extent().max.x > kSidestepSubcm;
  return local.x > 0 && std::abs(local.y) <=
                            (has_room ? std::min(half_width, local.x / kSquareRatio) : half_width);
}

void Anchor::close_with(Slot foe) {
  const UnitType& type = ranks_.type();
  choose_approach(foe);
  const Vec2 offset = units_.position[foe] - position();
  const Vec2 local = unrotate(offset, facing());
  if (march() == March::kLoose) {
    for (const Slot unit : ranks_.units())
      army_.troops.conduct.post.set(unit, anchors_.post[regiment_]);
    return;
  }
  // Shooters go on until the rear rank has the range. Others go on until the fronts meet.
  const std::int32_t stop_short = shoots(type)
                                      ? type.weapon->range_subcm / 8 * 7 + ranks_.extent().min.x
                                      : ranks_.extent().max.x;
  const bool is_ahead = is_before_its_front(foe, local);
  const std::int32_t remaining = std::max(0, (is_ahead ? local.x : length(offset)) - stop_short);
  // A few who have caught up with a quarry on the move are no reason to let it go.
  const bool is_left_behind =
      units_.order.task_of(ranks_.leader()) == Task::kAttackUnit && remaining > kLagSubcm.max;
  const bool is_busy = (anchors_.in_melee[regiment_] != 0 && !is_left_behind) ||
                       (shoots(type) && 10 * muster_.in_reach >= 9 * std::ssize(ranks_.units()));
  if (is_busy) {
    anchors_.speed[regiment_] = 0;
    return;
  }
  const Vec2 heading = is_ahead || offset == Vec2{} ? facing() : direction_of(offset);
  // It does not brake for a charge.
  move(position() + along(heading, remaining), shoots(type) ? remaining : kNoBrakingSubcm, heading);
}

std::optional<Path> Anchor::own_path() {
  std::optional<Path> path = Path::find(army_.troops, anchors_.path[regiment_]);
  const bool runs_out = path && path->ending() == PathEnding::kCutShort &&
                        anchors_.station[regiment_] >= path->last();
  if (path && !path->is_outdated() && !runs_out) return path;
  // From a unit, since the anchor itself may be passing over a rock.
  const Slot middle = std::ranges::min(ranks_.units(), {}, [&](Slot unit) {
    return length_squared(units_.position[unit] - position());
  });
  const PathKey key = path_key_of_march(army_, ranks_.leader(), ranks_.typical());
  if (const auto joined = paths_.join(key, units_.position[middle])) {
    anchors_.path[regiment_] = joined->path.id();
    anchors_.station[regiment_] = joined->place.station;
    anchors_.waited_ticks[regiment_] = 0;
    return joined->path;
  }
  wishes_.requests.push_back({key, units_.position[middle], ranks_.half_width_subcm(),
                              army_.state.tick() - anchors_.waited_ticks[regiment_]++});
  return path;
}

void Anchor::pass_stations(const Path& path) {
  std::int32_t& station = anchors_.station[regiment_];
  station = std::min(station, path.last());
  while (station < path.last() && extent_along(path.middle_of_band(station) - position(),
                                               path.heading(station)) < kSidestepSubcm / 2) {
    ++station;
  }
  if (path.needs_measuring_for(station)) wishes_.measures.emplace_back(path.id(), station);
}

Anchor::Bearing Anchor::bearing_on(const Path& path, std::int32_t look_ahead_subcm) const {
  const std::int32_t station = anchors_.station[regiment_];
  std::int32_t ahead = station;
  while (ahead < path.last() &&
         path.distance_subcm(ahead) - path.distance_subcm(station) < look_ahead_subcm)
    ++ahead;
  const auto point_at = [&](std::int32_t at) {
    return at < path.last() ? path.middle_of_band(at) : path.centre(at);
  };
  const std::int64_t remaining = std::int64_t{length(point_at(station) - position())} +
                                 path.distance_subcm(path.last()) - path.distance_subcm(station);
  return {point_at(station), point_at(ahead),
          static_cast<std::int32_t>(std::clamp<std::int64_t>(remaining, 0, bounds::kAny.max))};
}

void Anchor::march_on() {
  const std::int32_t near_subcm = std::max(kSidestepSubcm, ranks_.half_width_subcm());
  Bearing bearing{rally(), rally(), length(rally() - position())};
  const bool needs_path =
      !blockers_.is_bare() && units_.order.straight[ranks_.leader()] == 0 &&
      (bearing.remaining_subcm > kInPlaceSubcm || anchors_.path[regiment_] != 0);
  if (needs_path) {
    const std::optional<Path> path = own_path();
    if (!path) return;
    pass_stations(*path);
    if (files_through_defile(*path)) return;
    bearing = bearing_on(*path, near_subcm);
  }
  const bool is_near = bearing.remaining_subcm <= near_subcm || bearing.far_point == position();
  Vec2 heading = is_near ? final_facing() : direction_of(bearing.far_point - position());
  // It takes a slight bend at a slant, still facing its goal.
  const Vec2 to_goal = direction_of(rally() - position());
  if (!is_near && extent_along(heading, to_goal) > kCosine30) heading = to_goal;
  if (anchors_.in_melee[regiment_] != 0 && units_.order.task_of(ranks_.leader()) != Task::kMove) {
    anchors_.speed[regiment_] = 0;
  } else if (move(bearing.next_point, bearing.remaining_subcm, heading) && is_near) {
    halt_at(position(), final_facing());
  }
}

// Where the way ahead is too narrow for its front, the anchor goes on to the first place beyond
// that has room for the whole formation, and waits there.
bool Anchor::files_through_defile(const Path& path) {
  const std::int64_t needed =
      std::min(path.half_width_subcm(), ranks_.half_width_subcm()) * 2 * kNarrowPercent / 100;
  const std::int32_t depth = ranks_.extent().max.x - ranks_.extent().min.x;
  std::int32_t& station = anchors_.station[regiment_];
  const auto first_narrow = [&](std::int32_t first, std::int32_t within_subcm) {
    for (std::int32_t at = first;
         at <= path.last() && path.distance_subcm(at) - path.distance_subcm(first) <= within_subcm;
         ++at) {
      if (path.width_subcm(at) < needed) return at;
    }
    return -1;
  };
  std::int32_t narrow =
      first_narrow(station, march() == March::kFiling ? depth : ranks_.extent().max.x);
  if (narrow < 0) return false;
  for (; narrow >= 0 && narrow < path.last(); narrow = first_narrow(station, depth))
    station = narrow + 1;
  if (narrow >= 0 || station == path.last()) {
    halt_at(rally(), final_facing());
    return true;
  }
  // The station is where its rear rank will stand.
  const Vec2 heading = path.heading(station) != Vec2{} ? path.heading(station) : facing();
  anchors_.position.set(regiment_,
                        bounds::kWorld.nearest_to(path.middle_of_band(station) -
                                                  along(heading, ranks_.extent().min.x)));
  anchors_.facing.set(regiment_, heading);
  anchors_.march[regiment_] = raw(March::kFiling);
  anchors_.speed[regiment_] = anchors_.waited_ticks[regiment_] = 0;
  has_jumped_ = true;
  return true;
}

void Anchor::wait_beyond_defile() {
  const std::optional<Path> path = Path::find(army_.troops, anchors_.path[regiment_]);
  if (!path || path->is_outdated()) {
    form_up_here(facing());
    return begin(March::kMarching);
  }
  std::int32_t& station = anchors_.station[regiment_];
  station = std::min(station, path->last());
  // The ground there may not have been measured when it was chosen.
  if (path->needs_measuring_for(station)) wishes_.measures.emplace_back(path->id(), station);
  if (files_through_defile(*path)) return;
  const bool is_still = 10 * muster_.speed_subcm_per_tick <= muster_.top_speed_subcm_per_tick / 4;
  std::int32_t& waited = anchors_.waited_ticks[regiment_];
  const bool has_most = 4 * muster_.in_place >= 3 * muster_.free;
  waited = (is_still || has_most) && muster_.in_reach == 0 ? waited + 1 : 0;
  if (20 * muster_.in_place >= 19 * muster_.free || waited > army_.ticks_in_ms(kStragglerWaitMs))
    anchors_.march[regiment_] = raw(March::kMarching);
}

void Anchor::halt_at(Vec2 point, Vec2 new_facing) {
  anchors_.position.set(regiment_, point);
  anchors_.facing.set(regiment_, new_facing);
  anchors_.speed[regiment_] = 0;
  begin(March::kHalted);
}

bool Anchor::move(Vec2 toward, std::int32_t remaining_subcm, Vec2 wanted_facing) {
  if (extent_along(facing(), wanted_facing) < kCosine120) {
    // It faces about: the rear rank becomes the front.
    ranks_.form_up(-facing());
    anchors_.facing.set(regiment_, -facing());
    has_jumped_ = true;
    give_goals();
  }
  const UnitType& type = ranks_.type();
  // A faster body is allowed a longer lag.
  const std::int32_t usual_speed = kUsualSpeedSubcmPerSecond / army_.scenario.tick_rate_hz;
  const std::int32_t lag =
      scale(muster_.lag_subcm, usual_speed, std::max(usual_speed, type.speed_subcm_per_tick));
  const std::int32_t behind = std::clamp(lag, kLagSubcm.min, kLagSubcm.max) - kLagSubcm.min;
  const bool has_stragglers = kStragglerRatio * (muster_.free - muster_.in_place) > muster_.free;
  std::int64_t budget =
      muster_.top_speed_subcm_per_tick * (has_stragglers ? kEasyPacePercent : kPacePercent) / 100;
  budget = budget - budget * 3 * behind / (4 * (kLagSubcm.max - kLagSubcm.min)) + 1;

  // A turn of 1/r radians moves a place at a distance r by one step.
  const Vec2 corner{std::max(ranks_.extent().max.x, -ranks_.extent().min.x),
                    ranks_.half_width_subcm()};
  const auto for_turning =
      static_cast<std::int32_t>(remaining_subcm == 0 ? budget : budget * kWheelPercent / 100 + 1);
  const Vec2 one_turn = direction_of({std::max(length(corner), 8 * for_turning), for_turning});
  const Vec2 turned = turned_toward(facing(), wanted_facing, {one_turn.x, std::max(1, one_turn.y)});
  anchors_.facing.set(regiment_, turned);
  if (turned != wanted_facing) budget -= for_turning;

  const std::int32_t acceleration = type.acceleration_subcm_per_tick2 / 2 + 1;
  const std::int64_t stoppable = square_root(std::int64_t{acceleration} * remaining_subcm) + 1;
  std::int32_t& speed = anchors_.speed[regiment_];
  speed = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(std::min({budget, stoppable, std::int64_t{speed} + acceleration}), 0,
                               bounds::kSpeedSubcmPerTick.max));
  const Vec2 offset = toward - position();
  const bool gets_there = length_squared(offset) <= square(speed + 1);
  anchors_.position.set(
      regiment_, bounds::kWorld.nearest_to(
                     gets_there ? toward : position() + scale(offset, speed + 1, length(offset))));
  return gets_there && remaining_subcm <= speed + 1 && turned == wanted_facing;
}

}  // namespace phalanx::sim
