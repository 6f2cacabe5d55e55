#pragma once

#include <optional>
#include <string>

#include "protocol/replay/file.h"

namespace phalanx::host {

// The file for --result. It is claimed for the whole match, but appears in one step at the end, so
// that whoever waits for it never reads a part.
class ResultFile {
 public:
  static replay::Result<ResultFile> claim(const std::string& path);

  ResultFile(ResultFile&& other) noexcept;
  ResultFile& operator=(ResultFile&&) = delete;
  ~ResultFile() { discard_draft(); }

  // Once.
  replay::Result<> write(const std::string& document);

 private:
  explicit ResultFile(std::string path) : path_(std::move(path)) {}

  std::string draft_path() const { return path_ + replay::kDraftSuffix; }
  bool replace_by_draft(const std::string& text);
  void discard_draft();

  std::string path_;
  std::optional<replay::OutputFile> draft_;
  std::optional<replay::OutputFile> held_in_place_;
};

}  // namespace phalanx::host
