#include "sim/state/tables.h"

namespace phalanx::sim {

AssignmentColumns::AssignmentColumns(Table& table)
    : task(table, "task", bounds::kTask),
      goal(table, "goal", bounds::kPositionSubcm),
      rally(table, "rally", bounds::kPositionSubcm),
      straight(table, "straight", bounds::kFlag),
      quarry(table, "quarry", bounds::kIdOrNone),
      goal_angle(table, "goal_angle", bounds::kAnglePlusOne),
      in_formation(table, "in_formation", bounds::kFlag) {}

Assignment AssignmentColumns::operator[](Slot slot) const {
  Assignment assignment{.task = task_of(slot),
                        .goal = goal[slot],
                        .rally = rally[slot],
                        .straight = straight[slot] != 0,
                        .quarry = quarry[slot],
                        .in_formation = in_formation[slot] != 0};
  if (goal_angle[slot] != 0) assignment.goal_angle_q16 = goal_angle[slot] - 1;
  return assignment;
}

void AssignmentColumns::set(Slot slot, const Assignment& assignment) {
  task[slot] = raw(assignment.task);
  goal.set(slot, assignment.goal);
  rally.set(slot, assignment.rally);
  straight[slot] = assignment.straight ? 1 : 0;
  quarry[slot] = assignment.quarry;
  goal_angle[slot] = assignment.goal_angle_q16.value_or(-1) + 1;
  in_formation[slot] = assignment.in_formation ? 1 : 0;
}

std::vector<Table*> State::tables() {
  std::vector<Table*> all{&units,     &projectiles, &corpses, &regiments, &queued_orders,
                          &obstacles, &routes,      &teams,   &globals};
  all.insert(all.end(), added_tables.begin(), added_tables.end());
  return all;
}

std::vector<const Table*> State::tables() const {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): so that there is one list to keep.
  const std::vector<Table*> all = const_cast<State*>(this)->tables();
  return {all.begin(), all.end()};
}

}  // namespace phalanx::sim
