#include "config/models/models.h"

#include <gmock/gmock.h>

#include "tests/config/loading.h"
#include "tests/config/map/folder.h"

namespace phalanx::config::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

std::string gltf_with(const std::string& members) {
  return R"({"asset": {"version": "2.0"}, )" + members + "}";
}

const std::string kActor = gltf_with(R"("nodes": [{"name": "Cape"}, {}], "animations": [
    {"name": "Soldier_Salute"}, {"name": "2H_Idle"}, {"name": "Rig|Idle"}, {"name": "Running"},
    {"name": "Walking_A"}, {"name": "SwordAttack"}, {"name": "Chop"}, {}])");

std::string as_glb(const std::string& json) {
  const auto word = [](std::size_t value) {
    return std::string{static_cast<char>(value), static_cast<char>(value >> 8), 0, 0};
  };
  return "glTF" + word(2) + word(20 + json.size()) + word(json.size()) + "JSON" + json;
}

LoadResult dressed_in(const std::string& keys) {
  return load_in({{"game/battle.toml", kSmallest + "[presentation.types.footman]\n" + keys}},
                 "game/battle.toml");
}

FoundModels models_in(const Folder& folder, const frames::Presentation& presentation) {
  return find_models(presentation, "replays", source_of(folder));
}

FoundModels models_of(const std::string& gltf, const std::string& keys = "", Folder folder = {}) {
  folder["game/art/man.gltf"] = gltf;
  return models_in(folder, dressed_in("model = 'art\\man.gltf'\n" + keys).value().presentation);
}

std::vector<std::optional<FoundClip>> first_six_clips(const FoundModels& found) {
  const auto& clips = found.of_types.at("footman").clips;
  return {clips.begin(), clips.begin() + 6};
}

std::string why_built_in(const FoundModels& found) {
  return found.of_types.empty() ? found.warnings.at(0).text : "it has its own model";
}

TEST(Models, ClipsThatAreNotNamedAreFoundByTheWordsInTheAnimationsNames) {
  const FoundModels found = models_of(as_glb(kActor));
  EXPECT_THAT(found.warnings, IsEmpty());
  EXPECT_EQ(found.of_types.at("footman").file.content_type, "model/gltf-binary");
  EXPECT_THAT(first_six_clips(found),
              ElementsAre(FoundClip{2, 0, 1, true}, FoundClip{4, 0, 1, true}, FoundClip{5, 0, 0.5F},
                          FoundClip{5, 0.5F, 1}, std::nullopt, std::nullopt));
}

TEST(Models, ANamedClipWinsAndTheRecoveryIsTheRestOfTheAttack) {
  const std::string keys = R"(clips.move = { animation = "Running", duration_s = 0.5 }
      clips.windup = { animation = "Chop", part = [0, 0.25] }
      clips.death = "7")";
  EXPECT_THAT(first_six_clips(models_of(kActor, keys)),
              ElementsAre(FoundClip{2, 0, 1, true}, FoundClip{3}, FoundClip{6, 0, 0.25F},
                          FoundClip{6, 0.25F, 1}, FoundClip{7}, std::nullopt));
  const auto look = dressed_in("model = 'x'\n" + keys).value().presentation.types.at("footman");
  EXPECT_EQ(look.clips[1], (frames::Clip{30, 59, 60 * 16, true}));
  EXPECT_EQ(look.clips[2], std::nullopt);
}

TEST(Models, AMistakeInTheKeysIsRefused) {
  for (const auto& [keys, cause] : std::map<std::string, std::string>{
           {"clips.idle = 'Idle'", "footman.model"},
           {"clips.idle = { duration_s = 1, fps = 9 }", "either this or fps"},
           {"model = 'x'\nclips.hit = { animation = 'A', part = [1, 0] }", "before its start"},
           {"model = 'x'\nclips.hit = { animation = 'A', loop = true }", "needs duration_s"}}) {
    EXPECT_THAT(errors_of(dressed_in(keys)), HasSubstr(cause));
  }
}

TEST(Models, AFaultyFileOrClipIsAWarningAndTheBuiltInModel) {
  EXPECT_EQ(why_built_in(models_in({}, dressed_in("model = '/home/ann/man.glb'")->presentation)),
            "footman has its built-in model, because \"man.glb\" cannot be opened: no such file");
  EXPECT_THAT(why_built_in(models_of(kActor, "clips.move = 'Walking_a'")),
              HasSubstr("no animation \"Walking_a\" for move; did you mean \"Walking_A\"?"));
  for (const auto& [bytes, cause] : std::map<std::string, std::string>{
           {"", "not a glTF 2.0 file"},
           {R"({"asset": 2})", "not a glTF 2.0 file"},
           {as_glb(kActor).substr(0, 60), "cut short"},
           {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
           {std::string(kMaxModelFileBytes + 1, ' '), "larger than 64 MiB"},
           {gltf_with(R"("extensionsRequired": ["KHR_draco_mesh_compression"])"), "draco"}}) {
    EXPECT_THAT(why_built_in(models_of(bytes)), HasSubstr(cause));
  }
}

TEST(Models, AnUnknownPartIsAWarningButKeepsTheModel) {
  const FoundModels found = models_of(kActor, "team_parts = ['Cap']");
  EXPECT_EQ(found.of_types.size(), 1U);
  EXPECT_THAT(to_string(found.warnings.at(0)),
              AllOf(HasSubstr("game/art/man.gltf"), HasSubstr("did you mean \"Cape\"?")));
}

TEST(Models, BringOnlyBuffersAndPicturesFromTheirOwnFolders) {
  const Folder folder{{"game/art/the man.bin", "data"},
                      {"game/skins/100%.png", "\x89PNG"},
                      {"game/secret.txt", "words"},
                      {"private.png", "\x89PNG"}};
  const auto with = [&](const std::string& buffer, const std::string& image) {
    return models_of(gltf_with(R"("buffers": [{"uri": "data:,"}, {"uri": ")" + buffer +
                               R"("}], "images": [{"uri": ")" + image + "\"}]"),
                     "", folder);
  };
  EXPECT_THAT(with("the%20man.bin", "../skins/100%.png").of_types.at("footman").files_beside,
              ElementsAre(Key("../skins/100%.png"), Key("the%20man.bin")));
  EXPECT_THAT(why_built_in(with("gone.bin", "")),
              HasSubstr("\"gone.bin\", which cannot be opened"));
  EXPECT_THAT(why_built_in(with("../secret.txt", "")), HasSubstr("not a .bin file"));
  EXPECT_THAT(why_built_in(with("", "../secret.txt")), HasSubstr("not a PNG"));
  for (const char* uri : {"../../private.png", "%2e%2e/..%2Fprivate.png", "/private.png",
                          "https://cdn.example/a.png", "a%00.png"}) {
    EXPECT_THAT(why_built_in(with("", uri)), HasSubstr("lies outside")) << uri;
  }
}

TEST(Models, OfARecordingAreLookedForBelowItsFolderAlone) {
  const auto recorded = [](const std::string& name) {
    const auto loaded =
        dressed_in("model = '" + name + "'\nclips.hit = 'Chop'\nteam_parts = 'Cape'");
    return frames::read_presentation(frames::write_presentation(loaded.value().presentation))
        .value();
  };
  const Folder folder{{"replays/art/a.glb", kActor}, {"replays/b.glb", kActor}, {"c.glb", kActor}};
  const FoundModel model = models_in(folder, recorded("art/a.glb")).of_types.at("footman");
  EXPECT_EQ(model.clips[frames::kHitClip], FoundClip{6});
  EXPECT_THAT(model.team_parts, ElementsAre("Cape"));
  for (const char* name : {"/home/ann/b.glb", "../b.glb", "C:\\Ann\\b.glb", "art/../../b.glb"}) {
    EXPECT_EQ(recorded(name).types.at("footman").model.value().file, "b.glb");
    EXPECT_EQ(models_in(folder, recorded(name)).of_types.size(), 1U);
  }
  EXPECT_THAT(why_built_in(models_in(folder, recorded("../c.glb"))), HasSubstr("no such file"));
}

}  // namespace
}  // namespace phalanx::config::test
