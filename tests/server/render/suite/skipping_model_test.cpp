#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <set>
#include <utility>

#include "tests/server/render/support/made_up_views.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using testing::IsEmpty;

using SlotKey = std::pair<std::uint16_t, std::size_t>;

// Units die, spawn, and leave the picture and return. Every hit has a value of its own.
class ChurningWorld {
 public:
  explicit ChurningWorld(std::uint32_t seed) : random_(seed) {}

  bool chance(unsigned percent) { return random_() % 100 < percent; }

  RenderView step() {
    std::erase_if(units_, [&](std::int32_t) { return chance(4); });
    std::erase_if(projectiles_, [&](std::int32_t) { return chance(20); });
    while (chance(60)) units_.insert(++last_id_);
    while (chance(40)) projectiles_.insert(++last_id_);
    if (last_id_ > 0 && chance(50))
      units_.insert(last_id_ - static_cast<int>(random_() % 40) % last_id_);

    RenderView view = view_of(++tick_, {units_.begin(), units_.end()});
    for (const std::int32_t id : projectiles_) add_projectile(view, id);
    for (const std::int32_t uid : units_) {
      if (chance(10)) add_hit(view, uid, ++hits_);
    }
    return view;
  }

  std::vector<std::int32_t> units() const { return {units_.begin(), units_.end()}; }
  std::size_t projectiles() const { return projectiles_.size(); }
  std::int32_t hits() const { return hits_; }

 private:
  std::mt19937 random_;
  std::set<std::int32_t> units_;
  std::set<std::int32_t> projectiles_;
  std::int32_t tick_ = 0;
  std::int32_t last_id_ = 0;
  std::int32_t hits_ = 0;
};

// What a renderer remembers, and the rules that let it never glide.
class ModelRenderer {
 public:
  void draw(const frames::Picture& picture) {
    std::erase_if(agents_, [&](auto& slot) { return !picture.agents.contains(slot.first.first); });
    // A frame between ticks leaves the agents as they were.
    const bool is_new_tick = std::exchange(tick_, picture.header.tick) != picture.header.tick;
    for (const auto& [index, batch] : picture.agents) {
      for (std::size_t slot = 0; is_new_tick && slot < batch.slot_count; ++slot) {
        draw_agent({index, slot}, batch.token[slot]);
      }
    }
    draw_effects(picture);
    for (const frames::PopupValues& popup : popups(picture)) {
      popup_values.push_back(static_cast<std::int32_t>(std::lround(popup.value)));
    }
    for (const ShownEffect& burst : bursts(picture)) {
      burst_values.push_back(static_cast<std::int32_t>(std::lround(burst.location.x / 10)));
    }
    EXPECT_EQ(picture.header.dropped_popups + picture.header.dropped_bursts, 0U);
  }

  std::vector<std::int32_t> popup_values;
  std::vector<std::int32_t> burst_values;
  int agent_reuses = 0;
  int effect_reuses = 0;

 private:
  void draw_agent(SlotKey key, std::int32_t token) {
    const auto before = agents_.find(key);
    if (before == agents_.end()) {
      EXPECT_GT(token, 0) << "a slot's first use is no reuse";
    } else if (before->second != 0 && token != 0) {
      EXPECT_EQ(token, frames::uid_of_token(before->second)) << "a slot changed hands unseen";
    } else if (token != 0) {
      EXPECT_LT(token, 0) << "a reuse did not flip the token";
      ++agent_reuses;
    }
    agents_[key] = token;
  }

  void draw_effects(const frames::Picture& picture) {
    for (const ShownEffect& effect : attached_effects(picture)) {
      const frames::EffectIdentity identity = effect.batch->identity[effect.row];
      const std::tuple key{effect.batch->index, effect.row, identity.epoch, identity.counter};
      const auto [entry, is_new] = effect_places_.emplace(key, effect.location.x);
      EXPECT_EQ(entry->second, effect.location.x) << "two effects shared an identity";
      if (is_new && identity.counter > 1) ++effect_reuses;
    }
  }

  std::uint32_t tick_ = 0;
  std::map<SlotKey, std::int32_t> agents_;
  std::map<std::tuple<std::uint16_t, std::size_t, std::uint32_t, std::uint32_t>, float>
      effect_places_;
};

struct SkippingViewer {
  Watcher* watcher = nullptr;
  unsigned percent_ready = 0;
  ModelRenderer renderer;
};

void draw_if_sent(Theatre& theatre, const ChurningWorld& world, SkippingViewer& viewer) {
  if (!theatre.poll(*viewer.watcher)) return;
  EXPECT_EQ(shown_uids(viewer.watcher->picture()), world.units());
  EXPECT_EQ(attached_effects(viewer.watcher->picture()).size(), world.projectiles());
  viewer.renderer.draw(viewer.watcher->picture());
}

class SkippingViewers : public testing::TestWithParam<std::uint32_t> {};

INSTANTIATE_TEST_SUITE_P(Seeds, SkippingViewers, testing::Range(1U, 5U));

TEST_P(SkippingViewers, SnapOnEveryReuseAndGetEachPopupAndBurstOnce) {
  ChurningWorld world(GetParam());
  Theatre theatre(parse(made_up_scenario(GetParam() % 2 == 0 ? "idle_batch_s = 0" : "")));
  std::vector<SkippingViewer> viewers;
  for (const auto encoding : {frames::Encoding::kPlain, frames::Encoding::kPacked}) {
    for (const unsigned percent : {100U, 40U, 4U}) {
      viewers.push_back({&theatre.add_watcher(everything(encoding)), percent});
    }
  }

  for (int step = 0; step < 400; ++step) {
    // Now and then the server catches up on many ticks at once, unseen by the render thread.
    for (int late = world.chance(3) ? 30 : 0; late > 0; --late) {
      theatre.stage.publish(std::make_shared<RenderView>(world.step()), theatre.now);
    }
    theatre.show(world.step());
    for (SkippingViewer& viewer : viewers) {
      if (world.chance(viewer.percent_ready)) draw_if_sent(theatre, world, viewer);
    }
  }

  theatre.stage.finish();
  for (SkippingViewer& viewer : viewers) {
    draw_if_sent(theatre, world, viewer);
    EXPECT_EQ(viewer.renderer.popup_values, uids_up_to(world.hits()));
    EXPECT_EQ(viewer.renderer.burst_values, uids_up_to(world.hits()));
    EXPECT_GT(viewer.renderer.agent_reuses, 50);
    EXPECT_GT(viewer.renderer.effect_reuses, 5);
  }
}

TEST(OneShotCap, KeepsTheNewestAndCountsTheRest) {
  constexpr auto kCap = static_cast<std::int32_t>(frames::kMaxOneShots);
  for (const std::int32_t excess : {0, 1, 500}) {
    Theatre theatre(parse(made_up_scenario()));
    Watcher& watcher = theatre.add_watcher(everything(frames::Encoding::kPacked));
    for (const std::int32_t tick : {1, 2}) {
      RenderView view = view_of(tick, {1});
      for (const std::int32_t value : uids_up_to(kCap + excess)) {
        if ((value > 100) == (tick == 2)) add_hit(view, 1, value);
      }
      theatre.show(std::move(view));
    }
    ASSERT_TRUE(theatre.poll(watcher));
    const frames::Picture& picture = watcher.picture();
    EXPECT_EQ(picture.header.dropped_popups, excess);
    EXPECT_EQ(picture.header.dropped_bursts, excess);
    EXPECT_EQ(bursts(picture).size(), kCap);
    ASSERT_EQ(popups(picture).size(), kCap);
    EXPECT_FLOAT_EQ(popups(picture).front().value, static_cast<float>(excess + 1));

    theatre.show(view_of(3, {1}));
    ASSERT_TRUE(theatre.poll(watcher));
    EXPECT_THAT(popups(picture), IsEmpty());
    EXPECT_EQ(picture.header.dropped_popups, 0U);
  }
}

TEST(OneShots, AViewThatIsPublishedTwiceTellsItsEventsOnce) {
  Theatre theatre(parse(made_up_scenario()));
  Watcher& watcher = theatre.add_watcher(everything(frames::Encoding::kPlain));
  RenderView view = view_of(1, {1});
  add_hit(view, 1, 5);
  theatre.show(view);
  theatre.show(view);
  ASSERT_TRUE(theatre.poll(watcher));
  EXPECT_EQ(popups(watcher.picture()).size(), 1U);
}

}  // namespace
}  // namespace phalanx::render::test
