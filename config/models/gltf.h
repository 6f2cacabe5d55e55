#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace phalanx::config {

// What a glTF 2.0 file says that it holds and needs. Its meshes are left to whoever draws it.
struct GltfContents {
  bool is_binary = false;
  std::vector<std::string> animations;  // in the file's order; one without a name has its index
  std::vector<std::string> parts;       // the names of its nodes and materials
  // The URIs of the files beside it, as it spells them.
  std::vector<std::string> buffers;
  std::vector<std::string> images;
};

// Of a .glb or a .gltf file. An error is what follows the file's name in a sentence.
tl::expected<GltfContents, std::string> read_gltf_contents(std::string_view bytes);

// The path that a relative URI stands for. A % that starts no escape stays as it is.
std::string path_of_uri(std::string_view uri);

// The media type of a picture that glTF allows, by its first bytes; or else nothing.
std::string_view gltf_image_type(std::string_view bytes);

}  // namespace phalanx::config
