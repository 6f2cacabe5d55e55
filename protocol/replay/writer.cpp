#include "protocol/replay/writer.h"

#include <algorithm>
#include <filesystem>

#include "protocol/replay/reader.h"

namespace phalanx::replay {
namespace {

Result<OutputFile> create_recording_file(const std::string& path, bool force) {
  return OutputFile::open(path,
                          force ? OutputFile::IfExists::kOverwrite : OutputFile::IfExists::kRefuse);
}

Result<OutputFile> copy_start(const std::string& source_path, std::uint64_t size_bytes,
                              const std::string& path, bool force) {
  constexpr std::uint64_t kChunkBytes = 1 << 20;
  Result<InputFile> source = InputFile::open(source_path);
  if (!source) return tl::unexpected(source.error());
  Result<OutputFile> copy = create_recording_file(path, force);
  for (std::uint64_t offset = 0; copy && offset < size_bytes; offset += kChunkBytes) {
    const Result<> copied = source->read(offset, std::min(kChunkBytes, size_bytes - offset))
                                .and_then([&](const Bytes& chunk) { return copy->write(chunk); })
                                .and_then([&] { return copy->flush(); });
    if (!copied) return tl::unexpected(copied.error());
  }
  return copy;
}

Result<OutputFile> cut_in_place(const Reader& source, const Prefix& kept, bool force) {
  const std::string& path = source.path();
  if (kept.last_tick < source.last_tick() && !force) {
    return bad_file(path, "recording here would drop its ticks after " +
                              std::to_string(raw(kept.last_tick)) +
                              "; name another file, or give --force");
  }
  Result<OutputFile> file = OutputFile::open(path, OutputFile::IfExists::kAppend);
  if (!file) return file;
  // Its last writer may have gone on, and ended, since it was read.
  std::error_code ignored;
  if (std::filesystem::file_size(path, ignored) != source.size_bytes()) {
    return bad_file(path, "another process has written to it meanwhile");
  }
  return file->cut(kept.size_bytes).map([&file] { return std::move(*file); });
}

}  // namespace

Result<Writer> Writer::create(const std::string& path, bool force, const Header& header) {
  return create_recording_file(path, force).map([&](OutputFile file) {
    Writer writer(std::move(file), Encoder{});
    // A disk that is full from the start is no reason to refuse the match: the next call says so.
    writer.append(writer.encoder_.start(header));
    return writer;
  });
}

Result<Writer> Writer::resume(Reader& source, sim::Tick last_kept, const std::string& path,
                              bool force) {
  Result<Prefix> kept = source.prefix_through(last_kept);
  if (!kept) return tl::unexpected(kept.error());
  Result<OutputFile> file = is_same_file(source.path(), path)
                                ? cut_in_place(source, *kept, force)
                                : copy_start(source.path(), kept->size_bytes, path, force);
  if (!file) return tl::unexpected(file.error());
  return Writer(std::move(*file), Encoder(std::move(*kept)));
}

Result<> Writer::write_tick(const sim::TickInput& input, sim::TickHashes hashes) {
  if (status_) append(encoder_.tick(input, hashes));
  return status_;
}

Result<> Writer::write_checkpoint(const sim::Snapshot& snapshot, sim::TickHashes hashes) {
  if (status_) append(encoder_.checkpoint(snapshot, hashes));
  return status_;
}

Result<> Writer::sync() {
  if (status_) status_ = file_.sync();
  return status_;
}

Result<> Writer::finish() {
  if (status_) append(encoder_.finish());
  if (status_) status_ = file_.close();
  return status_;
}

void Writer::append(const Bytes& bytes) {
  status_ = file_.write(bytes).and_then([this] { return file_.flush(); });
}

}  // namespace phalanx::replay
