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

render::ViewerId viewer_of(ClientId client) { return render::ViewerId{sim::raw(client)}; }

sim::World world_for(const Plan& plan) {
  auto loaded = config::parse_scenario(plan.scenario, {.extensions = plan.extensions});
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  return sim::World::create(loaded->scenario, {.extensions = plan.extensions}).value();
}

}  // namespace

Simulation::Simulation(const Plan& plan)
    : weather_(plan.weather),
      step_(plan.step),
      random_(plan.seed),
      match_(world_for(plan), plan.extensions, plan.settings),
      presentation_(plan.settings.presentation) {}

Node& Simulation::add_silent_client(std::string origin) {
  const ClientId id{static_cast<std::uint32_t>(nodes_.size() + 1)};
  match_.connect(id, std::move(origin), now_);
  return nodes_.emplace_back(Node{.id = id, .heartbeat = {Instant{}, 1h}});
}

Node& Simulation::add_peer(client::PeerOptions options) {
  Node& node = add_silent_client();
  node.peer.emplace(std::move(options));
  return node;
}

Node& Simulation::add_viewer(const client::ThinOptions& options) {
  Node& node = add_silent_client();
  node.thin.emplace(options);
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

void Simulation::set_cost(Duration tick, Duration view) {
  tick_cost_ = tick;
  view_cost_ = view;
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
  now_ += step_;
  for (; !jobs_.empty() && jobs_.front().first <= now_; jobs_.pop_front()) {
    jobs_.front().second.job();
  }
  for (Node& node : nodes_) {
    if (!node.is_frozen && now_ >= node.next_poll) serve(node);
  }
  if (now_ >= busy_until_) run_server();
  pump_frames();
}

void Simulation::run_server() {
  for (Node& node : nodes_) {
    for (const wire::Message& message : take_arrivals(node.up)) {
      match_.receive(node.id, message, now_);
    }
  }
  match_.advance(now_);
  if (match_.begin_tick(now_)) {
    busy_until_ = now_ + tick_cost_;
    match_.finish_tick(now_);
    carry_out_effects();
    match_.tick_published(busy_until_);
  }
  carry_out_effects();
}

void Simulation::serve(Node& node) {
  node.next_poll = std::max(node.next_poll + node.poll_period, now_);
  const Instant now = node.skew.read(now_);
  for (wire::Message& message : take_arrivals(node.down)) {
    if (const auto* ping = std::get_if<wire::Ping>(&message)) {
      say(node, wire::Pong{ping->stamp});
    } else if (const auto* pong = std::get_if<wire::Pong>(&message)) {
      node.heartbeat.answered(*pong, now);
    } else {
      if (node.peer) node.peer->receive(message);
      if (node.thin) node.thin->receive(message, now);
      node.received.push_back(std::move(message));
    }
  }
  while (node.thin && node.thin->advance(now)) {
  }
  if (node.draw) node.draw();
  if (node.peer) {
    for (const wire::Message& message : node.peer->take_messages()) say(node, message);
    for (client::PeerEvent& event : node.peer->take_events()) {
      node.events.push_back(std::move(event));
    }
  } else if (node.thin) {
    for (const wire::Message& message : node.thin->take_messages()) say(node, message);
  }
  if (const auto ping = node.heartbeat.poll_ping(now)) say(node, *ping);
}

void Simulation::carry_out_effects() {
  for (Effect& effect : match_.take_effects()) {
    if (const auto* send = std::get_if<Send>(&effect)) {
      node_of(send->client).bytes_sent_to_it += send->packet->size();
      put(node_of(send->client).down, *send->packet);
    } else if (const auto* close = std::get_if<Close>(&effect)) {
      node_of(close->client).closed_for = close->reason;
      if (windows_.erase(close->client) > 0 && stage_)
        stage_->remove_viewer(viewer_of(close->client));
    } else if (auto* job = std::get_if<RunJob>(&effect)) {
      jobs_.emplace_back(now_ + weather_.job_time, std::move(*job));
    } else if (const auto* done = std::get_if<TickDone>(&effect)) {
      ticks_.push_back(*done);
      if (done->is_shown) publish_view();
    } else if (std::holds_alternative<Log>(effect)) {
      ++lines_logged_;
    } else if (const auto* found = std::get_if<DesyncFound>(&effect)) {
      desyncs_.push_back(*found);
    } else if (const auto* request = std::get_if<StreamFrames>(&effect)) {
      stream(*request);
    } else if (const auto* taken = std::get_if<FrameAcknowledged>(&effect)) {
      if (windows_.contains(taken->client)) windows_.at(taken->client).acknowledged(now_);
    } else if (std::holds_alternative<SendLastFrames>(effect)) {
      send_last_frames();
    }
  }
}

void Simulation::send_last_frames() {
  publish_view();
  is_ending_ = true;
  for (const ClientId viewer : viewers_) {
    if (!node_of(viewer).is_frozen) match_.last_frame_gone(viewer, now_);
  }
}

void Simulation::publish_view() {
  busy_until_ += view_cost_;
  if (stage_) stage_->publish(render::capture_view(world(), match_.hashes()), now_);
}

void Simulation::stream(const StreamFrames& request) {
  if (!node_of(request.client).thin) return viewers_.push_back(request.client);
  if (!stage_) {
    stage_.emplace(world().scenario(), presentation_);
    stage_->publish(render::capture_view(world(), match_.hashes()), now_);
  }
  if (windows_.try_emplace(request.client, request.frame_window).second) {
    stage_->add_viewer(viewer_of(request.client), request.team, request.subscription);
  } else {
    stage_->subscribe(viewer_of(request.client), request.subscription);
  }
}

void Simulation::pump_frames() {
  if (!stage_) return;
  if (is_ending_) stage_->finish();
  stage_->advance(now_);
  for (auto& [id, window] : windows_) {
    if (!is_ending_ && !window.is_open(now_)) continue;
    if (auto frame = stage_->poll_frame(viewer_of(id), now_)) {
      put(node_of(id).down, wire::encode(wire::FrameData{std::move(*frame)}));
      window.sent(now_);
    } else if (is_ending_) {
      match_.last_frame_gone(id, now_);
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
  if (pipe.in_flight.empty() || now_ < pipe.stalled_until) return {};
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
