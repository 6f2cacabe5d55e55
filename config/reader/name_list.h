#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace phalanx::config {

// Names in the order of their ids, for a list that is too long to search for each reference to it.
class NameList {
 public:
  NameList() = default;
  NameList(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (!names_[index].empty()) indices_.try_emplace(names_[index], index);
    }
  }

  [[nodiscard]] const std::vector<std::string>& all() const { return names_; }
  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::size_t> indices_;
};

}  // namespace phalanx::config
