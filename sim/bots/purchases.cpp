#include "sim/bots/purchases.h"

#include <algorithm>
#include <numeric>

#include "sim/bots/base.h"
#include "sim/bots/gathering.h"
#include "sim/math/random.h"

namespace phalanx::bots {
namespace {

// The shares of its spending that each kind of thing should get.
constexpr std::int64_t kGathererShare = 12;
constexpr std::int64_t kTowerShare = 6;
constexpr std::int64_t kFighterShare = 3;
constexpr std::int64_t kUpgradeShare = 2;
constexpr std::int64_t kSupportShare = 1;
constexpr std::int64_t kMostGatherers = 120;
constexpr std::int64_t kMostWorkshops = 2;  // of one type
constexpr std::int32_t kSitesTried = 12;
constexpr sim::Range kSiteDistanceSubcm{sim::bounds::cm(1'000), sim::bounds::cm(3'600)};

struct Offer {
  sim::Order order;
  const sim::Amounts* price_milli = nullptr;
  std::int32_t count = 1;
  std::int64_t owned = 0;
  std::int64_t share = 1;

  // What it will have spent on these, against their share, half way through paying for this one.
  std::int64_t saturation() const {
    const std::int64_t price =
        std::accumulate(price_milli->begin(), price_milli->end(), std::int64_t{sim::kMilli});
    return price * (2 * owned + count) / share;
  }
};

class Market {
 public:
  explicit Market(const Survey& survey)
      : survey_(survey),
        queues_(survey.world.game().queues()),
        owned_(survey.scenario().types.size()) {
    std::erase_if(queues_, [&](const sim::QueueEntry& entry) { return entry.team != survey.team; });
    for (const Squad& squad : survey.own) owned_[raw(squad.type_id)] += squad.units;
    for (const sim::QueueEntry& entry : queues_) {
      if (entry.type) owned_[raw(*entry.type)] += survey.scenario().type(*entry.type).squad_size;
      busy_.push_back(entry.building);
    }
    std::ranges::sort(busy_);
    for (const Squad& squad : survey.own) add_workshop(squad);
    for (const sim::TypeId type : survey.scenario().team(survey.team).spawn.types) {
      if (!survey.scenario().type(type).price_milli.empty())
        add_type(type, {.kind = sim::OrderKind::kSpawn, .type = type}, 1);
    }
    std::ranges::stable_sort(offers_, {}, &Offer::saturation);
  }

  const std::vector<Offer>& offers() const { return offers_; }

 private:
  void add_workshop(const Squad& squad) {
    if (squad.type->trains.empty() && squad.type->researches.empty()) return;
    const auto idle = std::ranges::find_if(squad.sample, [&](sim::Slot building) {
      return survey_.world.game().finish_tick(building) == sim::Tick{} &&
             !std::ranges::binary_search(busy_, survey_.world.state().units.uid(building));
    });
    if (idle == squad.sample.end()) return;
    const sim::Selection building{.kind = sim::SelectionKind::kUids,
                                  .uids = {survey_.world.state().units.uid(*idle)}};
    for (const sim::TypeId type : squad.type->trains) {
      add_type(type, {.kind = sim::OrderKind::kTrain, .units = building, .type = type},
               survey_.scenario().type(type).squad_size);
    }
    for (const sim::UpgradeId id : squad.type->researches) add_upgrade(id, building);
  }

  void add_type(sim::TypeId id, sim::Order order, std::int32_t count) {
    const sim::UnitType& type = survey_.scenario().type(id);
    const std::int64_t owned = owned_[raw(id)];
    std::int64_t share = kSupportShare;
    if (is_a_gatherer(id, survey_.scenario())) {
      if (owned >= kMostGatherers) return;
      share = kGathererShare;
    } else if (type.weapon) {
      share = type.immovable ? kTowerShare : kFighterShare;
    } else if (type.immovable && type.income_milli_per_s.empty() && owned >= kMostWorkshops) {
      return;
    }
    offers_.push_back({std::move(order), &type.price_milli, count, owned, share});
  }

  void add_upgrade(sim::UpgradeId id, const sim::Selection& building) {
    const sim::Upgrade& upgrade = survey_.scenario().upgrades[raw(id)];
    const std::int64_t level = survey_.world.game().upgrade_level(survey_.team, id) +
                               std::ranges::count(queues_, id, &sim::QueueEntry::upgrade);
    if (level >= survey_.scenario().statuses[raw(upgrade.status)].max_stacks) return;
    offers_.push_back(
        {{.kind = sim::OrderKind::kResearch, .units = building, .custom_name = upgrade.name},
         &upgrade.price_milli,
         1,
         level + 1,
         kUpgradeShare});
  }

  const Survey& survey_;
  std::vector<sim::QueueEntry> queues_;
  std::vector<sim::Uid> busy_;
  std::vector<std::int64_t> owned_;  // by type
  std::vector<Offer> offers_;
};

// What is armed goes toward the enemy, and the rest away from it.
bool find_a_site(sim::Order& order, std::int64_t owned, const Survey& survey) {
  const sim::Random dice(survey.scenario().seed, survey.world.tick());
  const sim::Rect& allowed = survey.scenario().team(survey.team).spawn.area_subcm;
  const std::int32_t side = survey.scenario().type(order.type).weapon ? 1 : -1;
  for (std::int32_t attempt = 0; attempt < kSitesTried; ++attempt) {
    const sim::Uid key{raw(order.type)};
    const sim::Purpose purpose = sim::Purpose("bot's site").numbered(attempt);
    const std::int32_t distance =
        dice.between(kSiteDistanceSubcm.min, kSiteDistanceSubcm.max, key, purpose);
    const sim::Vec2 middle = allowed.min + sim::scale(allowed.max - allowed.min, 1, 2);
    order.to_subcm = outwork(survey, static_cast<std::int32_t>(owned), side * distance,
                             dice.bits(key, purpose.numbered(1)))
                         .value_or(middle + dice.offset_within(distance, key, purpose));
    if (survey.world.check_order({survey.team, order})) return true;
  }
  return false;
}

}  // namespace

std::vector<sim::Order> orders_to_buy(const Survey& survey, Purse& purse) {
  std::vector<sim::Order> orders;
  const Market market(survey);
  for (const Offer& offer : market.offers()) {
    // One order a call for each building, for each thing and for placing.
    const auto clashes = [&](const sim::Order& given) {
      return given.units == offer.order.units ||
             (given.type == offer.order.type && given.custom_name == offer.order.custom_name);
    };
    if (orders.size() == kMaxPurchases || std::ranges::any_of(orders, clashes)) continue;
    const bool can_pay = purse.can_pay(*offer.price_milli, offer.count);
    sim::Order order = offer.order;
    if (can_pay && order.kind == sim::OrderKind::kSpawn && !find_a_site(order, offer.owned, survey))
      continue;
    purse.set_aside(*offer.price_milli, offer.count);
    if (can_pay) orders.push_back(std::move(order));
  }
  return orders;
}

}  // namespace phalanx::bots
