#include "sim/game/briefing.h"

#include <numeric>

namespace phalanx::sim {
namespace {

constexpr std::int32_t kBytesPerRow = 4;
constexpr std::int32_t kRowsPerText = bounds::kMaxTextBytes / kBytesPerRow;
// An objective's name is text number 2 * id, and its text the next.
constexpr std::int32_t kEndReasonText = 0;
constexpr std::int32_t kLastObjectiveId = bounds::kId.max / kRowsPerText / 2 - 1;

Range keys_of_text(std::int32_t number) {
  return {number * kRowsPerText + 1, (number + 1) * kRowsPerText};
}

// Not in the middle of a UTF-8 character.
std::string_view cut_to_fit(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), bounds::kMaxTextBytes);
  while (size > 0 && size < text.size() &&
         (static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80U)
    --size;
  return text.substr(0, size);
}

std::int32_t team_plus_one(std::optional<TeamId> team) { return team ? raw(*team) + 1 : 0; }

}  // namespace

Briefing::Briefing(const GameParts& parts)
    : parts_(parts),
      texts_("texts", "id", std::size_t{2 * bounds::kMaxObjectives + 1} * kRowsPerText),
      bytes_(texts_, "bytes", bounds::kAny),
      objectives_("objectives", "id", bounds::kMaxObjectives),
      team_(objectives_, "team", bounds::index_below(parts.scenario.teams.size() + 1)),
      state_(objectives_, "state", {0, raw(ObjectiveState::kFailed)}),
      progress_(objectives_, "progress", bounds::kAny),
      total_(objectives_, "total", bounds::kAny) {
  if (parts.scenario.lua.empty() && parts.scenario.extensions.empty()) return;
  parts.state.added_tables.push_back(&texts_);
  parts.state.added_tables.push_back(&objectives_);
}

std::string Briefing::text(std::int32_t number) const {
  std::string text;
  for (const Slot row : texts_.slots_of(keys_of_text(number))) {
    for (auto bytes = static_cast<std::uint32_t>(bytes_[row]); bytes != 0; bytes >>= 8)
      text += static_cast<char>(bytes & 0xffU);
  }
  return text;
}

void Briefing::set_text(std::int32_t number, std::string_view text) {
  if (text == this->text(number)) return;
  const Range keys = keys_of_text(number);
  texts_.remove_rows(list_slots(texts_.slots_of(keys)), parts_.workers);
  std::vector<std::int32_t> new_keys((text.size() + kBytesPerRow - 1) / kBytesPerRow);
  if (!texts_.has_room(new_keys.size(), 0)) return;
  std::iota(new_keys.begin(), new_keys.end(), keys.min);
  texts_.insert_rows(new_keys);
  const std::size_t first_row = texts_.slots_of(keys).first;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::uint32_t byte = static_cast<unsigned char>(text[index]);
    bytes_[slot_at(first_row + index / kBytesPerRow)] |=
        static_cast<std::int32_t>(byte << index % kBytesPerRow * 8);
  }
}

std::optional<Slot> Briefing::find(std::string_view name, std::optional<TeamId> team) const {
  for (const Slot row : objectives_.slots_of({1, kLastObjectiveId})) {
    if (team_[row] == team_plus_one(team) && text(2 * objectives_.key()[row]) == name) return row;
  }
  return std::nullopt;
}

Done Briefing::set_objective(const Objective& objective) {
  if (objective.team &&
      !bounds::index_below(parts_.scenario.teams.size()).contains(raw(*objective.team)))
    return tl::make_unexpected("the objective's team is none that the scenario has");
  if (objective.name.size() > bounds::kMaxNameBytes ||
      objective.text.size() > bounds::kMaxTextBytes ||
      objective.name.find('\0') != std::string::npos) {
    return tl::unexpected("an objective has a name of at most " +
                          std::to_string(bounds::kMaxNameBytes) + " bytes, and a text of at most " +
                          std::to_string(bounds::kMaxTextBytes));
  }
  std::optional<Slot> row = find(objective.name, objective.team);
  if (!row) {
    if (objectives_.size() == bounds::kMaxObjectives || objectives_.last_key() >= kLastObjectiveId)
      return tl::unexpected("more than " + std::to_string(bounds::kMaxObjectives) + " objectives");
    row = objectives_.append_row(objectives_.last_key() + 1);
  }
  set_text(2 * objectives_.key()[*row], objective.name);
  set_text(2 * objectives_.key()[*row] + 1, objective.text);
  team_[*row] = team_plus_one(objective.team);
  state_[*row] = state_.bounds().nearest_to(raw(objective.state));
  progress_[*row] = objective.progress;
  total_[*row] = objective.total;
  return {};
}

void Briefing::remove_objective(std::string_view name, std::optional<TeamId> team) {
  const std::optional<Slot> row = find(name, team);
  if (!row) return;
  set_text(2 * objectives_.key()[*row], "");
  set_text(2 * objectives_.key()[*row] + 1, "");
  objectives_.remove_rows({&*row, 1}, parts_.workers);
}

std::vector<Objective> Briefing::objectives() const {
  std::vector<Objective> all;
  for (const Slot row : objectives_.slots_of({1, kLastObjectiveId})) {
    const std::int32_t id = objectives_.key()[row];
    all.push_back(
        {text(2 * id), team_[row] != 0 ? std::optional(TeamId{team_[row] - 1}) : std::nullopt,
         text(2 * id + 1), static_cast<ObjectiveState>(state_[row]), progress_[row], total_[row]});
  }
  return all;
}

void Briefing::set_end_reason(std::string_view reason) {
  set_text(kEndReasonText, cut_to_fit(reason));
}

void Briefing::set_failure(std::string_view cause) {
  set_end_reason("");
  failure_ = cut_to_fit(cause);
}

std::string Briefing::end_reason() const {
  const bool has_failed = parts_.state.globals.ending[Globals::kRow] == raw(Ending::kFailure);
  return has_failed ? failure_ : text(kEndReasonText);
}

}  // namespace phalanx::sim
