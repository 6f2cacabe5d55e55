#pragma once

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/replay/error.h"

namespace phalanx::replay {

using Bytes = std::vector<std::uint8_t>;

// A file with this after its name is being written to replace the one without.
inline constexpr const char* kDraftSuffix = ".part";

// A buffered file whose every failure, such as a full disk, comes back as a value. It has one
// writer: while it or its draft is open, in any process, opening it again is refused.
class OutputFile {
 public:
  enum class IfExists { kRefuse, kOverwrite, kAppend };

  static Result<OutputFile> open(const std::string& path, IfExists if_exists);

  Result<> write(std::span<const std::uint8_t> bytes);
  Result<> write(std::string_view text);
  // Hands the buffer to the system, after which it survives the death of this process.
  Result<> flush();
  // Waits until all that was written would survive a power cut too.
  Result<> sync();
  // Drops all beyond `size_bytes`, and goes on from there.
  Result<> cut(std::uint64_t size_bytes);
  // The destructor closes too, but cannot report a failure. Nothing may be written afterwards.
  Result<> close();

 private:
  struct Closer {
    void operator()(std::FILE* file) const;
  };

  OutputFile(std::string path, std::FILE* file) : path_(std::move(path)), file_(file) {}
  Result<> write_raw(const void* data, std::size_t size);

  std::string path_;
  std::unique_ptr<std::FILE, Closer> file_;
  bool has_been_synced_ = false;
};

// The error that IfExists::kRefuse would give, without creating anything.
Result<> check_vacant(const std::string& path);

// The error that OutputFile::open would give for another writer, without creating anything.
Result<> check_no_writer(const std::string& path);

// Whether writing to one path would change the file at the other. Devices, such as a terminal,
// never clash.
bool is_same_file(const std::string& a, const std::string& b);

// Replaces the file at `path` with `text`.
Result<> write_text_file(const std::string& path, std::string_view text);

// A file read at any offset. Its size is fixed when it opens, so one that is still being written
// reads as if it were cut there.
class InputFile {
 public:
  static Result<InputFile> open(const std::string& path);

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }
  // Gives fewer bytes than asked for only at the end of the file.
  Result<Bytes> read(std::uint64_t offset, std::uint64_t size);

 private:
  InputFile() = default;

  std::string path_;
  std::ifstream stream_;
  std::uint64_t size_ = 0;
  std::uint64_t position_ = 0;
};

}  // namespace phalanx::replay
