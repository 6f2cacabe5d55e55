#include "server/outbound/agones.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <nlohmann/json.hpp>
#include <string>
#include <thread>
#include <utility>

#include "server/outbound/http_client.h"

namespace phalanx::outbound {
namespace {

std::optional<GameServer> read_game_server(const std::string& text) {
  using Json = nlohmann::json;
  try {
    Json resource = Json::parse(text);
    Json& meta = resource.at("object_meta");
    GameServer server{meta.at("name"), resource.at("status").at("state") == "Allocated"};
    for (const char* kind : {"labels", "annotations"}) {
      for (const auto& entry : meta[kind].items()) server.metadata[entry.key()] = entry.value();
    }
    return server;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

class Agones::Caller {
 public:
  enum class State { kStarting, kReady, kShutDown };

  Caller(AgonesSettings settings, std::function<bool()> is_healthy, Warn warn)
      : settings_(settings), is_healthy_(std::move(is_healthy)), warn_(std::move(warn)) {}
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;

  ~Caller() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    client_.cancel();
    thread_.join();
  }

  // States only advance: a late "ready" would offer a finished server to other players.
  void announce(State state) {
    const std::lock_guard lock(mutex_);
    wanted_ = std::max(wanted_, state);
    changed_.notify_all();
  }

  bool wait_until_accepted(State state, Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    return changed_.wait_until(lock, deadline, [&] { return accepted_ == state; });
  }

  std::optional<GameServer> game_server() {
    const std::lock_guard lock(mutex_);
    return game_server_;
  }

 private:
  void run() {
    std::unique_lock lock(mutex_);
    while (!closing_ && accepted_ != State::kShutDown) {
      const State wanted = wanted_;
      const bool is_news = wanted != accepted_;
      const bool looks = accepted_ == State::kReady && !is_news && !is_allocated();
      lock.unlock();
      const bool told = !is_news || call(wanted == State::kReady ? "/ready" : "/shutdown");
      if (wanted != State::kShutDown) ping_if_due();
      std::optional<GameServer> seen = looks ? look_at_game_server() : std::nullopt;
      lock.lock();

      if (seen) game_server_ = std::move(seen);
      if (told) accepted_ = wanted;
      changed_.notify_all();
      const bool is_settled = told && (accepted_ != State::kReady || is_allocated());
      const Clock::time_point wake_at =
          is_settled ? next_ping_ : Clock::now() + settings_.retry_period;
      changed_.wait_until(lock, wake_at, [&] { return closing_ || wanted_ != wanted; });
    }
  }

  void ping_if_due() {
    if (Clock::now() < next_ping_) return;
    next_ping_ = Clock::now() + settings_.health_period;
    if (is_healthy_()) call("/health");
  }

  bool call(const std::string& path) {
    const HttpResult result = send(path, "{}");
    const bool accepted = result && result->is_success();
    note_outcome(accepted, failing_, "take " + path + ": " + describe(result));
    return accepted;
  }

  // The sidecar answers from its own cache. Its stream of changes would be quicker, but misses a
  // change that comes while the stream is being opened.
  std::optional<GameServer> look_at_game_server() {
    const HttpResult result = send("/gameserver", std::nullopt);
    auto seen = result && result->is_success() ? read_game_server(result->body) : std::nullopt;
    note_outcome(seen.has_value(), failing_to_look_,
                 "describe its GameServer: " + describe(result));
    return seen;
  }

  HttpResult send(const std::string& path, std::optional<std::string> body) {
    constexpr std::chrono::seconds kTimeout{2};
    return client_.send({.url = "http://" + sidecar() + path,
                         .body = std::move(body),
                         .timeout = kTimeout,
                         .may_use_proxy = false});
  }

  // Warns once for each run of failures.
  void note_outcome(bool succeeded, bool& is_failing, const std::string& task) {
    if (!succeeded && !is_failing && !client_.is_cancelled()) {
      warn_("the Agones sidecar at " + sidecar() + " did not " + task + "; trying on");
    }
    is_failing = !succeeded;
  }

  std::string sidecar() const { return "127.0.0.1:" + std::to_string(settings_.port); }
  bool is_allocated() const { return game_server_ && game_server_->is_allocated; }

  const AgonesSettings settings_;
  const std::function<bool()> is_healthy_;
  const Warn warn_;
  HttpClient client_;
  Clock::time_point next_ping_ = Clock::now();
  bool failing_ = false;
  bool failing_to_look_ = false;

  std::mutex mutex_;  // guards the next five
  std::condition_variable changed_;
  std::optional<GameServer> game_server_;
  State wanted_ = State::kStarting;
  State accepted_ = State::kStarting;
  bool closing_ = false;

  std::thread thread_{[this] { run(); }};
};

Agones::Agones(AgonesSettings settings, std::function<bool()> is_healthy, Warn warn)
    : caller_(std::make_unique<Caller>(settings, std::move(is_healthy), std::move(warn))) {}

Agones::~Agones() = default;

void Agones::ready() { caller_->announce(Caller::State::kReady); }

std::optional<GameServer> Agones::game_server() const { return caller_->game_server(); }

bool Agones::shut_down(Clock::time_point deadline) {
  caller_->announce(Caller::State::kShutDown);
  return caller_->wait_until_accepted(Caller::State::kShutDown, deadline);
}

}  // namespace phalanx::outbound
