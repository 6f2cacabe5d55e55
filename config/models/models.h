#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/reader/file_source.h"
#include "protocol/frames/presentation.h"

// Finds and checks the glTF files that a presentation names. docs/presentation.md has the rules.
namespace phalanx::config {

inline constexpr std::size_t kMaxModelFileBytes = std::size_t{64} << 20;
// Of all of a presentation's models together.
inline constexpr std::size_t kMaxModelsBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxFilesOfModel = 256;

struct ModelFile {
  std::string_view content_type;
  std::shared_ptr<const std::string> bytes;  // one copy, however many models use the file
};

// As frames::ModelClip, by the animation's index in its file.
struct FoundClip {
  std::size_t animation = 0;
  float from = 0;
  float to = 1;
  bool keeps_its_length = false;  // or else it lasts as long as its track

  friend bool operator==(const FoundClip&, const FoundClip&) = default;
};

struct FoundModel {
  ModelFile file;
  std::map<std::string, ModelFile> files_beside;  // by their URIs in `file`
  std::array<std::optional<FoundClip>, frames::kClipNames.size()> clips;
  std::vector<std::string> hidden_parts;
  std::vector<std::string> team_parts;
};

struct ModelWarning {
  std::string text;  // tells nothing of the disk, so anyone may see it
  std::filesystem::path file;
};

// With the file's path, for whoever runs the program.
std::string to_string(const ModelWarning& warning);

struct FoundModels {
  std::map<std::string, FoundModel> of_types;  // a type with a faulty model has none
  std::vector<ModelWarning> warnings;
};

// The names in a presentation that came from a recording start at `recording_folder`.
FoundModels find_models(const frames::Presentation& presentation,
                        const std::filesystem::path& recording_folder = {},
                        const FileSource& source = read_from_disk);

}  // namespace phalanx::config
