#include "protocol/replay/file.h"

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "protocol/replay/system_file.h"

namespace phalanx::replay {
namespace {

tl::unexpected<Error> system_failure(const std::string& path, const std::string& action) {
  const std::string cause = std::generic_category().message(errno);
  return tl::unexpected(Error{Error::Kind::kIo, path + ": cannot " + action + ": " + cause});
}

tl::unexpected<Error> in_the_way(const std::string& path) {
  return bad_file(path, "the file exists; give --force to overwrite it");
}

tl::unexpected<Error> being_written(const std::string& path) {
  return bad_file(path, "another process is writing it");
}

}  // namespace

void OutputFile::Closer::operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }

Result<OutputFile> OutputFile::open(const std::string& path, IfExists if_exists) {
  if (const Result<> free = check_no_writer(path); !free) return tl::unexpected(free.error());
  std::FILE* const opened = system_file::open_alone(path, if_exists == IfExists::kRefuse);
  if (opened == nullptr) {
    if (errno == EBUSY) return being_written(path);
    return errno == EEXIST ? in_the_way(path) : system_failure(path, "create");
  }
  OutputFile file(path, opened);
  if (if_exists == IfExists::kOverwrite) {
    if (const Result<> emptied = file.cut(0); !emptied) return tl::unexpected(emptied.error());
  }
  return file;
}

Result<> OutputFile::write(std::span<const std::uint8_t> bytes) {
  return write_raw(bytes.data(), bytes.size());
}

Result<> OutputFile::write(std::string_view text) { return write_raw(text.data(), text.size()); }

Result<> OutputFile::write_raw(const void* data, std::size_t size) {
  assert(file_);
  if (size > 0 && std::fwrite(data, 1, size, file_.get()) != size) {
    return system_failure(path_, "write");
  }
  return {};
}

Result<> OutputFile::flush() {
  assert(file_);
  if (std::fflush(file_.get()) != 0) {
    return system_failure(path_, "write");
  }
  return {};
}

Result<> OutputFile::sync() {
  if (Result<> flushed = flush(); !flushed) return flushed;
  if (!system_file::sync(file_.get())) return system_failure(path_, "write");
  if (!std::exchange(has_been_synced_, true)) system_file::sync_entry(path_);
  return {};
}

Result<> OutputFile::cut(std::uint64_t size_bytes) {
  if (Result<> flushed = flush(); !flushed) return flushed;
  if (!system_file::cut(file_.get(), size_bytes)) return system_failure(path_, "write");
  return {};
}

Result<> OutputFile::close() {
  assert(file_);
  if (std::fclose(file_.release()) != 0) {
    return system_failure(path_, "write");
  }
  return {};
}

Result<> check_vacant(const std::string& path) {
  std::error_code ignored;  // creating the file reports it
  if (Result<> free = check_no_writer(path); !free) return free;
  if (std::filesystem::exists(system_file::path_of(path), ignored)) return in_the_way(path);
  return {};
}

Result<> check_no_writer(const std::string& path) {
  if (system_file::has_writer(path) || system_file::has_writer(path + kDraftSuffix)) {
    return being_written(path);
  }
  return {};
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  if (std::filesystem::exists(a, error)) {
    return std::filesystem::is_regular_file(a, error) && std::filesystem::equivalent(a, b, error);
  }
  const auto resolved = [&error](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  };
  return !a.empty() && !b.empty() && resolved(a) == resolved(b) && !error;
}

Result<> write_text_file(const std::string& path, std::string_view text) {
  return OutputFile::open(path, OutputFile::IfExists::kOverwrite).and_then([&](OutputFile file) {
    return file.write(text).and_then([&] { return file.close(); });
  });
}

Result<InputFile> InputFile::open(const std::string& path) {
  std::error_code error;
  const std::filesystem::path native = system_file::path_of(path);
  const auto type = std::filesystem::status(native, error).type();
  if (type == std::filesystem::file_type::not_found) {
    return bad_file(path, "no such file");
  }
  if (!error && type != std::filesystem::file_type::regular) {
    return bad_file(path, "not a regular file");
  }
  InputFile file;
  file.path_ = path;
  file.size_ = std::filesystem::file_size(native, error);
  file.stream_.open(native, std::ios::binary);
  if (error || !file.stream_) {
    return system_failure(path, "open");
  }
  return file;
}

Result<Bytes> InputFile::read(std::uint64_t offset, std::uint64_t size) {
  Bytes bytes(offset < size_ ? std::min(size, size_ - offset) : 0);
  if (bytes.empty()) {
    return bytes;
  }
  constexpr std::uint64_t kShortSkipBytes = 4096;  // seeking throws the stream's buffer away
  if (offset >= position_ && offset - position_ < kShortSkipBytes) {
    stream_.ignore(static_cast<std::streamsize>(offset - position_));
  } else {
    stream_.seekg(static_cast<std::streamoff>(offset));
  }
  stream_.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  if (!stream_) {
    return tl::unexpected(
        Error{Error::Kind::kIo, path_ + ": cannot read at offset " + std::to_string(offset)});
  }
  position_ = offset + bytes.size();
  return bytes;
}

}  // namespace phalanx::replay
