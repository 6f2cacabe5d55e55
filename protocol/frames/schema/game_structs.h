#pragma once

#include "protocol/frames/schema/structs.h"

// As structs.h, for the catalogue and the state of play.
namespace phalanx::frames {

inline schema::AuraInfo to_wire(const AuraInfo& a) {
  return {a.status, a.radius_cm, static_cast<schema::Affects>(a.affects)};
}
inline AuraInfo from_wire(const schema::AuraInfo& a) {
  return {a.status(), a.radius_cm(), static_cast<Affects>(a.affects())};
}

inline schema::Stock to_wire(const Stock& s) {
  return {s.amount, s.income_per_s, s.team, s.resource};
}
inline Stock from_wire(const schema::Stock& s) {
  return {s.amount(), s.income_per_s(), s.team(), s.resource()};
}

inline schema::UpgradeLevel to_wire(const UpgradeLevel& u) { return {u.team, u.upgrade, u.level}; }
inline UpgradeLevel from_wire(const schema::UpgradeLevel& u) {
  return {u.team(), u.upgrade(), u.level()};
}

inline schema::QueueEntry to_wire(const QueueEntry& q) {
  return {q.building, q.team, q.type, q.upgrade, q.start_tick, q.finish_tick};
}
inline QueueEntry from_wire(const schema::QueueEntry& q) {
  return {q.building(), q.team(), q.type(), q.upgrade(), q.start_tick(), q.finish_tick()};
}

inline schema::RallyPoint to_wire(const RallyPoint& r) { return {r.building, r.x_cm, r.y_cm}; }
inline RallyPoint from_wire(const schema::RallyPoint& r) {
  return {r.building(), r.x_cm(), r.y_cm()};
}

inline schema::Construction to_wire(const Construction& c) {
  return {c.id, c.start_tick, c.finish_tick, c.is_obstacle};
}
inline Construction from_wire(const schema::Construction& c) {
  return {c.id(), c.start_tick(), c.finish_tick(), c.is_obstacle()};
}

inline schema::RegimentState to_wire(const RegimentState& r) {
  return {r.statuses, r.id, r.moving, r.fighting, r.morale, r.stance, r.is_routing};
}
inline RegimentState from_wire(const schema::RegimentState& r) {
  return {r.statuses(), r.id(), r.moving(), r.fighting(), r.morale(), r.stance(), r.is_routing()};
}

inline schema::Cooldown to_wire(const Cooldown& c) {
  return {c.regiment, c.ability, c.ready_units, c.ready_tick};
}
inline Cooldown from_wire(const schema::Cooldown& c) {
  return {c.regiment(), c.ability(), c.ready_units(), c.ready_tick()};
}

inline schema::Ammunition to_wire(const Ammunition& a) { return {a.regiment, a.weapon, a.shots}; }
inline Ammunition from_wire(const schema::Ammunition& a) {
  return {a.regiment(), a.weapon(), a.shots()};
}

inline schema::SightedRegiment to_wire(const SightedRegiment& s) {
  return {s.id, s.first_uid, s.last_uid, s.seen, s.x_cm, s.y_cm, s.team, s.type, s.is_routing};
}
inline SightedRegiment from_wire(const schema::SightedRegiment& s) {
  return {s.id(),   s.first_uid(), s.last_uid(), s.seen(),      s.x_cm(),
          s.y_cm(), s.team(),      s.type(),     s.is_routing()};
}

inline schema::FieldValue to_wire(const FieldValue& f) { return {f.value, f.field, f.key}; }
inline FieldValue from_wire(const schema::FieldValue& f) { return {f.value(), f.field(), f.key()}; }

inline schema::GameEvent to_wire(const GameEvent& g) {
  return {g.tick, g.subject, g.x_cm, g.y_cm, static_cast<schema::GameEventKind>(g.kind), g.team};
}
inline GameEvent from_wire(const schema::GameEvent& g) {
  return {g.tick(), g.subject(), g.x_cm(), g.y_cm(), static_cast<GameEventKind>(g.kind()),
          g.team()};
}

}  // namespace phalanx::frames
