#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "config/scenario_loader.h"
#include "protocol/frames/frame_decoder.h"
#include "server/render/feed/view_contents.h"
#include "server/render/stage.h"
#include "sim/world.h"

// A stage with its viewers, in virtual time. Whatever goes wrong here throws.
namespace phalanx::render::test {

using Bytes = std::vector<std::uint8_t>;

config::LoadedScenario parse(const std::string& toml);
// The text of a small battle that shows every kind of effect.
std::string carnival_scenario();

// A viewer at the far end of a perfect connection.
struct Watcher {
  ViewerId id{};
  frames::FrameDecoder decoder;
  Bytes last_frame;

  const frames::Picture& picture() const { return decoder.picture(); }
};

class Theatre {
 public:
  explicit Theatre(const config::LoadedScenario& loaded, StageOptions options = {});

  Watcher& add_watcher(const frames::Subscription& subscription,
                       std::optional<sim::TeamId> team = std::nullopt);
  // Whether a frame came. It is decoded at once.
  bool poll(Watcher& watcher);
  // Publishes a view one tick's period after the last.
  void show(std::shared_ptr<const RenderView> view);
  void show(RenderView view) { show(std::make_shared<const RenderView>(std::move(view))); }

  Stage stage;
  Time now{std::chrono::hours(1)};
  const Duration tick_period;

 private:
  std::deque<Watcher> watchers_;
};

// A theatre that shows a real world, from tick 0.
class Battle : public Theatre {
 public:
  explicit Battle(const config::LoadedScenario& loaded, StageOptions options = {});
  explicit Battle(const std::string& toml) : Battle(parse(toml)) {}

  void step(std::vector<sim::TeamOrder> orders = {});

  sim::World world;
};

// Every array in the parent-and-relative model, on every tick.
frames::Subscription everything(frames::Encoding encoding);

struct AgentSlot {
  const frames::AgentBatch* batch = nullptr;
  std::size_t slot = 0;
};

std::optional<AgentSlot> find_agent(const frames::Picture& picture, std::int32_t uid);
AgentSlot agent(const frames::Picture& picture, std::int32_t uid);
// The living and the dead, rising.
std::vector<std::int32_t> shown_uids(const frames::Picture& picture);

struct ShownEffect {
  std::string name;
  frames::Vec3 location;
  frames::Vec3 scale;
  const frames::EffectBatch* batch = nullptr;
  std::size_t row = 0;
};

// With no name, all of them.
std::vector<ShownEffect> attached_effects(const frames::Picture& picture,
                                          const std::string& name = "");
std::vector<ShownEffect> bursts(const frames::Picture& picture, const std::string& name = "");
std::vector<frames::PopupValues> popups(const frames::Picture& picture);

// The furthest that a living unit is shown from where it is. Throws unless just those are shown.
double worst_error_cm(const frames::Picture& picture, const sim::World& world);

}  // namespace phalanx::render::test
