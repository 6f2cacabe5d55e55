#include "tests/server/match/simulation.h"

#include <algorithm>
#include <stdexcept>

#include "config/scenario_loader.h"
#include "protocol/lockstep/codec.h"

namespace phalanx::match::testing {

const char* const kSmallBattle = R"(
[types.archer]
radius_cm = 40
health = 100000
sight_cm = 4000
weapon = { damage = 1, range_cm = 3000, cooldown_s = 0.3, delivery = "straight", projectile_speed_cm_s = 1000 }

[teams.red]
spawn = { types = ["archer"], budget = 100 }

[[regiments]]
team = "red"
type = "archer"
at_cm = [-1000, 0]
size = [2, 6]
jitter_cm = 8

[[regiments]]
team = "blue"
type = "archer"
at_cm = [1000, 0]
size = [2, 6]
jitter_cm = 8
)";

namespace {

constexpr Duration kStep = 5ms;

sim::World world_for(const Plan& plan) {
  auto loaded = config::parse_scenario(plan.scenario, {.extensions = plan.extensions});
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  return sim::World::create(loaded->scenario, {.extensions = plan.extensions}).value();
}

}  // namespace

Simulation::Simulation(const Plan& plan)
    : weather_(plan.weather),
      random_(plan.seed),
      match_(world_for(plan), plan.extensions, plan.settings) {}

Node& Simulation::add_silent_client() {
  const ClientId id{static_cast<std::uint32_t>(nodes_.size() + 1)};
  match_.connect(id, "simulation", now_);
  return nodes_.emplace_back(Node{.id = id, .heartbeat = {now_, 1h}});
}

Node& Simulation::add_peer(client::PeerOptions options) {
  Node& node = add_silent_client();
  node.peer.emplace(std::move(options));
  return node;
}

Node& Simulation::add_thin_client(wire::Hello hello) {
  Node& node = add_silent_client();
  hello.role = wire::Role::kThin;
  say(node, hello);
  say(node, wire::Subscribe{frames::write_subscription({})});
  return node;
}

void Simulation::say(Node& node, const wire::Message& message) {
  put(node.up, wire::encode(message));
}

void Simulation::reset(Node& node) {
  node.is_frozen = true;
  node.up.in_flight.clear();
  match_.disconnect(node.id, {wire::GoodbyeReason::kConnectionLost}, now_);
}

void Simulation::run_for(Duration duration) {
  const Instant end = now_ + duration;
  while (now_ < end) step();
}

void Simulation::run_until(const std::function<bool()>& condition) {
  const Instant end = now_ + 1h;
  while (!condition()) {
    if (now_ > end) throw std::runtime_error("the awaited state never came");
    step();
  }
}

void Simulation::run_to_tick(std::int32_t wanted) {
  run_until([&] { return tick() >= wanted; });
}

void Simulation::run_to_the_end() {
  run_until([this] { return match_.is_finished(); });
  run_for(2s);
}

void Simulation::step() {
  now_ += kStep;
  for (; !jobs_.empty() && jobs_.front().first <= now_; jobs_.pop_front()) {
    jobs_.front().second.job();
  }
  for (Node& node : nodes_) {
    if (!node.is_frozen) serve(node);
    for (const wire::Message& message : take_arrivals(node.up)) {
      match_.receive(node.id, message, now_);
    }
  }
  match_.advance(now_);
  if (match_.begin_tick(now_)) match_.finish_tick(now_);
  carry_out_effects();
}

void Simulation::serve(Node& node) {
  for (const wire::Message& message : take_arrivals(node.down)) {
    if (const auto* ping = std::get_if<wire::Ping>(&message)) {
      say(node, wire::Pong{ping->stamp});
    } else if (!std::holds_alternative<wire::Pong>(message)) {
      node.received.push_back(message);
      if (node.peer) node.peer->receive(message, now_);
    }
  }
  if (node.peer) {
    for (const wire::Message& message : node.peer->take_messages()) say(node, message);
    for (client::PeerEvent& event : node.peer->take_events())
      node.events.push_back(std::move(event));
  }
  if (const auto ping = node.heartbeat.poll_ping(now_)) say(node, *ping);
}

void Simulation::carry_out_effects() {
  for (Effect& effect : match_.take_effects()) {
    if (const auto* send = std::get_if<Send>(&effect)) {
      node_of(send->client).bytes_sent_to_it += send->packet->size();
      put(node_of(send->client).down, *send->packet);
    } else if (const auto* close = std::get_if<Close>(&effect)) {
      node_of(close->client).closed_for = close->reason;
    } else if (auto* job = std::get_if<RunJob>(&effect)) {
      jobs_.emplace_back(now_ + weather_.job_time, std::move(*job));
    } else if (const auto* done = std::get_if<TickDone>(&effect)) {
      ticks_.push_back(*done);
    } else if (const auto* found = std::get_if<DesyncFound>(&effect)) {
      desyncs_.push_back(*found);
    } else if (const auto* stream = std::get_if<StreamFrames>(&effect)) {
      viewers_.push_back(stream->client);
    } else if (std::holds_alternative<SendLastFrames>(effect)) {
      for (const ClientId viewer : viewers_) {
        if (!node_of(viewer).is_frozen) match_.last_frame_gone(viewer, now_);
      }
    }
  }
}

void Simulation::put(Pipe& pipe, wire::Bytes bytes) {
  const Duration jitter = weather_.jitter * random_below(101) / 100;
  Instant arrives_at = now_ + weather_.delay + jitter + pipe.extra_delay;
  if (!pipe.in_flight.empty()) arrives_at = std::max(arrives_at, pipe.in_flight.back().arrives_at);
  arrives_at += pipe.time_per_byte * static_cast<std::int64_t>(bytes.size());
  pipe.in_flight.push_back({arrives_at, std::move(bytes)});
}

std::vector<wire::Message> Simulation::take_arrivals(Pipe& pipe) {
  if (now_ < pipe.stalled_until) return {};
  wire::Bytes arrived;
  for (auto& queue = pipe.in_flight; !queue.empty() && queue.front().arrives_at <= now_;) {
    arrived.insert(arrived.end(), queue.front().bytes.begin(), queue.front().bytes.end());
    queue.pop_front();
  }
  std::vector<wire::Message> messages;
  for (std::span<const std::uint8_t> rest = arrived; !rest.empty();) {
    const auto size = std::min<std::size_t>(rest.size(), 1 + random_below(weather_.max_read_bytes));
    pipe.decoder.feed(rest.first(size));
    rest = rest.subspan(size);
    while (auto message = pipe.decoder.next().value()) {
      if (!pipe.tamper || pipe.tamper(*message)) messages.push_back(std::move(*message));
    }
  }
  return messages;
}

std::uint32_t Simulation::random_below(std::size_t limit) {
  return static_cast<std::uint32_t>(random_() % limit);
}

Node& Simulation::node_of(ClientId id) { return *std::ranges::find(nodes_, id, &Node::id); }

sim::Order move_order(std::vector<sim::Uid> uids, std::int32_t x_cm) {
  return {.kind = sim::OrderKind::kMove,
          .units = {.kind = sim::SelectionKind::kUids, .uids = std::move(uids)},
          .to_subcm = {sim::bounds::cm(x_cm), 0}};
}

wire::SubmitOrder submission(sim::TeamId team, std::uint32_t sequence, const sim::Order& order,
                             std::uint32_t wanted_tick) {
  return {static_cast<std::uint8_t>(team), sequence, wanted_tick, lockstep::encode_order(order)};
}

}  // namespace phalanx::match::testing
