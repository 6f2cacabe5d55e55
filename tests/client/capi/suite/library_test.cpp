#include <algorithm>
#include <set>

#include "tests/client/capi/calls.h"
#include "tests/client/capi/suite/declared_functions.h"

namespace phalanx::capi_test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string output_of(const std::string& program, const harness::Arguments& arguments) {
  harness::Process process(program, arguments);
  EXPECT_EQ(process.wait(), 0) << process.err();
  return process.out();
}

std::set<std::string> exports_of(const char* library) {
  std::set<std::string> names;
  for (const std::string& line :
       harness::lines_of(output_of(NM_PROGRAM, {"--dynamic", "--defined-only", library}))) {
    names.insert(line.substr(line.rfind(' ') + 1));
  }
  return names;
}

TEST(CLibrary, ExportsTheHeadersFunctionsAndNothingElse) {
  std::set<std::string> all = declared_functions();
  all.merge(declared_functions("", "phalanx_learning.h"));
  EXPECT_EQ(exports_of(FULL_LIBRARY), all);
  EXPECT_EQ(exports_of(THIN_LIBRARY), declared_functions("Peers"));
  EXPECT_LT(declared_functions("Peers").size(), declared_functions().size());
}

TEST(CLibrary, TheThinOneHoldsAndNeedsNoSimulation) {
  EXPECT_TRUE(output_of(NM_PROGRAM, {"--demangle", FULL_LIBRARY}).find("phalanx::sim::") !=
              std::string::npos);
  const std::string symbols = output_of(NM_PROGRAM, {"--demangle", THIN_LIBRARY});
  EXPECT_TRUE(symbols.find("phalanx::frames::") != std::string::npos);
  EXPECT_TRUE(symbols.find("phalanx::sim::") == std::string::npos);
  EXPECT_TRUE(symbols.find("hwy::") == std::string::npos);
}

// A struct that grows keeps its line here, with the offset of its first new member.
TEST(CLibrary, StructsHaveTheSizesOfTheFirstVersion) {
  const std::vector<std::pair<std::size_t, std::size_t>> sizes{
      {sizeof(phalanx_area), 32},          {offsetof(phalanx_order, frontage_cm), 144},
      {sizeof(phalanx_subscription), 72},  {sizeof(phalanx_transforms), 80},
      {sizeof(phalanx_agent_batch), 248},  {sizeof(phalanx_effect_batch), 224},
      {sizeof(phalanx_footprint), 24},     {sizeof(phalanx_obstacle), 64},
      {sizeof(phalanx_hud_team), 32},      {sizeof(phalanx_hud_regiment), 56},
      {sizeof(phalanx_hud_order), 32},     {sizeof(phalanx_hud_event), 40},
      {sizeof(phalanx_frame_info), 168},   {sizeof(phalanx_team_style), 32},
      {sizeof(phalanx_agent_style), 64},   {sizeof(phalanx_effect_style), 32},
      {sizeof(phalanx_popup_style), 32},   {sizeof(phalanx_terrain_patch), 48},
      {sizeof(phalanx_setup), 136},        {offsetof(phalanx_client_options, ca_file), 56},
      {sizeof(phalanx_client_status), 72}, {offsetof(phalanx_notice, order_kind), 40},
      {sizeof(phalanx_seat), 64},          {offsetof(phalanx_result, ending), 48},
      {sizeof(phalanx_world_options), 40}, {sizeof(phalanx_world_info), 72},
      {sizeof(phalanx_team), 24},          {sizeof(phalanx_unit_type), 80},
      {sizeof(phalanx_units), 144},        {sizeof(phalanx_field), 32},
      {sizeof(phalanx_event), 72}};
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    EXPECT_EQ(sizes[index].first, sizes[index].second) << "entry " << index;
  }
}

TEST(CExamples, OfflinePrintsTheCommandLinesHashLog) {
  EXPECT_EQ(harness::lines_of(output_of(EXAMPLE_FOLDER "/offline", {kSkirmish, "150"})),
            hash_lines_of_run("phalanx", {kSkirmish, "--ticks", "150"}));
}

TEST(CExamples, ThePeerPlayerPlaysAMatchThatTheThinViewerFollows) {
  harness::Daemon daemon({kDuel, "--pace", "lockstep", "--wait-for", "2", "--ticks", "300"});
  harness::Process viewer(EXAMPLE_FOLDER "/thin_viewer", {daemon.tcp()});
  const std::string result = output_of(EXAMPLE_FOLDER "/peer_player", {daemon.tcp(), "red"});
  ASSERT_EQ(daemon.wait(), 0);
  EXPECT_THAT(result, HasSubstr("state " + daemon.result("state_hash")));
  EXPECT_THAT(hash_lines_of_run("phalanx", {kDuel, "--ticks", "300"}).back(),
              Not(HasSubstr(daemon.result("state_hash"))));

  ASSERT_EQ(viewer.wait(), 0) << viewer.err();
  const std::string last_frame = harness::lines_of(viewer.out()).back();
  EXPECT_THAT(last_frame, HasSubstr("tick " + daemon.result("ticks") + ":"));
  EXPECT_THAT(last_frame, Not(HasSubstr(" 0 agents")));
}

}  // namespace
}  // namespace phalanx::capi_test
