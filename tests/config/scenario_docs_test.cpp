#include <gmock/gmock.h>

#include "config/reader/toml_parser.h"
#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

constexpr const char* kScenarioManual = "docs/scenarios.md";

void expect_keys_in(const std::string& manual, const Node& node) {
  const bool user_names_them =
      node.key == "types" || node.key == "teams" || node.key == "armour" || node.key == "areas";
  for (const Node& child : node.children) {
    const bool is_plain_key =
        child.children.empty() || child.children[0].kind != Node::Kind::kTable;
    if (!child.key.empty() && !user_names_them && is_plain_key &&
        child.kind != Node::Kind::kTable) {
      EXPECT_NE(manual.find("| `" + child.key + "`"), std::string::npos) << child.key;
    }
    expect_keys_in(manual, child);
  }
}

TEST(ScenarioManual, HasARowForEveryKey) {
  for (const char* file : {kEveryKeyFile, kEveryKeyOfVersion2File}) {
    expect_keys_in(text_of(kScenarioManual), parse_toml(text_of(file), "").value());
  }
}

TEST(ScenarioManual, NamesEveryKindOfOrder) {
  const std::string manual = text_of(kScenarioManual);
  for (const sim::OrderTraits& traits : sim::kOrderTraits) {
    EXPECT_NE(manual.find('`' + std::string(traits.name) + '`'), std::string::npos) << traits.name;
  }
}

TEST(ScenarioManual, ItsExamplesLoadAsOneFile) {
  std::istringstream manual(text_of(kScenarioManual));
  std::string examples;
  bool in_example = false;
  for (std::string line; std::getline(manual, line);) {
    if (line.starts_with("```")) {
      in_example = line == "```toml";
    } else if (in_example) {
      examples += line + "\n";
    }
  }
  EXPECT_FALSE(scenario_of(parse_scenario(examples)).script.empty());
}

}  // namespace
}  // namespace phalanx::config::test
