#include "client/lockstep/peer.h"

#include <algorithm>

#include "protocol/desync/probe.h"
#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"
#include "sim/rules/versions.h"

namespace phalanx::client {
namespace {

std::optional<std::string> extension_mismatch(const sim::Scenario& scenario,
                                              const sim::Extensions& ours) {
  for (const sim::ExtensionSettings& needed : scenario.extensions) {
    const bool has_it = std::ranges::any_of(ours, [&needed](const auto& extension) {
      const sim::ExtensionManifest manifest = extension->manifest();
      return manifest.name == needed.name && manifest.version == needed.version;
    });
    if (!has_it) {
      return "the match uses version " + std::to_string(needed.version) + " of the extension '" +
             needed.name + "', which the client lacks";
    }
  }
  return std::nullopt;
}

}  // namespace

Peer::Peer(PeerOptions options) : options_(std::move(options)) {
  wire::Hello hello{.role = wire::Role::kPeer,
                    .name = options_.name,
                    .seats = options_.seats,
                    .token = options_.token,
                    .closes_orders = true,
                    .rules_version = sim::kRulesVersion,
                    .build = options_.build,
                    .starts_unready = options_.starts_unready,
                    .features = sim::features_of_this_build(),
                    .wants_notices = true};
  for (const auto& extension : options_.world.extensions) {
    hello.extensions.push_back(extension->manifest().name);
  }
  send(std::move(hello));
}

void Peer::receive(const wire::Message& message) {
  if (goodbye()) return;
  const Handled handled =
      std::visit([this](const auto& body) { return this->handle(body); }, message);
  if (!handled) return reject(handled.error());
  observe(message);
}

std::optional<std::uint32_t> Peer::submit_order(const TimedOrder& timed) {
  const auto team = static_cast<std::size_t>(raw(timed.order.team));
  if (team >= team_count_) return std::nullopt;
  return send_order(static_cast<std::uint8_t>(team), desync::to_wire(timed.wanted_tick),
                    lockstep::encode_order(timed.order.order));
}

void Peer::close_orders(sim::Tick through) { send(wire::CloseOrders{desync::to_wire(through)}); }

Peer::Handled Peer::out_of_turn() {
  return tl::make_unexpected("the daemon sent a message out of turn");
}

Peer::Handled Peer::handle(const wire::Welcome& welcome) {
  if (stage_ != Stage::kGreeting) return out_of_turn();
  for (const wire::SeatGrant& seat : welcome.seats) {
    if (seat.team >= welcome.teams.size()) return tl::make_unexpected("a seat has no team");
  }
  stage_ = Stage::kDownloading;
  team_count_ = welcome.teams.size();
  scenario_bytes_to_come_ = welcome.scenario_bytes;
  return scenario_bytes_to_come_ == 0 ? take_scenario(welcome.payload) : Handled{};
}

Peer::Handled Peer::take_scenario(std::span<const std::uint8_t> bytes) {
  auto scenario = lockstep::decode_scenario(bytes);
  if (!scenario) return tl::make_unexpected("the daemon's scenario: " + scenario.error());
  if (scenario->teams.size() != team_count_) {
    return tl::make_unexpected("the daemon's scenario has other teams than its welcome");
  }
  scenario_ = std::move(*scenario);
  if (const auto mismatch = extension_mismatch(scenario_, options_.world.extensions)) {
    leave({wire::GoodbyeReason::kWrongExtensions, *mismatch});
  }
  return {};
}

Peer::Handled Peer::handle(const wire::SnapshotChunk& chunk) {
  if (stage_ != Stage::kDownloading && stage_ != Stage::kHolding) return out_of_turn();
  stage_ = Stage::kDownloading;
  if (chunk.total_bytes > lockstep::kMaxSnapshotBytes || chunk.offset != download_.size() ||
      download_.size() + chunk.data.size() > chunk.total_bytes) {
    return tl::make_unexpected("a piece of the snapshot does not fit");
  }
  download_.insert(download_.end(), chunk.data.begin(), chunk.data.end());
  send(wire::SnapshotProgress{static_cast<std::uint32_t>(download_.size())});
  return download_.size() == chunk.total_bytes ? restore_download() : Handled{};
}

Peer::Handled Peer::restore_download() {
  const wire::Bytes download = std::exchange(download_, {});
  const std::size_t scenario_bytes = std::exchange(scenario_bytes_to_come_, 0);
  if (scenario_bytes > download.size()) return tl::make_unexpected("the scenario is cut short");
  if (scenario_bytes > 0) {
    Handled taken = take_scenario(std::span(download).first(scenario_bytes));
    if (!taken || goodbye()) return taken;
  }
  auto world = lockstep::decode_snapshot(std::span(download).subspan(scenario_bytes))
                   .and_then([this](const sim::Snapshot& snapshot) {
                     return sim::World::restore(scenario_, snapshot, options_.world);
                   });
  if (!world) return tl::make_unexpected("the daemon's snapshot: " + world.error());
  if (world_) events_.emplace_back(Resynced{world->tick()});
  if (!check_fault_field(*world)) return {};
  tick_ = world->tick();
  reach_tick(world_.emplace(std::move(*world)));
  return {};
}

// A misspelt field is refused now, and not minutes later at its tick.
bool Peer::check_fault_field(const sim::World& world) {
  if (!options_.fault) return true;
  const std::string& field = options_.fault->field;
  const std::vector<std::string> known = world.fault_fields();
  if (std::ranges::count(known, field) > 0) return true;
  fault_error_ = "there is no field '" + field + "'; the fields are";
  for (const std::string& name : known) fault_error_ += " " + name;
  leave({wire::GoodbyeReason::kLeft});
  return false;
}

Peer::Handled Peer::handle(const wire::SealedTick& sealed) {
  if (stage_ == Stage::kHolding) return {};
  if (stage_ != Stage::kAwaitingInput || !world_) return out_of_turn();
  const auto input = lockstep::decode_tick_input(sealed.payload, scenario_);
  if (!input) return tl::make_unexpected("a sealed input: " + input.error());
  if (input->tick != tick_ + 1) return out_of_turn();

  for (const std::uint8_t team : sealed.vacated_seats) {
    if (team < scenario_.teams.size()) {
      events_.emplace_back(SeatVacated{input->tick, sim::TeamId{team}});
    }
  }
  world_->step(*input);
  tick_ = input->tick;
  reach_tick(*world_);
  return {};
}

// Orders go before hashes, so those for tick 1 are there before the first hashes start the match.
void Peer::reach_tick(sim::World& world) {
  send_orders(world);
  if (options_.fault && options_.fault->tick == tick_) {
    const auto injected = world.inject_fault(options_.fault->key, options_.fault->field);
    if (!injected) {
      fault_error_ = injected.error();
      return leave({wire::GoodbyeReason::kLeft});
    }
    options_.fault.reset();
  }
  hashes_ = world.hashes();
  send(desync::hash_report(tick_, hashes_));
  stage_ = Stage::kAwaitingHashes;
}

void Peer::send_orders(const sim::World& world) {
  if (options_.give_orders) {
    for (const TimedOrder& timed : options_.give_orders(world)) submit_order(timed);
  }
  const bool is_awaited = is_lockstep() && !own_teams().empty();
  if (is_awaited && options_.closes_orders_itself) close_orders(world.tick() + 1);
}

Peer::Handled Peer::handle(const wire::HashReport& report) {
  if (stage_ == Stage::kHolding) return {};
  if (stage_ != Stage::kAwaitingHashes || !world_ || report.tick != desync::to_wire(tick_)) {
    return out_of_turn();
  }
  const bool agrees = report == desync::hash_report(tick_, hashes_);
  events_.emplace_back(TickChecked{tick_, hashes_, agrees});
  stage_ = agrees ? Stage::kAwaitingInput : Stage::kHolding;
  return {};
}

Peer::Handled Peer::handle(const wire::Probe& probe) {
  if (stage_ != Stage::kHolding || !world_ || probe.tick != desync::to_wire(tick_))
    return out_of_turn();
  auto reply = desync::answer(*world_, probe);
  if (!reply) return tl::make_unexpected(reply.error());
  send(std::move(*reply));
  return {};
}

Peer::Handled Peer::handle(const wire::DesyncReport& report) {
  events_.emplace_back(report);
  return {};
}

Peer::Handled Peer::handle(const wire::OrderResult& result) {
  events_.emplace_back(result);
  return {};
}

Peer::Handled Peer::handle(const wire::PauseResult& result) {
  events_.emplace_back(result);
  return {};
}

Peer::Handled Peer::handle(const wire::Notice& notice) {
  events_.emplace_back(notice);
  return {};
}

Peer::Handled Peer::handle(const wire::Goodbye& goodbye) {
  const bool is_vouched_for = welcome() && goodbye.reason == wire::GoodbyeReason::kMatchOver;
  const std::optional<wire::MatchEnd>& end = match_end();
  if (is_vouched_for && end &&
      (stage_ != Stage::kAwaitingInput || end->tick != desync::to_wire(tick_))) {
    return tl::make_unexpected("the daemon ended the match at a tick that was not checked");
  }
  return {};
}

}  // namespace phalanx::client
