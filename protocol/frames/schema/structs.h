#pragma once

#include <phalanx_schema/frame_generated.h>

#include <bit>

#include "protocol/frames/frame.h"

// Our plain structs to and from those of frame.fbs.
namespace phalanx::frames {

namespace schema = fb::frames;

static_assert(std::endian::native == std::endian::little,
              "arrays are copied as they lie in memory");

inline schema::Point to_wire(Point p) { return {p.x, p.y}; }
inline Point from_wire(const schema::Point& p) { return {p.x(), p.y()}; }

inline schema::Vec3 to_wire(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 from_wire(const schema::Vec3& v) { return {v.x(), v.y(), v.z()}; }

inline schema::Area to_wire(const Area& a) { return {a.min_x, a.min_y, a.max_x, a.max_y}; }
inline Area from_wire(const schema::Area& a) {
  return {a.min_x(), a.min_y(), a.max_x(), a.max_y()};
}

inline schema::Transform to_wire(const Transform& t) {
  const Quat& q = t.rotation;
  return {to_wire(t.location), {q.x, q.y, q.z, q.w}, to_wire(t.scale)};
}
inline Transform from_wire(const schema::Transform& t) {
  const schema::Quat& q = t.rotation();
  return {from_wire(t.location()), {q.x(), q.y(), q.z(), q.w()}, from_wire(t.scale())};
}

inline schema::Interpolation to_wire(const Interpolation& i) {
  return {i.speed, i.prediction_s, i.snap_cm, i.enabled != 0};
}
inline Interpolation from_wire(const schema::Interpolation& i) {
  return {i.speed(), i.prediction_s(), i.snap_cm(), i.enabled() ? 1.0F : 0.0F};
}

inline schema::Clip to_wire(const Clip& c) {
  return {c.start_frame, c.end_frame, c.fps_x16, c.loop};
}
inline Clip from_wire(const schema::Clip& c) {
  return {c.start_frame(), c.end_frame(), c.fps_x16(), c.loop()};
}

inline schema::Footprint to_wire(const Footprint& f) {
  return {f.x_cm, f.y_cm, f.half_x_cm, f.half_y_cm, f.angle_rad, f.circle};
}
inline Footprint from_wire(const schema::Footprint& f) {
  return {f.x_cm(), f.y_cm(), f.half_x_cm(), f.half_y_cm(), f.angle_rad(), f.circle()};
}

inline schema::PackedBatch to_wire(const PackedBatch& b) {
  return {b.epoch, b.one_shot_count, b.index, b.slot_count, b.own_world};
}
inline PackedBatch from_wire(const schema::PackedBatch& b) {
  return {b.epoch(), b.one_shot_count(), b.index(), b.slot_count(), b.own_world()};
}

inline schema::Obstacle to_wire(const Obstacle& o) {
  return {o.id, to_wire(o.footprint), o.height_cm, o.health_ratio, o.owner, o.open, o.destructible};
}
inline Obstacle from_wire(const schema::Obstacle& o) {
  return {o.id(),   from_wire(o.footprint()), o.height_cm(), o.health_ratio(), o.owner(),
          o.open(), o.destructible()};
}

inline schema::HudOrder to_wire(const HudOrder& o) {
  return {o.regiment, o.x_cm, o.y_cm, o.target, static_cast<schema::Task>(o.task)};
}
inline HudOrder from_wire(const schema::HudOrder& o) {
  return {o.regiment(), o.x_cm(), o.y_cm(), o.target(), static_cast<Task>(o.task())};
}

inline schema::HudRegiment to_wire(const HudRegiment& r) {
  return {r.id,   r.first_uid, r.last_uid, r.alive, r.health_ratio,
          r.x_cm, r.y_cm,      r.team,     r.type,  r.formation};
}
inline HudRegiment from_wire(const schema::HudRegiment& r) {
  return {r.id(),   r.first_uid(), r.last_uid(), r.alive(), r.health_ratio(),
          r.x_cm(), r.y_cm(),      r.team(),     r.type(),  r.formation()};
}

inline schema::HudTeam to_wire(const HudTeam& t) {
  return {t.alive, t.budget_left, t.team, t.surrendered};
}
inline HudTeam from_wire(const schema::HudTeam& t) {
  return {t.alive(), t.budget_left(), t.team(), t.surrendered()};
}

inline schema::HudEvent to_wire(const HudEvent& e) {
  return {e.tick, e.subject, e.count, e.x_cm, e.y_cm, static_cast<schema::HudEventKind>(e.kind),
          e.team};
}
inline HudEvent from_wire(const schema::HudEvent& e) {
  return {e.tick(), e.subject(), e.count(), e.x_cm(), e.y_cm(), static_cast<HudEventKind>(e.kind()),
          e.team()};
}

}  // namespace phalanx::frames
