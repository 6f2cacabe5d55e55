#include "protocol/replay/hash_log.h"

#include <array>
#include <charconv>
#include <filesystem>
#include <sstream>

#include "protocol/replay/reader.h"

namespace phalanx::replay {
namespace {

constexpr std::size_t kHashDigits = 16;

template <class Number>
bool parse_digits(const std::string& text, int base, Number& number) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, base);
  return error == std::errc{} && stop == end;
}

bool parse_hash(const std::string& text, std::uint64_t& hash) {
  return text.size() == kHashDigits && parse_digits(text, 16, hash);
}

std::optional<HashedTick> parse_hash_line(const std::string& line) {
  std::array<std::string, 4> words;
  std::istringstream(line) >> words[0] >> words[1] >> words[2] >> words[3];
  std::int32_t tick = 0;
  sim::TickHashes hashes;
  if (!parse_digits(words[0], 10, tick) || !sim::bounds::kTick.contains(tick) ||
      !parse_hash(words[1], hashes.state) || !parse_hash(words[2], hashes.grid) ||
      !words[3].empty()) {
    return std::nullopt;
  }
  return HashedTick{sim::Tick{tick}, hashes};
}

bool is_blank_or_comment(const std::string& line) {
  const std::size_t first = line.find_first_not_of(" \t\r");
  return first == std::string::npos || line[first] == '#';
}

Result<std::vector<HashedTick>> parse_hash_log(std::istream& stream, const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::vector<HashedTick> log;
  std::string line;
  for (std::size_t number = 1; std::getline(stream, line); ++number) {
    if (number == 1 && line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
    if (is_blank_or_comment(line)) continue;

    const std::optional<HashedTick> entry = parse_hash_line(line);
    if (!entry && stream.eof() &&
        line.find_first_not_of("0123456789abcdef ") == std::string::npos) {
      break;
    }
    const auto refuse = [&](const std::string& cause) {
      return bad_file(path + ":" + std::to_string(number), cause);
    };
    if (!entry) return refuse("expected TICK STATE_HASH GRID_HASH, with hashes of 16 hex digits");
    if (!log.empty() && entry->tick <= log.back().tick) {
      return refuse("tick " + std::to_string(raw(entry->tick)) + " comes after tick " +
                    std::to_string(raw(log.back().tick)));
    }
    log.push_back(*entry);
  }
  if (!stream.eof()) return tl::unexpected(Error{Error::Kind::kIo, path + ": cannot be read"});
  return log;
}

struct LogStart {
  std::uint64_t size_bytes = 0;
  std::optional<HashedTick> last;
};

// Its whole lines that come before `tick`.
LogStart start_of_log(const std::string& path, sim::Tick tick) {
  LogStart start;
  std::ifstream stream(path, std::ios::binary);
  for (std::string line; std::getline(stream, line) && !stream.eof();) {
    if (!is_blank_or_comment(line)) {
      const std::optional<HashedTick> entry = parse_hash_line(line);
      if (!entry || entry->tick >= tick) break;
      start.last = entry;
    }
    start.size_bytes += line.size() + 1;
  }
  return start;
}

// The recorded lines between `last` and `end`, or nothing if `last` is not the recording's own.
Result<std::optional<std::string>> lines_after(const HashedTick& last, sim::Tick end,
                                               Reader& recording) {
  std::string lines;
  HashedTick recorded{sim::Tick{0}, recording.header().hashes};
  for (recording.rewind();;) {
    if (recorded.tick == last.tick && recorded != last) return std::nullopt;
    if (recorded.tick > last.tick) lines += format_hash_line(recorded.tick, recorded.hashes);
    if (recorded.tick + 1 >= end) return lines;
    const Result<std::optional<TickRecord>> next = recording.next_tick();
    if (!next) return tl::unexpected(next.error());
    if (!*next) return lines;
    recorded = {(*next)->input.tick, (*next)->hashes};
  }
}

}  // namespace

std::string format_hash(std::uint64_t hash) {
  std::string digits(kHashDigits, '0');
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, hash >>= 4) {
    *digit = "0123456789abcdef"[hash & 0xf];
  }
  return digits;
}

std::string format_hash_line(sim::Tick tick, sim::TickHashes hashes) {
  return std::to_string(raw(tick)) + " " + format_hash(hashes.state) + " " +
         format_hash(hashes.grid) + "\n";
}

Result<HashLogWriter> HashLogWriter::create(const std::string& path) {
  HashLogWriter writer;
  if (path.empty()) return writer;
  Result<OutputFile> file = OutputFile::open(path, OutputFile::IfExists::kOverwrite);
  if (!file) return tl::unexpected(file.error());
  writer.file_ = std::move(*file);
  return writer;
}

Result<HashLogWriter> HashLogWriter::resume(const std::string& path, Reader& recording,
                                            sim::Tick tick) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return create(path);
  Result<OutputFile> file = OutputFile::open(path, OutputFile::IfExists::kAppend);
  if (!file) return tl::unexpected(file.error());

  const LogStart kept = start_of_log(path, tick);
  Result<std::optional<std::string>> lacking;
  if (kept.last) lacking = lines_after(*kept.last, tick, recording);
  return lacking
      .and_then([&](const std::optional<std::string>& lines) {
        return file->cut(lines ? kept.size_bytes : 0).and_then([&] {
          return file->write(lines.value_or(""));
        });
      })
      .map([&file] {
        HashLogWriter writer;
        writer.file_ = std::move(*file);
        return writer;
      });
}

Result<> HashLogWriter::write(sim::Tick tick, sim::TickHashes hashes) {
  return file_ ? file_->write(format_hash_line(tick, hashes)) : Result<>{};
}

Result<> HashLogWriter::flush() { return file_ ? file_->flush() : Result<>{}; }

Result<> HashLogWriter::sync() { return file_ ? file_->sync() : Result<>{}; }

Result<std::vector<HashedTick>> read_hash_log(const std::string& path) {
  std::error_code error;
  const auto type = std::filesystem::status(path, error).type();
  if (type == std::filesystem::file_type::not_found) return bad_file(path, "no such file");
  if (type == std::filesystem::file_type::directory) return bad_file(path, "is a directory");
  std::ifstream stream(path, std::ios::binary);  // not an InputFile, so that a pipe will do
  return parse_hash_log(stream, path);
}

}  // namespace phalanx::replay
