#include <gmock/gmock.h>
#include <zlib.h>

#include <random>

#include "tests/config/loading.h"
#include "tests/config/map/folder.h"
#include "tests/config/map/png_writer.h"

namespace phalanx::config::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kPaintedField = R"(tiles = "field.png"
legend = { "#ffffff" = "open", "#000000" = "rock" }
)";
const std::string kHillsOnOneTile = R"(rows = "."
legend = { "." = "open" }
heights = "hills.png"
height_range_cm = [-100, 6000]
)";

std::vector<PngForm> every_png_form() {
  const std::map<std::uint8_t, std::vector<std::uint8_t>> depths{
      {SPNG_COLOR_TYPE_GRAYSCALE, {1, 2, 4, 8, 16}},
      {SPNG_COLOR_TYPE_INDEXED, {1, 2, 4, 8}},
      {SPNG_COLOR_TYPE_TRUECOLOR, {8, 16}},
      {SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, {8, 16}},
      {SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, {8, 16}}};
  std::vector<PngForm> forms;
  for (const auto& [type, all_bits] : depths) {
    for (const std::uint8_t bits : all_bits) {
      for (const bool interlaced : {false, true})
        forms.push_back({type, bits, interlaced, {}, 0.7});
    }
  }
  return forms;
}

// A grey picture in any form. Its greys run from 0 to the most that the form's bits hold.
std::string grey_png(std::uint32_t width, PngForm form, const std::vector<std::uint16_t>& greys) {
  const auto white = static_cast<std::uint16_t>((1 << form.bits) - 1);
  const bool indexed = form.colour_type == SPNG_COLOR_TYPE_INDEXED;
  const bool in_colour = !indexed && (form.colour_type & SPNG_COLOR_TYPE_TRUECOLOR) != 0;
  for (int index = 0; indexed && index <= white; ++index) {
    const auto grey = static_cast<std::uint8_t>(255 - index * 255 / white);
    form.palette.push_back({grey, grey, grey, 255});
  }
  std::vector<std::uint16_t> samples;
  for (const std::uint16_t grey : greys) {
    samples.insert(samples.end(), in_colour ? 3 : 1,
                   static_cast<std::uint16_t>(indexed ? white - grey : grey));
    if (form.colour_type >= SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) samples.push_back(white);
  }
  return png_of(width, static_cast<std::uint32_t>(greys.size()) / width, form, samples);
}

TEST(MapPictures, EveryKindOfPngGivesTheSameTilesAndExactHeights) {
  std::minstd_rand random(1);
  for (const PngForm& form : every_png_form()) {
    for (const std::uint32_t width : {1, 3, 11}) {
      SCOPED_TRACE(testing::Message() << "type " << +form.colour_type << ", " << +form.bits
                                      << " bits, interlaced " << form.interlaced << ", " << width);
      constexpr std::uint32_t kHeight = 9;
      const std::uint32_t white = (1 << form.bits) - 1;
      std::vector<std::uint16_t> greys;
      std::vector<std::uint16_t> black_and_white;
      std::vector<std::uint16_t> levels(width * kHeight);
      std::string grounds;
      for (std::uint32_t pixel = 0; pixel < width * kHeight; ++pixel) {
        const auto grey = static_cast<std::uint32_t>(random() % (white + 1));
        greys.push_back(static_cast<std::uint16_t>(grey));
        black_and_white.push_back(static_cast<std::uint16_t>(grey % 2 * white));
        levels[(kHeight - 1 - pixel / width) * width + pixel % width] =
            static_cast<std::uint16_t>(grey * 65'535 / white);
        grounds += pixel % width == 0 ? " / " : " ";
        grounds += grey % 2 == 0 ? "rock" : "open";
      }
      const Folder folder{{"field.png", grey_png(width, form, black_and_white)},
                          {"hills.png", grey_png(width, form, greys)}};
      EXPECT_EQ(grounds_in(load_map(kPaintedField, folder)), grounds.substr(3));
      EXPECT_EQ(scenario_of(load_map(kHillsOnOneTile, folder)).map->heights,
                (sim::Heights{static_cast<std::int32_t>(width), kHeight, levels,
                              sim::bounds::cm(-100), sim::bounds::cm(6000)}));
    }
  }
}

TEST(MapPictures, ColoursMayBeSpelledAsPaintProgramsShowThem) {
  const Folder folder{
      {"field.png", png_of(2, 2, {}, {0x12, 0xab, 0x56, 255, 0, 0, 0, 0, 0x80, 1, 2, 3})}};
  EXPECT_EQ(grounds_in(load_map(R"(tiles = "field.png"
legend = { "#12AB56" = "woods", "#f00" = "road", "000080" = "water", "#010203ff" = "mud" })",
                                folder)),
            "woods road / water mud");
  EXPECT_THAT(errors_of(load_map(kPaintedField, folder, {"map.legend.green=woods"})),
              HasSubstr("map.legend.green: expected a colour such as"));
  EXPECT_THAT(errors_of(load_map(kPaintedField, folder, {"map.legend.FFF=woods"})),
              HasSubstr("the legend already gives #ffffff another ground"));
}

TEST(MapPictures, AMissingColourIsNamedWithItsFirstPixelEvenWhenInterlaced) {
  std::vector<std::uint16_t> greys(81, 255);
  greys[1 * 9 + 3] = 0x7f;  // in the last pass
  greys[8 * 9 + 8] = 0x20;  // in the first
  const Folder folder{{"field.png", grey_png(9, {.interlaced = true}, greys)}};
  EXPECT_EQ(errors_of(load_map(kPaintedField, folder)),
            "battle.toml:9: map.tiles: field.png: the legend lacks \"#7f7f7f\", whose first pixel "
            "is (3, 1) from the top left");
}

TEST(MapPictures, ATransparentPixelIsNotTakenForTheColourUnderIt) {
  const PngForm palette{SPNG_COLOR_TYPE_INDEXED, 8, false, {{0, 0, 0, 128}, {0, 0, 0, 0}}};
  for (const std::string& png :
       {png_of(2, 1, {SPNG_COLOR_TYPE_TRUECOLOR_ALPHA}, {0, 0, 0, 128, 0, 0, 0, 0}),
        png_of(2, 1, palette, {0, 1})}) {
    const Folder folder{{"field.png", png}, {"hills.png", png}};
    EXPECT_THAT(errors_of(load_map(kPaintedField, folder)), HasSubstr("lacks \"transparent\""));
    EXPECT_EQ(grounds_in(load_map(kPaintedField, folder, {"map.legend.transparent=mud"})),
              "rock mud");
    EXPECT_THAT(errors_of(load_map(kHillsOnOneTile, folder)),
                HasSubstr("pixel (1, 0) from the top left is transparent"));
  }
}

TEST(MapPictures, HeightsMayBeFaintlyTintedButNotColoured) {
  const auto with_pixel = [](const std::vector<std::uint16_t>& rgb) {
    return load_map(kHillsOnOneTile, {{"hills.png", png_of(1, 1, {}, rgb)}});
  };
  EXPECT_THAT(scenario_of(with_pixel({99, 100, 101})).map->heights.levels, ElementsAre(100 * 257));
  EXPECT_THAT(errors_of(with_pixel({1, 134, 160})),
              HasSubstr("heights must be grey, but pixel (0, 0) from the top left is #0186a0"));
}

TEST(MapPictures, BlackMayBeTheHigherEnd) {
  const Folder folder{{"hills.png", grey_png(2, {}, {0, 254})}};
  EXPECT_EQ(
      scenario_of(load_map(kHillsOnOneTile, folder, {"map.height_range_cm=[50, 0]"})).map->heights,
      (sim::Heights{2, 1, {65'535, 257}, 0, sim::bounds::cm(50)}));
}

// Only the header changes, so an attempt to decode would find the picture damaged.
std::string claiming_width(std::string png, std::uint32_t width) {
  const auto put = [&](std::size_t at, std::uint64_t number) {
    for (std::size_t byte = 0; byte < 4; ++byte)
      png[at + byte] = static_cast<char>(number >> (24 - 8 * byte));
  };
  put(16, width);
  put(29, crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17));
  return png;
}

TEST(MapPictures, AnOversizedPictureIsRefusedBeforeItIsDecoded) {
  const std::string dot = grey_png(1, {}, {255});
  EXPECT_THAT(errors_of(load_map(kPaintedField, {{"field.png", claiming_width(dot, 4'097)}})),
              HasSubstr("the picture is 4097 by 1 pixels; the limit is 4096 a side"));
  EXPECT_THAT(errors_of(load_map(kHillsOnOneTile, {{"hills.png", claiming_width(dot, 1 << 30)}})),
              HasSubstr("the limit is 8192 a side"));
  const Folder widest{{"field.png", grey_png(4'096, {}, std::vector<std::uint16_t>(4'096, 255))}};
  EXPECT_EQ(scenario_of(load_map(kPaintedField, widest)).map->size_x, 4'096);
}

TEST(MapPictures, OtherFilesAndDamagedOnesAreRefused) {
  const std::string png = grey_png(2, {}, {0, 255, 255, 0});
  const auto errors_with = [](const std::string& bytes) {
    return errors_of(load_map(kPaintedField, {{"field.png", bytes}}));
  };
  EXPECT_THAT(errors_with("\xff\xd8\xff\xe0" + png), HasSubstr("field.png: not a PNG"));
  EXPECT_THAT(errors_with(""), HasSubstr("field.png: not a PNG"));
  EXPECT_THAT(errors_with(png.substr(0, png.size() - 24)), HasSubstr("field.png: a damaged PNG"));
  EXPECT_THAT(errors_with(claiming_width(png, 9)), HasSubstr("field.png: a damaged PNG"));
}

}  // namespace
}  // namespace phalanx::config::test
