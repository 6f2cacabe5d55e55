#include "server/host/routing/model_routes.h"

#include <nlohmann/json.hpp>

#include "config/models/models.h"

namespace phalanx::host {
namespace {

// Relative, so that the daemon may stand behind a proxy's prefix. A changed file gets a new
// address, so a browser may keep each for ever.
std::string address_of_model_file(const std::string& bytes) {
  return "models/" + std::to_string(std::hash<std::string>{}(bytes));
}

nlohmann::json describe_clips(const config::FoundModel& model) {
  auto clips = nlohmann::json::object();
  for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
    if (const auto& found = model.clips[clip]) {
      clips[std::string(frames::kClipNames[clip])] = {
          {"animation", found->animation},
          {"from", found->from},
          {"to", found->to},
          {"keeps_its_length", found->keeps_its_length}};
    }
  }
  return clips;
}

}  // namespace

void ModelRoutes::load(const frames::Presentation& presentation,
                       const std::filesystem::path& recording, const Logger& log,
                       const config::FileSource& source) {
  const config::FoundModels found =
      config::find_models(presentation, recording.parent_path(), source);
  Replies replies;
  std::map<const std::string*, std::string> addresses;
  const auto publish = [&](const config::ModelFile& file) {
    std::string& address = addresses[file.bytes.get()];
    if (address.empty()) address = address_of_model_file(*file.bytes);
    replies["/" + address] = {.content_type = std::string(file.content_type),
                              .lasting_file = file.bytes};
    return address;
  };

  auto types = nlohmann::json::object();
  for (const auto& [type, model] : found.of_types) {
    auto files_beside = nlohmann::json::object();
    for (const auto& [uri, file] : model.files_beside) files_beside[uri] = publish(file);
    types[type] = {{"file", publish(model.file)},
                   {"files_beside", std::move(files_beside)},
                   {"clips", describe_clips(model)},
                   {"hidden_parts", model.hidden_parts},
                   {"team_parts", model.team_parts}};
  }
  auto warnings = nlohmann::json::array();
  for (const config::ModelWarning& warning : found.warnings) {
    log.warn(to_string(warning));
    warnings.push_back(warning.text);
  }
  const nlohmann::json list{{"types", std::move(types)},
                            {"lod_distances_cm", presentation.lod_distances_cm},
                            {"warnings", std::move(warnings)}};
  replies["/models.json"] = {
      .content_type = "application/json",
      .body = list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"};

  const std::scoped_lock lock(mutex_);
  replies_.swap(replies);
}

std::optional<HttpReply> ModelRoutes::find(std::string_view path) const {
  const std::scoped_lock lock(mutex_);
  const auto found = replies_.find(path);
  return found != replies_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace phalanx::host
