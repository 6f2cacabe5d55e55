#include "config/models/clips.h"

#include <algorithm>
#include <cctype>

#include "config/reader/diagnostic.h"
#include "config/reader/list_text.h"
#include "config/reader/suggestion.h"

namespace phalanx::config {
namespace {

constexpr auto kWindUpClip = static_cast<std::size_t>(frames::Pose::kWindingUp);
constexpr auto kRecoverClip = static_cast<std::size_t>(frames::Pose::kRecovering);
// Where in a whole attack the blow is taken to land.
constexpr float kBlowShare = 0.5F;

// What animators call each clip, in the order of frames::kClipNames. The likeliest word is first.
constexpr std::array<std::array<std::string_view, 4>, frames::kClipNames.size()> kClipWords{{
    {"idle", "stand"},
    {"walk", "move", "run", "fly"},
    {"windup", "attack", "strike", "shoot"},
    {"recover"},
    {"death", "die", "dying", "dead"},
    {"hit", "hurt", "flinch"},
}};

// Lower is better: the whole name, its start, the start of a later word in it. "Soldier" holds no
// word "die".
std::optional<int> clip_word_rank(const std::string& animation, std::string_view word) {
  // Blender puts the armature's name in front.
  const std::string name = animation.substr(animation.rfind('|') + 1);
  const std::string lower = lower_case(name);
  if (lower.starts_with(word)) return lower == word ? 0 : 1;
  for (auto at = lower.find(word); at != std::string::npos; at = lower.find(word, at + 1)) {
    const bool follows_a_letter = std::isalpha(static_cast<unsigned char>(name[at - 1])) != 0;
    if (!follows_a_letter || name[at] != lower[at]) return 2;
  }
  return std::nullopt;
}

std::optional<FoundClip> guess_clip(std::size_t clip, const std::vector<std::string>& animations) {
  for (const std::string_view word : kClipWords[clip]) {
    if (word.empty()) break;
    std::optional<std::pair<int, std::size_t>> best;
    for (std::size_t index = 0; index < animations.size(); ++index) {
      const auto rank = clip_word_rank(animations[index], word);
      if (rank && (!best || *rank < best->first)) best = {*rank, index};
    }
    if (best) return FoundClip{best->second};
  }
  return std::nullopt;
}

// Most files hold an attack as one animation, which the wind-up and the recovery then share.
void share_the_attack(std::optional<FoundClip>& wind_up, std::optional<FoundClip>& recover) {
  const auto is_whole = [](const FoundClip& clip) { return clip == FoundClip{clip.animation}; };
  if (!wind_up && recover) {
    wind_up = FoundClip{recover->animation, 0, is_whole(*recover) ? 1 : recover->from};
  }
  if (wind_up && !recover) {
    recover = FoundClip{wind_up->animation, is_whole(*wind_up) ? 0 : wind_up->to, 1};
  }
  if (wind_up && wind_up == recover && is_whole(*wind_up)) {
    wind_up->to = kBlowShare;
    recover = FoundClip{wind_up->animation, kBlowShare, 1};
  }
}

}  // namespace

tl::expected<FoundClips, std::string> choose_clips(const frames::TypeLook& type,
                                                   const frames::ModelLook& look,
                                                   const std::vector<std::string>& animations) {
  FoundClips clips;
  const bool names_its_attack = look.clips[kWindUpClip] || look.clips[kRecoverClip];
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    const auto& named = look.clips[clip];
    if (!named) {
      const bool is_attack = clip == kWindUpClip || clip == kRecoverClip;
      if (!is_attack || !names_its_attack) clips[clip] = guess_clip(clip, animations);
      continue;
    }
    const auto found = std::ranges::find(animations, named->animation);
    if (found == animations.end()) {
      return tl::unexpected("has no animation " + quoted_text(named->animation) + " for " +
                            std::string(frames::kClipNames[clip]) +
                            suggestion_for(named->animation, animations));
    }
    clips[clip] = {static_cast<std::size_t>(found - animations.begin()), named->from, named->to};
  }
  share_the_attack(clips[kWindUpClip], clips[kRecoverClip]);
  // The clips of a type's further weapons follow the hit, in pairs.
  for (std::size_t clip = frames::kHitClip + 1; clip + 1 < clips.size(); clip += 2) {
    share_the_attack(clips[clip], clips[clip + 1]);
  }
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    if (auto& found = clips[clip]) {
      found->keeps_its_length = frames::loops_by_default(clip) && !type.clips[clip];
    }
  }
  return clips;
}

}  // namespace phalanx::config
