// Each piece of an input is a file: its name, a newline and its bytes. The first is the scenario.
#include <algorithm>
#include <array>
#include <random>

#include "tests/config/map/folder.h"
#include "tests/config/map/png_writer.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

bool run_map(Input input) {
  config::test::Folder folder;
  std::string scenario;
  for (const Bytes& piece : split_pieces(input)) {
    const std::string text = as_text(piece);
    const std::string name = text.substr(0, text.find('\n'));
    if (folder.empty()) scenario = name;
    folder.emplace(name, text.substr(std::min(name.size() + 1, text.size())));
  }
  const config::LoadResult loaded = config::test::load_in(folder, scenario);
  if (!loaded) require(!loaded.error().errors.empty(), "a refusal gives its cause");
  if (!loaded || !loaded->scenario.map) return false;

  const sim::Map& map = *loaded->scenario.map;
  require(std::ssize(map.tiles) == map.size_x * map.size_y, "a map has a ground for every tile");
  require(std::ranges::max(map.tiles) < map.grounds.size(), "every tile's ground is listed");
  return true;
}

Bytes named_file(const std::string& name, const std::string& bytes) {
  return as_bytes(name + '\n' + bytes);
}

// Black and white, in any of the forms that a PNG has.
std::string random_png(std::minstd_rand& random) {
  struct Kind {
    std::uint8_t colour_type;
    std::uint8_t bits;
    std::size_t channels;
  };
  constexpr std::array<Kind, 9> kKinds{{{0, 1, 1},
                                        {0, 4, 1},
                                        {0, 16, 1},
                                        {2, 8, 3},
                                        {2, 16, 3},
                                        {3, 2, 1},
                                        {3, 8, 1},
                                        {4, 8, 2},
                                        {6, 16, 4}}};
  const Kind kind = kKinds.at(random() % kKinds.size());
  config::test::PngForm form{kind.colour_type, kind.bits, random() % 2 == 0};
  const bool indexed = kind.colour_type == SPNG_COLOR_TYPE_INDEXED;
  if (indexed) form.palette = {{0, 0, 0, 255}, {255, 255, 255, 255}};
  const auto white = static_cast<std::uint16_t>(indexed ? 1 : (1 << kind.bits) - 1);

  const auto width = static_cast<std::uint32_t>(1 + random() % 20);
  const auto height = static_cast<std::uint32_t>(1 + random() % 20);
  std::vector<std::uint16_t> samples;
  for (std::uint32_t pixel = 0; pixel < width * height; ++pixel) {
    samples.insert(samples.end(), kind.channels, random() % 2 == 0 ? white : std::uint16_t{0});
    if (kind.channels % 2 == 0) samples.back() = white;  // the alpha
  }
  return config::test::png_of(width, height, form, samples);
}

std::vector<Bytes> make_map_seeds() {
  const auto scenario = [](const std::string& keys) {
    return named_file("a.toml", config::test::scenario_with_map(keys));
  };
  const auto fixture = [](const std::string& name) {
    return named_file(name, as_text(read_file("tests/fixtures/maps/" + name)));
  };
  const std::string legend = "legend = { '.' = 'open', '█' = 'hedge' }\n[ground.hedge]\ncost = 3\n";
  std::minstd_rand random(1);
  std::vector<std::vector<Bytes>> folders{
      {scenario("rows = ['..█', '█..']\n" + legend)},
      {scenario("tiles = 'a.map'\n" + legend),
       named_file("a.map", "type octile\nheight 2\nwidth 2\nmap\n.█\r\n..\n")},
      {scenario("tiles = 'a.png'\nlegend = { '#fff' = 'open', '#000000' = 'mud' }\n"
                "heights = 'b.png'\nheight_range_cm = [0, 50]"),
       named_file("a.png", random_png(random)), named_file("b.png", random_png(random))}};
  for (const std::string map : {"keep.tmx", "keep.tmj", "packed.tmx"}) {
    folders.push_back(
        {scenario("tile_cm = 400\nlegend = { 'land:5-9' = 'mud' }\ntiles = '" + map + "'"),
         fixture(map), fixture("land.tsx"), fixture("footmen.tx")});
  }
  std::vector<Bytes> seeds(folders.size());
  std::ranges::transform(folders, seeds.begin(), join_pieces);
  return seeds;
}

// Checksums stop nearly every change to a picture's bytes, so this paints one afresh.
Bytes repaint_or_renumber(Input input, std::uint32_t seed) {
  std::minstd_rand random(seed);
  std::vector<Bytes> pieces = split_pieces(input);
  Bytes& piece = pieces[random() % pieces.size()];
  const std::string text = as_text(piece);
  const std::string name = text.substr(0, text.find('\n'));
  piece =
      name.ends_with(".png") ? named_file(name, random_png(random)) : change_a_number(piece, seed);
  return join_pieces(pieces);
}

}  // namespace

const Target kMaps{"maps", run_map, make_map_seeds, repaint_or_renumber};

}  // namespace phalanx::fuzz
