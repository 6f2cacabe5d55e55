#include <limits>
#include <set>
#include <tuple>

#include "tests/client/capi/calls.h"
#include "tests/client/capi/suite/declared_functions.h"

namespace phalanx::capi_test {
namespace {

template <class T>
constexpr bool kIsHandle = std::is_same_v<T, phalanx_world*> ||
                           std::is_same_v<T, phalanx_client*> || std::is_same_v<T, phalanx_frame*>;

// Calls a function with each argument spoilt in each way that its type allows, and then as given.
class Abuser {
 public:
  Abuser() {
    const World world = load(kDuel);
    const Frame frame = opened(phalanx_world_open_frame, world.get());
    // Refused, so that the match does not count it.
    const Client client = join(phalanx_thin_connect, daemon_.tcp(), "green");
    poll_to_end(client);
    closed_ = {world.get(), frame.get(), client.get()};
  }

  template <class... Parameters>
  void abuse(const char* name, phalanx_error (*function)(Parameters...),
             std::type_identity_t<Parameters>... valid) {
    SCOPED_TRACE(name);
    names_.insert(name);
    [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      (spoil<kIndex>(function, std::tuple<Parameters...>{valid...}), ...);
    }
    (std::index_sequence_for<Parameters...>{});
    EXPECT_EQ(function(valid...), PHALANX_OK) << phalanx_last_error();
  }

  const std::set<std::string>& names() const { return names_; }
  const harness::Daemon& daemon() const { return daemon_; }

 private:
  template <std::size_t kIndex, class Function, class Arguments>
  void spoil(Function function, Arguments arguments) {
    using Parameter = std::tuple_element_t<kIndex, Arguments>;
    const Parameter valid = std::get<kIndex>(arguments);
    const auto expect = [&](Parameter spoilt, phalanx_error error) {
      std::get<kIndex>(arguments) = spoilt;
      EXPECT_EQ(std::apply(function, arguments), error) << "argument " << kIndex;
      EXPECT_STRNE(phalanx_last_error(), "");
    };
    if constexpr (kIsHandle<Parameter>) {
      void* other_kind = world_.get();
      if (std::is_same_v<Parameter, phalanx_world*>) other_kind = frame_.get();
      for (void* handle : {closed_[0], closed_[1], closed_[2], other_kind, static_cast<void*>(this),
                           static_cast<void*>(nullptr)}) {
        expect(static_cast<Parameter>(handle), PHALANX_ERROR_HANDLE);
      }
    } else if constexpr (std::is_pointer_v<Parameter>) {
      expect(nullptr, PHALANX_ERROR_ARGUMENT);
      if constexpr (requires { valid->struct_size; }) {
        for (const uint32_t size : {0U, valid->struct_size - 4, valid->struct_size + 8, ~0U}) {
          auto copy = *valid;
          copy.struct_size = size;
          expect(&copy, PHALANX_ERROR_SIZE);
        }
      }
    }
  }

  harness::Daemon daemon_{{kDuel, "--pace", "lockstep", "--wait-for", "2", "--ticks", "20"}};
  World world_ = load(kDuel);
  Frame frame_ = opened(phalanx_world_open_frame, world_.get());
  std::array<void*, 3> closed_{};
  std::set<std::string> names_;
};

#define ABUSE(function, ...) abuser.abuse(#function, function, __VA_ARGS__)

// The address of a struct that lasts until the end of the statement.
template <class Struct>
Struct* blank(Struct&& filled = sized<Struct>()) {
  return &filled;
}

void abuse_reading(Abuser& abuser, phalanx_world* world) {
  uint64_t hash = 0;
  uint32_t count = 0;
  int32_t number = 0;
  const phalanx_event* events = nullptr;
  const phalanx_area area{};
  ABUSE(phalanx_world_get_info, world, blank<phalanx_world_info>());
  ABUSE(phalanx_world_get_hashes, world, &hash, &hash);
  ABUSE(phalanx_world_get_units, world, blank<phalanx_units>());
  ABUSE(phalanx_world_get_events, world, &events, &count);
  ABUSE(phalanx_world_get_team, world, 0, blank<phalanx_team>());
  ABUSE(phalanx_world_get_type, world, 0, blank<phalanx_unit_type>());
  ABUSE(phalanx_world_find_id, world, PHALANX_NAME_TEAM, "red", &number);
  ABUSE(phalanx_world_get_field, world, 0, blank<phalanx_field>());
  ABUSE(phalanx_world_find_field, world, "units", "uid", blank<phalanx_field>());
  ABUSE(phalanx_world_query_area, world, &area, &number, 1, &count);
  ABUSE(phalanx_world_query_point, world, 0, 0, 0, &number, 1, &count);
}

void abuse_frames(Abuser& abuser, phalanx_world* world) {
  phalanx_frame* frame = nullptr;
  ABUSE(phalanx_world_subscribe, world, PHALANX_NO_TEAM, blank<phalanx_subscription>());
  ABUSE(phalanx_world_open_frame, world, &frame);
  ABUSE(phalanx_frame_get_info, frame, blank<phalanx_frame_info>());
  ABUSE(phalanx_frame_get_setup, frame, blank<phalanx_setup>());
  ABUSE(phalanx_frame_get_landscape, frame, blank<phalanx_landscape>());
  ABUSE(phalanx_frame_get_catalogue, frame, blank<phalanx_catalogue>());
  ABUSE(phalanx_frame_get_game, frame, blank<phalanx_game>());
  const std::array<double, 2> place_cm{};
  double height_cm = 1;
  ABUSE(phalanx_frame_get_heights, frame, place_cm.data(), 1, &height_cm);
  ABUSE(phalanx_frame_get_agents, frame, 0, blank<phalanx_agent_batch>());
  ABUSE(phalanx_frame_get_effects, frame, 0, blank<phalanx_effect_batch>());
  ABUSE(phalanx_frame_close, frame);
}

void abuse_worlds(Abuser& abuser) {
  const phalanx_world_options options{.struct_size = sizeof options, .path = kSkirmish};
  const phalanx_order order = attack_move(0, 0, 0);
  std::array<phalanx_world*, 3> worlds{};
  auto& [world, clone, frozen] = worlds;
  const void* bytes = nullptr;
  size_t size = 0;
  ABUSE(phalanx_world_load, &options, &world);
  ABUSE(phalanx_world_reset, world, 1);
  ABUSE(phalanx_world_order, world, &order);
  ABUSE(phalanx_world_set_bot, world, 0, 0);
  ABUSE(phalanx_world_step, world);
  for (auto arrows = sized<phalanx_field>(); arrows.count == 0;) {  // frames need an effect
    must(phalanx_world_step(world));
    must(phalanx_world_find_field(world, "projectiles", "id", &arrows));
  }
  ABUSE(phalanx_world_snapshot, world, &bytes, &size);
  ABUSE(phalanx_world_restore, world, bytes, size);
  ABUSE(phalanx_world_clone, world, &clone);
  ABUSE(phalanx_world_freeze, world, &frozen);
  abuse_reading(abuser, world);
  abuse_reading(abuser, frozen);
  abuse_frames(abuser, world);
  ABUSE(phalanx_world_next_notice, world, blank<phalanx_notice>());
  const phalanx_order surrender{.struct_size = sizeof surrender, .kind = PHALANX_ORDER_SURRENDER};
  must(phalanx_world_order(world, &surrender));
  must(phalanx_world_step(world));
  ABUSE(phalanx_world_get_result, world, blank<phalanx_result>());
  for (phalanx_world* each : worlds) ABUSE(phalanx_world_close, each);
}

void abuse_clients(Abuser& abuser) {
  const char* seat = "red";
  phalanx_client_options options{.struct_size = sizeof options,
                                 .address = abuser.daemon().tcp().c_str(),
                                 .seats = &seat,
                                 .seat_count = 1};
  std::array<Client, 2> clients;
  phalanx_client* client = nullptr;
  ABUSE(phalanx_peer_connect, &options, &client);
  poll_to_next(clients[0] = Client(client));
  phalanx_world* world = nullptr;
  ABUSE(phalanx_peer_open_world, client, &world);
  must(phalanx_world_close(world));
  seat = "blue";
  ABUSE(phalanx_thin_connect, &options, &client);
  poll_to_next(clients[1] = Client(client));

  for (int32_t team = 0; team < 2; ++team) {
    client = clients[team].get();
    const phalanx_order order = attack_move(team, 0, 0);
    uint32_t sequence = 0;
    phalanx_frame* frame = nullptr;
    ABUSE(phalanx_client_poll, client, blank<phalanx_client_status>());
    ABUSE(phalanx_client_next_notice, client, blank<phalanx_notice>());
    ABUSE(phalanx_client_order, client, &order, &sequence);
    ABUSE(phalanx_client_set_ready, client, 1);
    ABUSE(phalanx_client_set_paused, client, 0);
    ABUSE(phalanx_client_subscribe, client, blank<phalanx_subscription>());
    ABUSE(phalanx_client_get_seat, client, 0, blank<phalanx_seat>());
    ABUSE(phalanx_client_open_frame, client, &frame);
    must(phalanx_frame_close(frame));
  }
  for (const Client& each : clients) {
    poll_to_end(each);
    ABUSE(phalanx_client_get_result, each.get(), blank<phalanx_result>());
    ABUSE(phalanx_client_close, each.get());
  }
  ABUSE(phalanx_wait_for_threads, 60'000);
}

TEST(Misuse, EveryFunctionRefusesNullsClosedHandlesAndWrongSizes) {
  Abuser abuser;
  abuse_worlds(abuser);
  abuse_clients(abuser);

  std::set<std::string> tried = abuser.names();
  tried.insert({"phalanx_last_error", "phalanx_error_name", "phalanx_api_version",
                "phalanx_version"});  // these take no pointer, and cannot fail
  EXPECT_EQ(tried, declared_functions());
  EXPECT_STREQ(phalanx_error_name(PHALANX_ERROR_SIZE), "size");
  EXPECT_STREQ(phalanx_error_name(-1), "unknown");
  EXPECT_STREQ(phalanx_error_name(PHALANX_ERROR_INTERNAL + 1), "unknown");
}

TEST(OlderCallers, GetTheMembersOfANoticeAndAResultThatTheyKnowAndNoMore) {
  harness::Daemon daemon({kDuel, "--pace", "lockstep", "--wait-for", "1", "--ticks", "2"});
  const Client client = join(phalanx_thin_connect, daemon.tcp(), "red");
  poll_to_end(client);
  phalanx_notice notice{.struct_size = offsetof(phalanx_notice, order_kind), .order_kind = 77};
  must(phalanx_client_next_notice(client.get(), &notice));
  EXPECT_STREQ(notice.detail, "");
  EXPECT_EQ(notice.struct_size, offsetof(phalanx_notice, order_kind));
  EXPECT_EQ(notice.order_kind, 77);

  phalanx_result result{.struct_size = offsetof(phalanx_result, ending), .ending = "untouched"};
  must(phalanx_client_get_result(client.get(), &result));
  EXPECT_STREQ(result.cause, "tick_limit");
  EXPECT_STREQ(result.ending, "untouched");
}

TEST(Misuse, AnOrderWithAnyMemberOutOfBoundsIsRefusedAndChangesNothing) {
  using Order = phalanx_order;
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  constexpr int32_t kUids = PHALANX_SELECT_UIDS;
  const int32_t uid = 1;
  const std::vector<std::pair<Order, phalanx_error>> cases{
      {{.kind = 256}, PHALANX_ERROR_ARGUMENT},
      {{.kind = -1}, PHALANX_ERROR_ARGUMENT},
      {{.flags = 8}, PHALANX_ERROR_ARGUMENT},
      {{.select = 5}, PHALANX_ERROR_ARGUMENT},
      {{.formation = 5}, PHALANX_ERROR_ARGUMENT},
      {{.stance = 5}, PHALANX_ERROR_ARGUMENT},
      {{.reserved = 1}, PHALANX_ERROR_ARGUMENT},
      {{.frontage_cm = kNan}, PHALANX_ERROR_ARGUMENT},
      {{.x_cm = kNan}, PHALANX_ERROR_ARGUMENT},
      {{.y_cm = 1e300}, PHALANX_ERROR_ARGUMENT},
      {{.flags = PHALANX_ORDER_FLAG_FACING, .facing_deg = kNan}, PHALANX_ERROR_ARGUMENT},
      {{.select = PHALANX_SELECT_AREA, .area = {kNan}}, PHALANX_ERROR_ARGUMENT},
      {{.select = kUids, .uid_count = 1}, PHALANX_ERROR_ARGUMENT},
      {{.select = kUids, .uids = &uid, .uid_count = 262'145}, PHALANX_ERROR_SIZE},
      {{.arguments = &uid, .argument_count = 17}, PHALANX_ERROR_SIZE},
      {{.select = PHALANX_SELECT_NONE}, PHALANX_ERROR_ORDER},
      {{.team = -1, .select = PHALANX_SELECT_ALL}, PHALANX_ERROR_ORDER},
      {{.team = 256, .select = PHALANX_SELECT_ALL}, PHALANX_ERROR_ORDER},
      {{.team = 1, .select = kUids, .uids = &uid, .uid_count = 1}, PHALANX_ERROR_ORDER},
      {{.kind = PHALANX_ORDER_SPAWN, .type = 9}, PHALANX_ERROR_ORDER}};

  const World world = load(kDuel);
  const World untouched = load(kDuel);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    Order order = cases[index].first;
    order.struct_size = sizeof order;
    EXPECT_EQ(phalanx_world_order(world.get(), &order), cases[index].second) << "case " << index;
  }
  step(world, 2);
  step(untouched, 2);
  EXPECT_EQ(hash_line(world), hash_line(untouched));
}

TEST(Misuse, NumbersAndCountsOutOfBoundsAreErrors) {
  const World world = load(kDuel);
  const Frame frame = opened(phalanx_world_open_frame, world.get());
  for (const int32_t number : {-1, 9'999}) {
    for (const phalanx_error error :
         {phalanx_world_get_team(world.get(), number, blank<phalanx_team>()),
          phalanx_world_get_type(world.get(), number, blank<phalanx_unit_type>()),
          phalanx_world_get_field(world.get(), number, blank<phalanx_field>()),
          phalanx_world_set_bot(world.get(), number, 1),
          phalanx_world_subscribe(world.get(), number - 1, blank<phalanx_subscription>()),
          phalanx_frame_get_agents(frame.get(), number, blank<phalanx_agent_batch>()),
          phalanx_frame_get_effects(frame.get(), number, blank<phalanx_effect_batch>())}) {
      EXPECT_EQ(error, PHALANX_ERROR_NOT_FOUND);
    }
  }

  const char* no_text = nullptr;
  const auto load_error = [](phalanx_world_options options) {
    options.struct_size = sizeof options;
    phalanx_world* loaded = nullptr;
    return phalanx_world_load(&options, &loaded);
  };
  EXPECT_EQ(phalanx_world_reset(world.get(), uint64_t{1} << 63U), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(load_error({.path = kDuel, .reserved = 1}), PHALANX_ERROR_ARGUMENT);
  const phalanx_subscription too_new{.struct_size = sizeof too_new, .reserved = 1};
  EXPECT_EQ(phalanx_world_subscribe(world.get(), 0, &too_new), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(load_error({.threads = 257}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(load_error({.path = kDuel, .toml = ""}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(load_error({.override_count = 1}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(load_error({.overrides = &no_text, .override_count = 1}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(load_error({.overrides = &no_text, .override_count = ~0U}), PHALANX_ERROR_SIZE);
}

TEST(Misuse, BadClientOptionsAreRefusedBeforeAnyConnection) {
  const std::array<const char*, 2> seats{"red", "blue"};
  const phalanx_subscription unsized{};
  const phalanx_subscription too_fast{.struct_size = sizeof too_fast, .rate_hz = 1'000};
  const char* address = "127.0.0.1:0";
  const auto thin_error = [](phalanx_client_options options) {
    options.struct_size = sizeof options;
    phalanx_client* client = nullptr;
    return phalanx_thin_connect(&options, &client);
  };
  EXPECT_EQ(thin_error({}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(thin_error({.address = "no port"}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(thin_error({.flags = 8, .address = address}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(thin_error({.address = address, .seat_count = 1}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(thin_error({.address = address, .seats = seats.data(), .seat_count = 2}),
            PHALANX_ERROR_SIZE);
  EXPECT_EQ(thin_error({.address = address, .subscription = &unsized}), PHALANX_ERROR_SIZE);
  EXPECT_EQ(thin_error({.address = address, .subscription = &too_fast}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(phalanx_wait_for_threads(0), PHALANX_OK);
}

TEST(Misuse, AWorldMayBeClosedWhileOtherThreadsStepIt) {
  const World world = load(kDuel);
  std::array<phalanx_error, 2> errors{};
  std::vector<std::thread> threads;
  threads.reserve(errors.size());
  for (phalanx_error& error : errors) {
    threads.emplace_back([&] {
      while (error == PHALANX_OK) {
        error = phalanx_world_step(world.get());
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
    });
  }
  harness::wait_until("steps", [&] { return got(phalanx_world_get_info, world).tick > 10; });
  must(phalanx_world_close(world.get()));
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(errors, testing::Each(PHALANX_ERROR_HANDLE));
}

}  // namespace
}  // namespace phalanx::capi_test
