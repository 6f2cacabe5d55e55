#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/capi/core/handles.h"
#include "client/capi/simulation/episode.h"
#include "client/capi/simulation/renderer.h"
#include "client/capi/simulation/world_notices.h"

// The two things that a phalanx_world may be.
namespace phalanx::capi {

class AnyWorld : public Object {
 public:
  using Handle = phalanx_world;
  static constexpr const char* kKind = "world";

  virtual const Scene& scene() = 0;
  virtual std::shared_ptr<const Scene> frozen_scene() = 0;
  // A frozen world restores one at the first call, which costs as much as a clone.
  virtual const sim::World& simulation() = 0;
  virtual const Episode::Commands& commands() const = 0;
  virtual sim::TickHashes hashes() = 0;
  // The rows of the units whose centres lie in the area, rising.
  virtual std::vector<sim::Slot> units_in(const sim::Rect& area_subcm) = 0;

  phalanx_world* clone();
  // Holds the bytes for the caller, until the next call.
  std::span<const std::uint8_t> hand_out(std::vector<std::uint8_t> bytes) {
    return handed_out_ = std::move(bytes);
  }

 private:
  std::vector<std::uint8_t> handed_out_;
};

class FrozenWorld final : public AnyWorld {
 public:
  explicit FrozenWorld(std::shared_ptr<const Scene> scene,
                       History history = History::lost("it came from a peer"))
      : scene_(std::move(scene)),
        commands_{.history = std::move(history)},
        hashes_(scene_->known_hashes()) {}

  const Scene& scene() override { return *scene_; }
  std::shared_ptr<const Scene> frozen_scene() override { return scene_; }
  const sim::World& simulation() override;
  const Episode::Commands& commands() const override { return commands_; }
  sim::TickHashes hashes() override;
  std::vector<sim::Slot> units_in(const sim::Rect& area_subcm) override;

 private:
  std::shared_ptr<const Scene> scene_;
  Episode::Commands commands_;
  std::optional<sim::TickHashes> hashes_;
  std::optional<sim::World> simulation_;
};

class OfflineWorld final : public AnyWorld {
 public:
  explicit OfflineWorld(Episode episode) : episode_(std::move(episode)) {
    notices_.collect(episode_.world());
  }

  static phalanx_world* load(const phalanx_world_options& options);

  const Scene& scene() override;
  std::shared_ptr<const Scene> frozen_scene() override { return scene().frozen(hashes_); }
  const sim::World& simulation() override { return episode_.world(); }
  const Episode::Commands& commands() const override { return episode_.commands(); }
  sim::TickHashes hashes() override;
  std::vector<sim::Slot> units_in(const sim::Rect& area_subcm) override;

  const sim::Scenario& scenario() const { return context().scenario; }
  void order(const phalanx_order& order) { episode_.order(order); }
  void order(const TickOrders& orders) { episode_.order(orders); }
  void set_bot(std::int32_t team, bool plays) { episode_.set_bot(team, plays); }
  // `flags` are PHALANX_STEP_.
  void step(std::uint32_t ticks, std::uint32_t flags);
  void reset(std::uint64_t seed, std::span<const double> positions_cm = {});
  void restore(std::span<const std::uint8_t> bytes);
  void subscribe(std::int32_t team, const frames::Subscription& subscription);
  std::shared_ptr<const frames::Picture> picture();
  WorldNotices& notices() { return notices_; }

 private:
  const WorldContext& context() const { return *episode_.context(); }
  void replace(Episode episode);
  void start_rendering();

  Episode episode_;
  sim::TickInput scratch_;
  WorldNotices notices_;

  // Of this tick, once they have been asked for.
  std::optional<Scene> scene_;
  std::optional<sim::TickHashes> hashes_;

  std::optional<sim::TeamId> viewing_team_;
  frames::Subscription subscription_;
  std::optional<Renderer> renderer_;
};

// Fails for a frozen world.
OfflineWorld& offline(const Use<AnyWorld>& world);

}  // namespace phalanx::capi
