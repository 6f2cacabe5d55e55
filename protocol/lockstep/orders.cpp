#include "protocol/lockstep/field_packing.h"
#include "protocol/lockstep/field_unpacking.h"
#include "sim/rules/fields/order_fields.h"
#include "sim/rules/validate.h"

namespace phalanx::lockstep {

namespace {

Offset<fb::rules::TeamOrder> write_team_order(Builder& builder, const sim::TeamOrder& order) {
  return fb::rules::CreateTeamOrder(builder, raw(order.team), write_order(builder, order.order));
}

sim::TeamOrder unpack_team_order(Unpacker& in, const fb::rules::TeamOrder* table) {
  sim::TeamOrder order{.team = sim::TeamId{table->team()}};
  unpack(in, table->order(), order.order);
  return order;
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
  return pack_table<fb::Order>(builder, order);
}

Decoded<sim::Order> read_order(const fb::Order& table) {
  Unpacker in;
  sim::Order order;
  unpack(in, &table, order);
  return in.finish(std::move(order));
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
