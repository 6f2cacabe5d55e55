#include "client/capi/simulation/renderer.h"

#include "client/capi/core/boundary.h"
#include "client/capi/core/handles.h"

namespace phalanx::capi {
namespace {

constexpr render::ViewerId kOnlyViewer{};

// With no network in between, nothing is rounded or held back.
frames::Subscription for_local_use(frames::Subscription subscription) {
  subscription.encoding = frames::Encoding::kPlain;
  subscription.rate_hz = frames::kMaxRateHz;
  subscription.map = false;  // the decoder shares the stage's
  return subscription;
}

}  // namespace

Renderer::Renderer(const WorldContext& context, std::optional<sim::TeamId> team,
                   const frames::Subscription& subscription)
    : stage_(context.scenario, context.presentation,
             {.sends_map = false, .game_in_every_frame = true}),
      tick_period_(render::duration_of(1.0 / context.scenario.tick_rate_hz)) {
  if (subscription.map) decoder_ = std::make_shared<frames::FrameDecoder>(stage_.map());
  stage_.add_viewer(kOnlyViewer, team, for_local_use(subscription));
}

void Renderer::subscribe(const frames::Subscription& subscription) {
  stage_.subscribe(kOnlyViewer, for_local_use(subscription));
  is_stale_ = true;
}

void Renderer::publish(std::shared_ptr<const render::RenderView> view) {
  now_ += tick_period_;
  stage_.publish(std::move(view), now_);
  is_stale_ = true;
}

std::shared_ptr<const frames::Picture> Renderer::picture() {
  if (std::exchange(is_stale_, false)) {
    now_ = stage_.next_frame_time(kOnlyViewer, now_).value_or(now_);
    if (const auto frame = stage_.poll_frame(kOnlyViewer, now_)) {
      const auto applied = unshared(decoder_).apply(*frame);
      if (!applied) throw Failure(PHALANX_ERROR_INTERNAL, applied.error());
    }
  }
  return {decoder_, &decoder_->picture()};
}

}  // namespace phalanx::capi
