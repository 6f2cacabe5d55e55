#include "config/map/tiled/layer_data.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>
#include <charconv>
#include <optional>
#include <string>

#include "config/reader/diagnostic.h"

namespace phalanx::config::tiled {
namespace {

using PackedTiles = std::vector<unsigned char>;
using MaybeTiles = std::optional<std::vector<Gid>>;

bool is_blank(char letter) {
  return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

// Each decoder stops once it has more than `count`.
MaybeTiles tiles_from_csv(std::string_view text, std::size_t count) {
  std::vector<Gid> tiles;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end && tiles.size() <= count;) {
    if (*next == ',' || is_blank(*next)) {
      ++next;
      continue;
    }
    const auto parsed = std::from_chars(next, end, tiles.emplace_back());
    if (parsed.ec != std::errc{}) return std::nullopt;
    next = parsed.ptr;
  }
  return tiles;
}

MaybeTiles tiles_from_elements(Element holder) {
  std::vector<Gid> tiles;
  for (const Element tile : holder.children("tile")) {
    const MaybeTiles one = tiles_from_csv(tile.attribute("gid").as_string("0"), 1);
    if (!one || one->size() != 1) return std::nullopt;
    tiles.push_back(one->front());
  }
  return tiles;
}

std::optional<PackedTiles> from_base64(std::string text) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::erase_if(text, is_blank);
  text.erase(text.find_last_not_of('=') + 1);
  PackedTiles bytes(text.size() * 3 / 4);
  try {
    std::copy_n(Decoder(text.c_str()), bytes.size(), bytes.begin());
  } catch (const iterators::dataflow_exception&) {
    return std::nullopt;
  }
  return bytes;
}

bool inflate_tiles(const PackedTiles& packed, PackedTiles& bytes) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) return false;
  const bool filled = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return filled;
}

MaybeTiles tiles_from_base64(const char* text, std::string_view compression, std::size_t count) {
  auto packed = from_base64(text);
  if (!packed) return std::nullopt;
  PackedTiles bytes(compression.empty() ? 0 : count * sizeof(Gid));
  if (compression.empty()) {
    bytes = std::move(*packed);
  } else if (compression == "zstd") {
    const std::size_t size =
        ZSTD_decompress(bytes.data(), bytes.size(), packed->data(), packed->size());
    if (size != bytes.size()) return std::nullopt;
  } else if (!inflate_tiles(*packed, bytes)) {
    return std::nullopt;
  }
  std::vector<Gid> tiles(bytes.size() / sizeof(Gid));
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    tiles[index] = boost::endian::load_little_u32(&bytes[index * sizeof(Gid)]);
  }
  return tiles;
}

}  // namespace

OrCause<std::vector<Gid>> decode_tiles(Element data, Element holder, std::size_t count) {
  const std::string_view encoding = data.attribute("encoding").value();
  const std::string_view compression = data.attribute("compression").value();
  if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
    return tl::unexpected("the encoding " + quoted_text(encoding) + " is not csv or base64");
  }
  if (!compression.empty() && compression != "zlib" && compression != "gzip" &&
      compression != "zstd") {
    return tl::unexpected("the compression " + quoted_text(compression) +
                          " is not zlib, gzip or zstd");
  }
  MaybeTiles tiles = encoding.empty() ? tiles_from_elements(holder)
                     : encoding == "csv"
                         ? tiles_from_csv(holder.text().get(), count)
                         : tiles_from_base64(holder.text().get(), compression, count);
  if (!tiles || tiles->size() != count) {
    return tl::unexpected("its data is damaged, or is not " + std::to_string(count) + " tiles");
  }
  std::ranges::transform(*tiles, tiles->begin(), without_flips);
  return std::move(*tiles);
}

}  // namespace phalanx::config::tiled
