#include "protocol/frames/schema/game_codec.h"

namespace phalanx::frames {

// Most lists are empty in most matches, and then cost nothing.
flatbuffers::Offset<schema::Game> write_game(Builder& builder, const Game& game) {
  const auto list = [&](const auto& items) {
    return items.empty() ? 0 : write_structs(builder, items);
  };
  const auto write_objective = [&](const Objective& objective) {
    const auto name = builder.CreateString(objective.name);
    return schema::CreateObjective(
        builder, name, objective.team, builder.CreateString(objective.text),
        static_cast<schema::ObjectiveState>(objective.state), objective.progress, objective.total);
  };
  const auto stocks = list(game.stocks);
  const auto upgrades = list(game.upgrades);
  const auto queues = list(game.queues);
  const auto rally_points = list(game.rally_points);
  const auto construction = list(game.construction);
  const auto regiments = list(game.regiments);
  const auto cooldowns = list(game.cooldowns);
  const auto ammunition = list(game.ammunition);
  const auto sighted = list(game.sighted);
  const auto objectives =
      game.objectives.empty() ? 0 : write_each(builder, game.objectives, write_objective);
  const auto fields = list(game.fields);
  const auto fallen = write_array<std::int32_t>(builder, game.fallen);
  const auto events = list(game.events);
  return schema::CreateGame(builder, game.tick, stocks, upgrades, queues, rally_points,
                            construction, regiments, cooldowns, ammunition, sighted, objectives,
                            fields, fallen, events);
}

Game read_game(BoundedReader& reader, const schema::Game& wire) {
  const auto read_objective = [&](const schema::Objective& objective) {
    return Objective{reader.read_text(objective.name()),
                     objective.team(),
                     reader.read_text(objective.text()),
                     static_cast<ObjectiveState>(objective.state()),
                     objective.progress(),
                     objective.total()};
  };
  Game game{.tick = wire.tick(),
            .stocks = reader.read_structs<Stock>(wire.stocks()),
            .upgrades = reader.read_structs<UpgradeLevel>(wire.upgrades()),
            .queues = reader.read_structs<QueueEntry>(wire.queues()),
            .rally_points = reader.read_structs<RallyPoint>(wire.rally_points()),
            .construction = reader.read_structs<Construction>(wire.construction()),
            .regiments = reader.read_structs<RegimentState>(wire.regiments()),
            .cooldowns = reader.read_structs<Cooldown>(wire.cooldowns()),
            .ammunition = reader.read_structs<Ammunition>(wire.ammunition()),
            .sighted = reader.read_structs<SightedRegiment>(wire.sighted()),
            .objectives = reader.read_each(wire.objectives(), read_objective),
            .fields = reader.read_structs<FieldValue>(wire.fields()),
            .events = reader.read_structs<GameEvent>(wire.events())};
  reader.read_array(wire.fallen(), game.fallen);
  return game;
}

}  // namespace phalanx::frames
