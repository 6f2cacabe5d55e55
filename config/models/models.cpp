#include "config/models/models.h"

#include <algorithm>
#include <utility>

#include "config/models/clips.h"
#include "config/models/gltf.h"
#include "config/reader/diagnostic.h"
#include "config/reader/list_text.h"
#include "config/reader/suggestion.h"

namespace phalanx::config {
namespace {

using ModelFault = tl::unexpected<std::string>;
using ModelBytes = std::shared_ptr<const std::string>;

bool lies_below(const std::filesystem::path& file, const std::filesystem::path& folder) {
  const auto way = file.lexically_normal().lexically_relative((folder / ".").lexically_normal());
  return !way.empty() && *way.begin() != "..";
}

class ModelFinder {
 public:
  explicit ModelFinder(const FileSource& source) : source_(source) {}

  // `folder` is where the look's name starts. Faults that leave the model usable go to `slips`.
  tl::expected<FoundModel, std::string> find(const frames::TypeLook& type,
                                             const frames::ModelLook& look,
                                             const std::filesystem::path& folder,
                                             std::vector<std::string>& slips) {
    const std::filesystem::path path = path_from(folder, look.file);
    const auto bytes = read(path);
    if (!bytes) return ModelFault(bytes.error());
    const auto [entry, is_new] = contents_.try_emplace(*bytes);
    if (is_new) entry->second = read_gltf_contents(**bytes);
    if (!entry->second) return ModelFault(entry->second.error());
    const GltfContents& contents = *entry->second;

    const auto clips = choose_clips(type, look, contents.animations);
    if (!clips) return ModelFault(clips.error());
    auto files_beside = read_files_beside(contents, path.parent_path(), folder);
    if (!files_beside) return ModelFault(files_beside.error());
    for (const auto* parts : {&look.hidden_parts, &look.team_parts}) {
      for (const std::string& part : *parts) {
        if (std::ranges::find(contents.parts, part) != contents.parts.end()) continue;
        slips.push_back("has no node or material " + quoted_text(part) +
                        suggestion_for(part, contents.parts));
      }
    }
    return FoundModel{
        .file = {contents.is_binary ? "model/gltf-binary" : "model/gltf+json", *bytes},
        .files_beside = std::move(*files_beside),
        .clips = *clips,
        .hidden_parts = look.hidden_parts,
        .team_parts = look.team_parts};
  }

 private:
  tl::expected<ModelBytes, std::string> read(const std::filesystem::path& path) {
    const std::filesystem::path key = path.lexically_normal();
    if (const auto known = files_.find(key); known != files_.end()) return known->second;
    auto file = source_(path, kMaxModelFileBytes);
    if (!file) {
      const SourceError& error = file.error();
      return ModelFault(error.io_failure ? error.cause : "cannot be opened: " + error.cause);
    }
    if (file->text.size() > kMaxModelFileBytes) {
      return ModelFault("is larger than " + std::to_string(kMaxModelFileBytes >> 20) + " MiB");
    }
    if (bytes_read_ + file->text.size() > kMaxModelsBytes) {
      return ModelFault("takes the scenario's models past " +
                        std::to_string(kMaxModelsBytes >> 20) + " MiB");
    }
    bytes_read_ += file->text.size();
    return files_[key] = std::make_shared<const std::string>(std::move(file->text));
  }

  // A model from a stranger may name any file, and whatever is found here is served to anyone.
  tl::expected<ModelFile, std::string> read_beside(const std::string& uri, bool is_image,
                                                   const std::filesystem::path& own_folder,
                                                   const std::filesystem::path& naming_folder) {
    const std::string name = path_of_uri(uri);
    const std::filesystem::path path = path_from(own_folder, name).lexically_normal();
    const bool is_plain = std::ranges::none_of(name, is_control_character) &&
                          name.find(':') == std::string::npos &&
                          !path_from({}, name).has_root_path();
    if (!is_plain || (!lies_below(path, own_folder) && !lies_below(path, naming_folder))) {
      return ModelFault("lies outside the folders of the model and of the file that names it");
    }
    const std::string extension = lower_case(path.extension().string());
    if (!is_image && extension != ".bin" && extension != ".glbin" && extension != ".glbuf") {
      return ModelFault("is not a .bin file");
    }
    const auto bytes = read(path);
    if (!bytes) return ModelFault(bytes.error());
    const std::string_view type = is_image ? gltf_image_type(**bytes) : "application/octet-stream";
    if (type.empty()) return ModelFault("is not a PNG, JPEG or WebP picture");
    return ModelFile{type, *bytes};
  }

  tl::expected<std::map<std::string, ModelFile>, std::string> read_files_beside(
      const GltfContents& contents, const std::filesystem::path& own_folder,
      const std::filesystem::path& naming_folder) {
    if (contents.buffers.size() + contents.images.size() > kMaxFilesOfModel) {
      return ModelFault("names more than " + std::to_string(kMaxFilesOfModel) + " other files");
    }
    std::map<std::string, ModelFile> files;
    for (const auto* uris : {&contents.buffers, &contents.images}) {
      for (const std::string& uri : *uris) {
        const auto file = read_beside(uri, uris == &contents.images, own_folder, naming_folder);
        if (!file) return ModelFault("needs " + quoted_text(uri) + ", which " + file.error());
        files[uri] = *file;
      }
    }
    return files;
  }

  const FileSource& source_;
  std::map<std::filesystem::path, ModelBytes> files_;
  std::map<ModelBytes, tl::expected<GltfContents, std::string>> contents_;
  std::size_t bytes_read_ = 0;
};

}  // namespace

std::string to_string(const ModelWarning& warning) {
  return to_string(Diagnostic{{warning.file.generic_string()}, "", warning.text});
}

FoundModels find_models(const frames::Presentation& presentation,
                        const std::filesystem::path& recording_folder, const FileSource& source) {
  FoundModels found;
  ModelFinder finder(source);
  for (const auto& [type, type_look] : presentation.types) {
    if (!type_look.model) continue;
    const frames::ModelLook& look = *type_look.model;
    const std::filesystem::path folder =
        look.folder ? path_from({}, *look.folder) : recording_folder;
    const std::string name = quoted_text(frames::portable_model_name(look.file));
    const std::filesystem::path path = path_from(folder, look.file);
    const auto warn = [&](std::string start, const std::string& cause) {
      found.warnings.push_back({start.append(name).append(" ").append(cause), path});
    };

    std::vector<std::string> slips;
    if (auto model = finder.find(type_look, look, folder, slips)) {
      found.of_types[type] = std::move(*model);
    } else {
      warn(type + " has its built-in model, because ", model.error());
    }
    for (const std::string& slip : slips) warn(type + "'s model ", slip);
  }
  return found;
}

}  // namespace phalanx::config
