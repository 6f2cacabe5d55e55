#include "protocol/lockstep/fields.h"
#include "protocol/lockstep/unpacker.h"
#include "sim/rules/validate.h"

namespace phalanx::lockstep {

// Enums cross by their numbers.
static_assert(sim::raw(fb::OrderKind::MAX) == sim::raw(sim::OrderKind::kCustom));
static_assert(sim::raw(fb::Formation::MAX) == sim::raw(sim::Formation::kBox));
static_assert(sim::raw(fb::SelectionKind::MAX) == sim::raw(sim::SelectionKind::kRectangle));

namespace {

Offset<fb::rules::TeamOrder> write_team_order(Builder& builder, const sim::TeamOrder& order) {
  return fb::rules::CreateTeamOrder(builder, raw(order.team), write_order(builder, order.order));
}

sim::TeamOrder unpack_team_order(Unpacker& in, const fb::rules::TeamOrder* table) {
  return {.team = sim::TeamId{table->team()}, .order = unpack_order(in, table->order())};
}

sim::TickInput unpack_tick_input(Unpacker& in, const fb::rules::TickInput* table,
                                 const sim::Scenario& scenario) {
  sim::TickInput input{.tick = sim::Tick{table->tick()},
                       .orders = in.list(table->orders(), unpack_team_order)};
  if (const auto valid = sim::validate(scenario, input); !valid) in.refuse(valid.error().message());
  return input;
}

}  // namespace

Offset<fb::Order> write_order(Builder& builder, const sim::Order& order) {
  const sim::Selection& units = order.units;
  const auto uids = write_numbers(builder, units.uids);
  const auto name = order.custom_name.empty() ? 0 : builder.CreateString(order.custom_name);
  const auto arguments = write_numbers(builder, order.custom_arguments);
  const fb::WorldRect rectangle = write_rect(units.rectangle_subcm);
  const fb::WorldPoint goal = write_point(order.to_subcm);
  return fb::CreateOrder(builder, static_cast<fb::OrderKind>(order.kind),
                         static_cast<fb::SelectionKind>(units.kind), raw(units.regiment), uids,
                         units.rectangle_subcm == sim::Rect{} ? nullptr : &rectangle, order.queued,
                         order.pathfind, &goal, order.facing_q16, raw(order.target),
                         raw(order.obstacle), static_cast<fb::Formation>(order.formation),
                         order.spacing_subcm, raw(order.type), order.count, name, arguments);
}

sim::Order unpack_order(Unpacker& in, const fb::Order* table) {
  return {.kind = in.choice<sim::OrderKind>(table->kind(), "order kind"),
          .units = {.kind = in.choice<sim::SelectionKind>(table->selection(), "selection kind"),
                    .regiment = sim::RegimentId{table->regiment()},
                    .uids = in.numbers<sim::Uid>(table->uids()),
                    .rectangle_subcm = read_rect(table->rectangle_subcm())},
          .queued = table->queued(),
          .pathfind = table->pathfind(),
          .to_subcm = read_point(table->to_subcm()),
          .facing_q16 = table->facing_q16(),
          .target = sim::Uid{table->target()},
          .obstacle = sim::ObstacleId{table->obstacle()},
          .formation = in.choice<sim::Formation>(table->formation(), "formation"),
          .spacing_subcm = table->spacing_subcm(),
          .type = sim::TypeId{table->type()},
          .count = table->count(),
          .custom_name = in.text(table->custom_name()),
          .custom_arguments = in.numbers(table->custom_arguments())};
}

Decoded<sim::Order> read_order(const fb::Order& table) {
  Unpacker in;
  return in.finish(unpack_order(in, &table));
}

Offset<fb::rules::TickInput> write_tick_input(Builder& builder, const sim::TickInput& input) {
  const auto orders =
      input.orders.empty() ? 0 : write_list(builder, input.orders, write_team_order);
  return fb::rules::CreateTickInput(builder, raw(input.tick), orders);
}

Decoded<sim::TickInput> read_tick_input(const fb::rules::TickInput& table,
                                        const sim::Scenario& scenario) {
  Unpacker in;
  return in.finish(unpack_tick_input(in, &table, scenario));
}

Offset<StoredInputs> write_tick_inputs(Builder& builder,
                                       const std::vector<sim::TickInput>& inputs) {
  return write_list(builder, inputs, write_tick_input);
}

Decoded<std::vector<sim::TickInput>> read_tick_inputs(const StoredInputs& stored,
                                                      const sim::Scenario& scenario) {
  Unpacker in;
  return in.finish(in.list(&stored, [&](Unpacker& same, const fb::rules::TickInput* table) {
    return unpack_tick_input(same, table, scenario);
  }));
}

}  // namespace phalanx::lockstep
