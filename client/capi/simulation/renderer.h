#pragma once

#include <memory>
#include <optional>

#include "client/capi/simulation/scene.h"
#include "protocol/frames/frame_decoder.h"
#include "server/render/stage.h"

namespace phalanx::capi {

// Gives a local world the frames that a daemon would send. Its clock is the battle's own, so the
// frames do not depend on how fast the world is stepped.
class Renderer {
 public:
  Renderer(const WorldContext& context, std::optional<sim::TeamId> team,
           const frames::Subscription& subscription);

  void subscribe(const frames::Subscription& subscription);
  // Cheap: the work is left to picture().
  void publish(std::shared_ptr<const render::RenderView> view);
  // Of the last view that was published.
  std::shared_ptr<const frames::Picture> picture();

 private:
  render::Stage stage_;
  render::Duration tick_period_;
  render::Time now_{};
  bool is_stale_ = false;
  std::shared_ptr<frames::FrameDecoder> decoder_ = std::make_shared<frames::FrameDecoder>();
};

}  // namespace phalanx::capi
