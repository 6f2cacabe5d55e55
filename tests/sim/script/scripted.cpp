#include "tests/sim/script/scripted.h"

#include <stdexcept>

namespace phalanx::sim::script {
namespace {

World workshop_world(const std::string& lua, const std::vector<std::string>& overrides) {
  const config::LoadResult loaded = load_workshop({{"workshop.lua", lua}}, overrides);
  if (!loaded) throw std::runtime_error(config::to_string(loaded.error()));
  return World::create(loaded->scenario).value();
}

}  // namespace

std::string fixture_text(const std::string& name) {
  return config::read_from_disk("tests/fixtures/scripts/" + name).value().text;
}

config::LoadResult load_workshop(const std::map<std::string, std::string>& files,
                                 const std::vector<std::string>& overrides) {
  const auto source =
      [&](const std::filesystem::path& path,
          std::size_t /*max_bytes*/) -> tl::expected<config::SourceFile, config::SourceError> {
    if (path == "workshop.toml") return config::SourceFile{path, fixture_text(path)};
    if (files.contains(path)) return config::SourceFile{path, files.at(path)};
    return tl::unexpected(config::SourceError{"no such file"});
  };
  return config::load_from(source, "workshop.toml", {.overrides = overrides});
}

std::string load_error(const std::string& lua) {
  const config::LoadResult loaded = load_workshop({{"workshop.lua", lua}});
  return loaded ? "" : config::to_string(loaded.error());
}

Scripted::Scripted(const std::string& lua, const std::vector<std::string>& overrides)
    : world(workshop_world(lua, overrides)) {
  listen();
}

Scripted& Scripted::play_to(int tick) {
  while (raw(world.tick()) < tick && !world.outcome().finished()) step({});
  return *this;
}

Scripted& Scripted::step(const std::vector<TeamOrder>& orders) {
  World joiner = World::restore(world.scenario(), world.snapshot()).value();
  const TickInput input{world.tick() + 1, orders};
  world.step(input);
  joiner.step(input);
  EXPECT_TRUE(world.hashes() == joiner.hashes()) << "at tick " << raw(input.tick);
  listen();
  return *this;
}

std::string Scripted::failure() const {
  return world.outcome().ending == Ending::kFailure ? world.game().end_reason() : "";
}

void Scripted::listen() {
  for (const Message& message : world.game().messages()) said.push_back(message.text);
}

std::string failure_of(const std::string& body, const std::string& top_level) {
  return Scripted(top_level + " function on_tick()\n" + body + "\nend").play_to(2).failure();
}

std::string output_of(const std::string& body) {
  const Scripted game("function on_start() " + body + " end");
  std::string lines;
  for (const std::string& line : game.said) lines.append(lines.empty() ? "" : "\n").append(line);
  return lines + game.failure();
}

}  // namespace phalanx::sim::script
