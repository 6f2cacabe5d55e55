#pragma once

#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "config/models/models.h"

namespace phalanx::config {

using FoundClips = decltype(FoundModel::clips);

// Which of a file's animations plays as each clip: the one that is named, or else one whose name
// says so. An error is what follows the file's name in a sentence.
tl::expected<FoundClips, std::string> choose_clips(const frames::TypeLook& type,
                                                   const frames::ModelLook& look,
                                                   const std::vector<std::string>& animations);

}  // namespace phalanx::config
