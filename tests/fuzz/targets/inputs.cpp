#include "tests/fuzz/targets/inputs.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <random>

namespace phalanx::fuzz {
namespace {

constexpr std::string_view kPieceMarker = "\n--8<--\n";

}  // namespace

Bytes read_file(const std::string& path) {
  Bytes bytes(std::filesystem::file_size(path));
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw std::runtime_error("cannot read " + path);
  }
  return bytes;
}

std::vector<Bytes> split_pieces(Input input) {
  std::vector<Bytes> pieces;
  while (true) {
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    const std::size_t end = std::min(text.find(kPieceMarker), text.size());
    pieces.emplace_back(input.data(), input.data() + end);
    if (end == input.size()) return pieces;
    input = input.subspan(end + kPieceMarker.size());
  }
}

Bytes join_pieces(std::span<const Bytes> pieces) {
  Bytes input;
  for (const Bytes& piece : pieces) {
    if (&piece != pieces.data())
      input.insert(input.end(), kPieceMarker.begin(), kPieceMarker.end());
    input.insert(input.end(), piece.begin(), piece.end());
  }
  return input;
}

std::vector<Bytes> read_prefixed_records(const std::string& path) {
  const Bytes file = read_file(path);
  std::vector<Bytes> records;
  for (Choices reader(file); !reader.rest().empty();) {
    const std::size_t size = reader.take(4);
    if (size > reader.rest().size()) throw std::runtime_error(path + " is cut short");
    records.emplace_back(reader.rest().data(), reader.rest().data() + size);
    reader = Choices(reader.rest().subspan(size));
  }
  return records;
}

std::uint32_t Choices::take(std::size_t bytes) {
  std::uint32_t value = 0;
  for (std::size_t index = 0; index < bytes && !rest_.empty(); ++index) {
    value |= std::uint32_t{rest_.front()} << (8 * index);
    rest_ = rest_.subspan(1);
  }
  return value;
}

Bytes change_a_number(Input input, std::uint32_t seed) {
  constexpr std::array kNumbers{"0",        "1",       "-1",         "2",      "16",      "240",
                                "0.001",    "0.5",     "1e-9",       "360",    "1000",    "5000",
                                "10000",    "65536",   "1e5",        "200000", "1000000", "2097152",
                                "-2097152", "2000000", "2147483647", "1e300",  "nan",     "-inf"};
  std::minstd_rand random(seed);
  std::string text = as_text(input);
  std::size_t start = text.find_first_of("0123456789", random() % (text.size() + 1));
  if (start != std::string::npos) {
    constexpr const char* kNumerals = "0123456789.-";
    start = text.find_last_not_of(kNumerals, start) + 1;
    text.replace(start, text.find_first_not_of(kNumerals, start) - start,
                 kNumbers.at(random() % kNumbers.size()));
  }
  return as_bytes(text);
}

}  // namespace phalanx::fuzz
