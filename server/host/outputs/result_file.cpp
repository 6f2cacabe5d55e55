#include "server/host/outputs/result_file.h"

#include <filesystem>
#include <utility>

#include "protocol/replay/system_file.h"

namespace phalanx::host {

namespace fs = std::filesystem;

// A link, a pipe or a file that is mounted by itself, as /dev/termination-log is, has to be written
// in place.
replay::Result<ResultFile> ResultFile::claim(const std::string& path) {
  using replay::OutputFile;
  if (const auto free = replay::check_no_writer(path); !free) return tl::unexpected(free.error());
  ResultFile result(path);
  std::error_code ignored;
  const fs::file_status present = fs::symlink_status(path, ignored);
  if (!fs::exists(present) || fs::is_regular_file(present)) {
    auto draft = OutputFile::open(result.draft_path(), OutputFile::IfExists::kOverwrite);
    if (draft) {
      result.draft_ = std::move(*draft);
      return result;
    }
    if (draft.error().kind != replay::Error::Kind::kIo) return tl::unexpected(draft.error());
  }
  if (fs::is_regular_file(path, ignored)) {
    auto held = OutputFile::open(path, OutputFile::IfExists::kAppend);
    if (!held) return tl::unexpected(held.error());
    result.held_in_place_ = std::move(*held);
  }
  return result;
}

ResultFile::ResultFile(ResultFile&& other) noexcept
    : path_(std::move(other.path_)),
      draft_(std::exchange(other.draft_, std::nullopt)),
      held_in_place_(std::move(other.held_in_place_)) {}

replay::Result<> ResultFile::write(const std::string& document) {
  const std::string text = document + "\n";
  if (replace_by_draft(text)) return {};
  discard_draft();
  held_in_place_.reset();
  return replay::write_text_file(path_, text);
}

bool ResultFile::replace_by_draft(const std::string& text) {
  // A writer that came by another name, such as a link, has not seen the draft.
  if (!draft_ || replay::system_file::has_writer(path_)) return false;
  if (!draft_->write(text) || !draft_->sync()) return false;
  std::error_code error;
  fs::rename(draft_path(), path_, error);
  if (error) return false;
  draft_.reset();
  replay::system_file::sync_entry(path_);
  return true;
}

void ResultFile::discard_draft() {
  std::error_code ignored;
  if (draft_) fs::remove(draft_path(), ignored);
  draft_.reset();
}

}  // namespace phalanx::host
