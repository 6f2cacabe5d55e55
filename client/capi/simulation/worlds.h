#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/capi/core/handles.h"
#include "client/capi/simulation/renderer.h"
#include "client/capi/simulation/scene.h"

// The two things that a phalanx_world may be.
namespace phalanx::capi {

class AnyWorld : public Object {
 public:
  using Handle = phalanx_world;
  static constexpr const char* kKind = "world";

  virtual const Scene& scene() = 0;
  virtual std::shared_ptr<const Scene> frozen_scene() = 0;
  virtual sim::TickHashes hashes() = 0;
  // The rows of the units whose centres lie in the area, rising.
  virtual std::vector<sim::Slot> units_in(const sim::Rect& area_subcm) = 0;
  virtual phalanx_world* clone() = 0;

  // Until the next call.
  std::span<const std::uint8_t> save();

 private:
  std::vector<std::uint8_t> saved_;
};

class FrozenWorld final : public AnyWorld {
 public:
  explicit FrozenWorld(std::shared_ptr<const Scene> scene)
      : scene_(std::move(scene)), hashes_(scene_->known_hashes()) {}

  const Scene& scene() override { return *scene_; }
  std::shared_ptr<const Scene> frozen_scene() override { return scene_; }
  sim::TickHashes hashes() override;
  std::vector<sim::Slot> units_in(const sim::Rect& area_subcm) override;
  phalanx_world* clone() override;

 private:
  std::shared_ptr<const Scene> scene_;
  std::optional<sim::TickHashes> hashes_;
};

class OfflineWorld final : public AnyWorld {
 public:
  // Who gives the next tick's orders.
  struct Commands {
    std::vector<sim::TeamOrder> waiting;
    std::bitset<sim::bounds::kMaxTeams> bot_teams;
  };

  OfflineWorld(std::shared_ptr<const WorldContext> context, sim::World world, Commands commands)
      : context_(std::move(context)), world_(std::move(world)), commands_(std::move(commands)) {}

  static phalanx_world* load(const phalanx_world_options& options);

  const Scene& scene() override;
  std::shared_ptr<const Scene> frozen_scene() override { return scene().frozen(hashes_); }
  sim::TickHashes hashes() override;
  std::vector<sim::Slot> units_in(const sim::Rect& area_subcm) override;
  phalanx_world* clone() override;

  void order(const phalanx_order& order);
  void set_bot(std::int32_t team, bool plays);
  void step();
  void reset(std::uint64_t seed);
  void restore(std::span<const std::uint8_t> bytes);
  void subscribe(std::int32_t team, const frames::Subscription& subscription);
  std::shared_ptr<const frames::Picture> picture();

 private:
  sim::World& world();
  sim::TickInput take_input();
  void replace(std::shared_ptr<const WorldContext> context, sim::World world);
  void start_rendering();

  std::shared_ptr<const WorldContext> context_;
  sim::World world_;
  Commands commands_;
  bool is_half_stepped_ = false;

  // Of this tick, once they have been asked for.
  std::optional<Scene> scene_;
  std::optional<sim::TickHashes> hashes_;

  std::optional<sim::TeamId> viewing_team_;
  frames::Subscription subscription_;
  std::optional<Renderer> renderer_;
};

}  // namespace phalanx::capi
