#pragma once

#include <phalanx_schema/rules_generated.h>

#include <span>
#include <vector>

#include "protocol/lockstep/codec.h"
#include "sim/state/hashes.h"

// The simulation's types as tables inside a larger FlatBuffer. Readers take a table that has passed
// the verifier, and check what it lets through: enums, lengths, and lists shared to inflate a copy.
// This header brings in FlatBuffers, so include it from source files only.
namespace phalanx::lockstep {

using Builder = flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

Offset<fb::Order> write_order(Builder& builder, const sim::Order& order);
// Not yet validated, which takes a team: sim::validate or World::check_order comes next.
Decoded<sim::Order> read_order(const fb::Order& table);

Offset<fb::rules::TickInput> write_tick_input(Builder& builder, const sim::TickInput& input);
// The result has passed sim::validate.
Decoded<sim::TickInput> read_tick_input(const fb::rules::TickInput& table,
                                        const sim::Scenario& scenario);

using StoredInputs = flatbuffers::Vector<Offset<fb::rules::TickInput>>;
Offset<StoredInputs> write_tick_inputs(Builder& builder, const std::vector<sim::TickInput>& inputs);
Decoded<std::vector<sim::TickInput>> read_tick_inputs(const StoredInputs& stored,
                                                      const sim::Scenario& scenario);

Offset<fb::rules::Scenario> write_scenario(Builder& builder, const sim::Scenario& scenario);
// The result has passed sim::validate.
Decoded<sim::Scenario> read_scenario(const fb::rules::Scenario& table);
Decoded<sim::Scenario> read_unvalidated_scenario(const fb::rules::Scenario& table);

Offset<fb::rules::Cells> write_cells(Builder& builder, std::span<const sim::CellMembers> cells);
Decoded<std::vector<sim::CellMembers>> read_cells(const fb::rules::Cells& table);

inline fb::rules::Hashes write_hashes(sim::TickHashes hashes) {
  return {hashes.state, hashes.grid};
}
inline sim::TickHashes read_hashes(const fb::rules::Hashes& hashes) {
  return {hashes.state(), hashes.grid()};
}

template <class Root>
Bytes finish_buffer(Builder& builder, Offset<Root> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

// Null unless the verifier accepts it. A vector's storage is aligned for every scalar.
template <class Root>
const Root* verified_root(const Bytes& buffer) {
  if (buffer.size() < sizeof(flatbuffers::uoffset_t) ||
      buffer.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
    return nullptr;
  }
  flatbuffers::Verifier verifier(buffer.data(), buffer.size());
  return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(buffer.data()) : nullptr;
}

}  // namespace phalanx::lockstep
