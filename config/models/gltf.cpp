#include "config/models/gltf.h"

#include <array>
#include <charconv>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>

namespace phalanx::config {
namespace {

// A .glb starts with its magic, version and length, and then its JSON's length and kind.
constexpr std::size_t kGlbLengthAt = 8;
constexpr std::size_t kGlbJsonLengthAt = 12;
constexpr std::size_t kGlbJsonAt = 20;

// Their decoders are larger than the whole viewer.
constexpr std::array<std::string_view, 2> kUnreadExtensions{"KHR_draco_mesh_compression",
                                                            "KHR_texture_basisu"};

std::size_t glb_word(std::string_view bytes, std::size_t at) {
  std::size_t word = 0;
  for (std::size_t byte = 0; byte < 4; ++byte) {
    word |= std::size_t{static_cast<std::uint8_t>(bytes[at + byte])} << (8 * byte);
  }
  return word;
}

// The text at `key` in each object of a list, or an empty one where there is none.
std::vector<std::string> gltf_texts(const nlohmann::json& root, const char* list, const char* key) {
  std::vector<std::string> texts;
  const auto items = root.find(list);
  if (items == root.end() || !items->is_array()) return texts;
  for (const nlohmann::json& item : *items) {
    const auto text = item.find(key);
    texts.push_back(text != item.end() && text->is_string() ? text->get<std::string>() : "");
  }
  return texts;
}

std::vector<std::string> gltf_uris(const nlohmann::json& root, const char* list) {
  std::vector<std::string> uris = gltf_texts(root, list, "uri");
  std::erase_if(uris,
                [](const std::string& uri) { return uri.empty() || uri.starts_with("data:"); });
  return uris;
}

bool is_gltf_2(const nlohmann::json& root) {
  const auto asset = root.find("asset");
  if (asset == root.end()) return false;
  const auto version = asset->find("version");
  return version != asset->end() && version->is_string() &&
         version->get<std::string>().starts_with("2.");
}

std::optional<std::string_view> unread_extension_of(const nlohmann::json& root) {
  const auto needed = root.find("extensionsRequired");
  if (needed == root.end()) return std::nullopt;
  for (const nlohmann::json& extension : *needed) {
    for (const std::string_view unread : kUnreadExtensions) {
      if (extension.is_string() && extension.get_ref<const std::string&>() == unread) return unread;
    }
  }
  return std::nullopt;
}

}  // namespace

tl::expected<GltfContents, std::string> read_gltf_contents(std::string_view bytes) {
  using Failure = tl::unexpected<std::string>;
  if (bytes.starts_with("version https://git-lfs")) {
    return Failure("is only a Git LFS pointer; run git lfs pull");
  }
  GltfContents contents{.is_binary = bytes.starts_with("glTF")};
  if (contents.is_binary) {
    if (bytes.size() < kGlbJsonAt || bytes.size() < glb_word(bytes, kGlbLengthAt)) {
      return Failure("is cut short");
    }
    bytes = bytes.substr(kGlbJsonAt, glb_word(bytes, kGlbJsonLengthAt));
  }
  const auto root = nlohmann::json::parse(bytes, nullptr, /*allow_exceptions=*/false);
  if (!is_gltf_2(root)) return Failure("is not a glTF 2.0 file");

  if (const auto unread = unread_extension_of(root))
    return Failure("needs " + std::string(*unread) + "; export it without that compression");

  contents.animations = gltf_texts(root, "animations", "name");
  for (std::size_t index = 0; index < contents.animations.size(); ++index) {
    if (contents.animations[index].empty()) contents.animations[index] = std::to_string(index);
  }
  for (const char* list : {"nodes", "materials"}) {
    for (std::string& name : gltf_texts(root, list, "name")) {
      if (!name.empty()) contents.parts.push_back(std::move(name));
    }
  }
  contents.buffers = gltf_uris(root, "buffers");
  contents.images = gltf_uris(root, "images");
  return contents;
}

std::string path_of_uri(std::string_view uri) {
  std::string path;
  while (!uri.empty()) {
    std::uint8_t byte = 0;
    const bool is_escape =
        uri.front() == '%' && uri.size() >= 3 &&
        std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    path += is_escape ? static_cast<char>(byte) : uri.front();
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return path;
}

std::string_view gltf_image_type(std::string_view bytes) {
  constexpr std::size_t kRiffKindAt = 8;
  if (bytes.starts_with("\x89PNG")) return "image/png";
  if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
  const bool is_webp = bytes.starts_with("RIFF") && bytes.find("WEBP") == kRiffKindAt;
  return is_webp ? "image/webp" : "";
}

}  // namespace phalanx::config
