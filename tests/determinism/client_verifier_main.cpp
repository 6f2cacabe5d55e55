// Checks what a client needs beside the simulation, on another toolchain. It prints ok, or else
// error, with the cause on stderr.
//
//   client_verifier loader               the shipped scenarios load as they were pinned
//   client_verifier snapshots FILE...    the recordings play on from snapshots
//   client_verifier peer HOST:PORT SEAT  gives an order, and agrees with a daemon to the end

#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "client/connection/connection.h"
#include "client/lockstep/peer.h"
#include "protocol/lockstep/codec.h"
#include "protocol/replay/playback.h"
#include "tests/determinism/pins.h"

namespace phalanx::determinism {
namespace {

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

template <class T>
T value_of(tl::expected<T, std::string> result) {
  if (!result) throw std::runtime_error(result.error());
  return std::move(*result);
}

template <class T>
T value_of(replay::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

void check_loader() {
  for (const Pin& pin : wanted_pins()) {
    require(value_of(replay::Reader::open(pin.path)).header().scenario == pin.scenario,
            pin.path + " holds another scenario than the loader gives");
  }
}

// It starts from the last checkpoint in the first half, which another build wrote. Halfway, it goes
// on from a snapshot of its own.
void check_snapshots(const std::string& path) {
  const sim::Tick halfway{raw(value_of(replay::Reader::open(path)).last_tick()) / 2};
  replay::Playback playback = value_of(replay::Playback::open(path, {}, halfway));
  while (playback.world().tick() < halfway) value_of(playback.step());

  const lockstep::Bytes bytes = lockstep::encode_snapshot(playback.world().snapshot());
  replay::Reader& reader = playback.reader();
  sim::World world = value_of(
      sim::World::restore(reader.header().scenario, value_of(lockstep::decode_snapshot(bytes))));
  require(world.hashes() == playback.recorded_hashes(), path + " differs once restored");
  while (const std::optional<replay::TickRecord> record = value_of(reader.next_tick())) {
    world.step(record->input);
    require(world.hashes() == record->hashes,
            path + " differs at tick " + std::to_string(raw(world.tick())));
  }
}

void check_peer(const std::string& address, const std::string& seat) {
  client::Connection connection =
      value_of(client::Connection::open(value_of(wire::parse_address(address))));
  client::Peer peer({.name = "client_verifier", .seats = {seat}});
  bool has_ordered = false;
  bool was_obeyed = false;
  while (!peer.goodbye()) {
    if (!has_ordered && peer.world() != nullptr) {
      const sim::Selection all{.kind = sim::SelectionKind::kRectangle,
                               .rectangle_subcm = sim::bounds::kWorld};
      const sim::TeamOrder charge{sim::TeamId{peer.own_teams().at(0)},
                                  {.kind = sim::OrderKind::kAttackMove, .units = all}};
      has_ordered = peer.submit_order({.order = charge}).has_value();
    }
    for (const wire::Message& message : peer.take_messages()) connection.send(message);
    if (const auto message = value_of(connection.receive(std::chrono::seconds{1}))) {
      peer.receive(*message);
    }
    for (const client::PeerEvent& event : peer.take_events()) {
      if (const auto* checked = std::get_if<client::TickChecked>(&event)) {
        require(checked->agrees, "the peer differs at tick " + std::to_string(raw(checked->tick)));
      } else if (const auto* result = std::get_if<wire::OrderResult>(&event)) {
        was_obeyed = result->refusal == wire::OrderRefusal::kNone;
      }
    }
  }
  connection.close();
  require(peer.match_end() && peer.world() != nullptr, "no match: " + peer.goodbye()->detail);
  require(was_obeyed, "the peer's order was not taken");
  require(peer.world()->hashes().state == peer.match_end()->state_hash, "the peer ended elsewhere");
}

void run_check(const std::vector<std::string>& arguments) {
  if (arguments == std::vector<std::string>{"loader"}) {
    check_loader();
  } else if (arguments.size() > 1 && arguments[0] == "snapshots") {
    for (const std::string& path : std::span(arguments).subspan(1)) check_snapshots(path);
  } else if (arguments.size() == 3 && arguments[0] == "peer") {
    check_peer(arguments[1], arguments[2]);
  } else {
    throw std::runtime_error(
        "usage: client_verifier loader | snapshots FILE... | peer HOST:PORT SEAT");
  }
}

}  // namespace
}  // namespace phalanx::determinism

int main(int argc, char** argv) {
  try {
    phalanx::determinism::run_check({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    std::cout << "error";
    return 1;
  }
  std::cout << "ok";
}
