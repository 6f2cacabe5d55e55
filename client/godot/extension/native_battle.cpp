// PhalanxNativeBattle: one offline world or one client, with its present frame. battle.gd is its
// only user.
#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/godot/extension/native_class.h"

namespace phalanx::godot {
namespace {

std::atomic<std::int64_t> open_handle_count = 0;

template <class Object, phalanx_error (*Close)(Object*)>
class Handle {
 public:
  Handle() = default;
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { close(); }

  // `function` is one of the C API's, whose last argument takes the handle.
  template <class Function, class... Arguments>
  phalanx_error open(Function function, Arguments... arguments) {
    close();
    const phalanx_error error = function(arguments..., &object_);
    if (object_ != nullptr) ++open_handle_count;
    return error;
  }

  void close() {
    if (object_ == nullptr) return;
    Close(std::exchange(object_, nullptr));
    --open_handle_count;
  }

  Object* get() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }

 private:
  Object* object_ = nullptr;
};

std::vector<std::string> strings_of(const Variant& list) {
  std::vector<std::string> strings;
  for (const Variant& item : list.items()) strings.push_back(item.as_string());
  return strings;
}

class NativeBattle {
 public:
  void open_world(const phalanx_world_options& options) {
    close();
    check(world_.open(phalanx_world_load, &options));
  }

  void open_client(bool is_peer, phalanx_client_options options,
                   const phalanx_subscription& subscription) {
    close();
    options.subscription = &subscription;
    is_peer_ = is_peer;
    check(client_.open(is_peer ? phalanx_peer_connect : phalanx_thin_connect, &options));
  }

  void close() {
    frame_.close();
    world_.close();
    client_.close();
    sequence_.reset();
    obstacles_.clear();
  }

  void subscribe(std::int32_t team, const phalanx_subscription& subscription) {
    check(client_ ? phalanx_client_subscribe(client_.get(), &subscription)
                  : phalanx_world_subscribe(world_.get(), team, &subscription));
  }

  // A client's sequence number for the order; offline, 0.
  std::uint32_t order(const phalanx_order& order) {
    std::uint32_t sequence = 0;
    check(client_ ? phalanx_client_order(client_.get(), &order, &sequence)
                  : phalanx_world_order(world_.get(), &order));
    return sequence;
  }

  phalanx_notice next_notice() {
    return client_ ? fetch<phalanx_notice>(phalanx_client_next_notice, client_.get())
                   : fetch<phalanx_notice>(phalanx_world_next_notice, world_.get());
  }

  phalanx_result result() {
    return client_ ? fetch<phalanx_result>(phalanx_client_get_result, client_.get())
                   : fetch<phalanx_result>(phalanx_world_get_result, world_.get());
  }

  std::int64_t open_handles() { return open_handle_count; }

  // Whether the threads of all closed clients have ended in time.
  bool wait_for_threads(std::uint32_t timeout_ms) {
    return phalanx_wait_for_threads(timeout_ms) == PHALANX_OK;
  }

  // ---- Offline

  void set_bot(std::int32_t team, bool plays) {
    check(phalanx_world_set_bot(world_.get(), team, plays ? 1 : 0));
  }

  void step() { check(phalanx_world_step(world_.get())); }

  void restore(const Variant& snapshot) {
    const std::span<const std::uint8_t> bytes = snapshot.as_packed<std::uint8_t>();
    check(phalanx_world_restore(world_.get(), bytes.data(), bytes.size()));
    sequence_.reset();
  }

  // ---- Offline, or as a peer

  phalanx_world_info world_info() {
    return fetch<phalanx_world_info>(phalanx_world_get_info, world());
  }

  phalanx_team team(std::int32_t number) {
    return fetch<phalanx_team>(phalanx_world_get_team, world(), number);
  }

  std::uint64_t state_hash() {
    std::uint64_t state = 0, grid = 0;
    check(phalanx_world_get_hashes(world(), &state, &grid));
    return state;
  }

  // Those of the last tick whose kinds have their bits in `kinds`.
  Variant events(std::uint32_t kinds) {
    const phalanx_event* all = nullptr;
    std::uint32_t count = 0;
    check(phalanx_world_get_events(world(), &all, &count));
    std::vector<phalanx_event> wanted;
    for (const phalanx_event& event : std::span(all, count)) {
      if (event.kind < 32 && (kinds >> event.kind & 1U) != 0) wanted.push_back(event);
    }
    return list_to_variant<phalanx_event>(wanted);
  }

  Variant field(const char* table, const char* name) {
    const auto found = fetch<phalanx_field>(phalanx_world_find_field, world(), table, name);
    return Variant::packed(std::span(found.values, found.count));
  }

  Variant snapshot() {
    const void* bytes = nullptr;
    std::size_t size = 0;
    check(phalanx_world_snapshot(world(), &bytes, &size));
    return Variant::packed(std::span(static_cast<const std::uint8_t*>(bytes), size));
  }

  // ---- On a daemon

  // The status, which has the key `error` once the connection has failed.
  Variant poll() {
    // A thin client decodes in the poll, and would first copy a frame that is still open.
    const bool reopens = frame_ && !is_peer_;
    if (reopens) frame_.close();
    world_.close();
    phalanx_client_status status{.struct_size = sizeof status};
    const phalanx_error error = phalanx_client_poll(client_.get(), &status);
    Variant result = to_variant(status);
    if (error != PHALANX_OK) result.set("error", Variant(phalanx_last_error()));
    if (reopens) check(frame_.open(phalanx_client_open_frame, client_.get()));
    return result;
  }

  void set_ready(bool is_ready) {
    check(phalanx_client_set_ready(client_.get(), is_ready ? 1 : 0));
  }

  void set_paused(bool is_paused) {
    check(phalanx_client_set_paused(client_.get(), is_paused ? 1 : 0));
  }

  phalanx_seat seat(std::int32_t team) {
    return fetch<phalanx_seat>(phalanx_client_get_seat, client_.get(), team);
  }

  // ---- The frame

  // Opens the present frame, and says whether it is a new one.
  bool refresh_frame() {
    check(client_ ? frame_.open(phalanx_client_open_frame, client_.get())
                  : frame_.open(phalanx_world_open_frame, world_.get()));
    const std::uint32_t sequence = info().sequence;
    return std::exchange(sequence_, sequence) != sequence;
  }

  // A handle is a number, which the library checks at each use.
  std::int64_t frame_handle() { return reinterpret_cast<std::intptr_t>(frame_.get()); }

  Variant frame_info(const Variant& members) {
    return record_to_variant(info(), strings_of(members));
  }

  phalanx_setup setup() { return fetch<phalanx_setup>(phalanx_frame_get_setup, frame_.get()); }

  Variant catalogue() {
    const auto all = fetch<phalanx_catalogue>(phalanx_frame_get_catalogue, frame_.get());
    return to_variant(all, all);
  }

  Variant game(const Variant& members) {
    return record_to_variant(fetch<phalanx_game>(phalanx_frame_get_game, frame_.get()),
                             strings_of(members));
  }

  Variant landscape(const Variant& members) {
    return record_to_variant(fetch<phalanx_landscape>(phalanx_frame_get_landscape, frame_.get()),
                             strings_of(members));
  }

  // Since the last such call.
  bool have_obstacles_changed() {
    const phalanx_frame_info now = info();
    const auto bytes = std::as_bytes(std::span(now.obstacles, now.obstacle_count));
    if (std::equal(bytes.begin(), bytes.end(), obstacles_.begin(), obstacles_.end())) return false;
    obstacles_.assign(bytes.begin(), bytes.end());
    return true;
  }

  double height_cm(double x_cm, double y_cm) {
    const std::array<double, 2> place_cm{x_cm, y_cm};
    double height = 0;
    check(phalanx_frame_get_heights(frame_.get(), place_cm.data(), 1, &height));
    return height;
  }

 private:
  // A peer's is frozen, and lasts until the next poll.
  phalanx_world* world() {
    if (client_ && !world_) check(world_.open(phalanx_peer_open_world, client_.get()));
    return world_.get();
  }

  phalanx_frame_info info() {
    return fetch<phalanx_frame_info>(phalanx_frame_get_info, frame_.get());
  }

  Handle<phalanx_client, phalanx_client_close> client_;
  Handle<phalanx_world, phalanx_world_close> world_;
  Handle<phalanx_frame, phalanx_frame_close> frame_;
  bool is_peer_ = false;
  std::optional<std::uint32_t> sequence_;
  std::vector<std::byte> obstacles_;
};

}  // namespace

NativeClass native_battle_class() {
  return native_class<NativeBattle>(
      "PhalanxNativeBattle",
      {method("open_world", &NativeBattle::open_world),
       method("open_client", &NativeBattle::open_client),
       method("close", &NativeBattle::close),
       method("subscribe", &NativeBattle::subscribe),
       method("order", &NativeBattle::order),
       method("open_handles", &NativeBattle::open_handles),
       method("wait_for_threads", &NativeBattle::wait_for_threads),
       method("set_bot", &NativeBattle::set_bot),
       method("step", &NativeBattle::step),
       method("restore", &NativeBattle::restore),
       method("world_info", &NativeBattle::world_info),
       method("team", &NativeBattle::team),
       method("state_hash", &NativeBattle::state_hash),
       method("events", &NativeBattle::events),
       method("field", &NativeBattle::field),
       method("snapshot", &NativeBattle::snapshot),
       method("poll", &NativeBattle::poll),
       method("next_notice", &NativeBattle::next_notice),
       method("set_ready", &NativeBattle::set_ready),
       method("set_paused", &NativeBattle::set_paused),
       method("seat", &NativeBattle::seat),
       method("result", &NativeBattle::result),
       method("refresh_frame", &NativeBattle::refresh_frame),
       method("frame_handle", &NativeBattle::frame_handle),
       method("frame_info", &NativeBattle::frame_info),
       method("setup", &NativeBattle::setup),
       method("catalogue", &NativeBattle::catalogue),
       method("game", &NativeBattle::game),
       method("landscape", &NativeBattle::landscape),
       method("have_obstacles_changed", &NativeBattle::have_obstacles_changed),
       method("height_cm", &NativeBattle::height_cm)});
}

}  // namespace phalanx::godot
