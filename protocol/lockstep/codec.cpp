#include "protocol/lockstep/codec.h"

#include "protocol/lockstep/tables.h"

namespace phalanx::lockstep {
namespace {

template <class Write, class Value>
Bytes encode_with(const Write& write, const Value& value) {
  Builder builder;
  return finish_buffer(builder, write(builder, value));
}

template <class Root, class Read>
std::invoke_result_t<Read, const Root&> decode_with(const Read& read, const std::string& what,
                                                    std::span<const std::uint8_t> bytes) {
  const Bytes aligned(bytes.begin(), bytes.end());
  const Root* table = verified_root<Root>(aligned);
  if (table == nullptr) return tl::unexpected("malformed " + what);
  return read(*table);
}

}  // namespace

Bytes encode_order(const sim::Order& order) { return encode_with(write_order, order); }

Decoded<sim::Order> decode_order(std::span<const std::uint8_t> bytes) {
  return decode_with<fb::Order>(&read_order, "order", bytes);
}

Bytes encode_tick_input(const sim::TickInput& input) {
  return encode_with(write_tick_input, input);
}

Decoded<sim::TickInput> decode_tick_input(std::span<const std::uint8_t> bytes,
                                          const sim::Scenario& scenario) {
  const auto read = [&](const fb::rules::TickInput& table) {
    return read_tick_input(table, scenario);
  };
  return decode_with<fb::rules::TickInput>(read, "tick input", bytes);
}

Bytes encode_scenario(const sim::Scenario& scenario) {
  return encode_with(write_scenario, scenario);
}

Decoded<sim::Scenario> decode_scenario(std::span<const std::uint8_t> bytes) {
  return decode_with<fb::rules::Scenario>(&read_scenario, "scenario", bytes);
}

Bytes encode_cells(std::span<const sim::CellMembers> cells) {
  return encode_with(write_cells, cells);
}

Decoded<std::vector<sim::CellMembers>> decode_cells(std::span<const std::uint8_t> bytes) {
  return decode_with<fb::rules::Cells>(&read_cells, "list of cells", bytes);
}

}  // namespace phalanx::lockstep
