#include <gmock/gmock.h>

#include "tests/config/loading.h"
#include "tests/config/map/folder.h"

namespace phalanx::config::test {
namespace {

using testing::HasSubstr;

// Tile 1 is road, 2 is water, and 3 and the rest say nothing.
const std::string kLandTileset = R"(<tileset firstgid="1" name="land">
<tile id="0" type="road"/><tile id="1" class="Water"/></tileset>)";

std::string tmx_of(const std::string& content, const std::string& attributes = "") {
  return R"(<?xml version="1.0" encoding="UTF-8"?><map )" + attributes +
         R"( width="2" height="2" tilewidth="16" tileheight="16">)" + content + "</map>";
}

std::string csv_layer(const std::string& tiles, const std::string& attributes = "",
                      const std::string& properties = "") {
  return R"(<layer width="2" height="2" )" + attributes + "><properties>" + properties +
         R"(</properties><data encoding="csv">)" + tiles + "</data></layer>";
}

LoadResult load_tmx(const std::string& tmx, const std::string& legend = "") {
  return load_map("tiles = 'a.tmx'\nlegend = {" + legend + "}", {{"a.tmx", tmx}});
}

std::string grounds_of_layers(const std::string& layers, const std::string& legend = "") {
  return grounds_in(load_tmx(tmx_of(kLandTileset + layers), legend));
}

struct PackedLayer {
  std::string encoding;
  std::string compression;
  std::string data;
};

// Tiles 1, 2, none and 1, of which the second and the last are flipped.
const std::vector<PackedLayer> kPackedLayers{
    {"csv", "", "1,2684354562,\r\n0,1342177281"},
    {"base64", "", "AQAAAAIAAKAAAAAAAQAAUA=="},
    {"base64", "zlib", "eJxjZGBgYGJgWACkGBgZGAIABiwA9Q=="},
    {"base64", "gzip", "H4sIAAAAAAACA2NkYGBgYmBYAKQYGBkYAgAm8JuZEAAAAA=="},
    {"base64", "zstd", "KLUv/QRYgQAAAQAAAAIAAKAAAAAAAQAAUOZ3mo4="}};

std::string tmx_packed_as(const PackedLayer& layer) {
  return tmx_of(kLandTileset + R"(<layer name="Land" width="2" height="2"><data encoding=")" +
                layer.encoding + R"(" compression=")" + layer.compression + "\">\n  " + layer.data +
                "\n </data></layer>");
}

TEST(TiledTiles, EveryEncodingOfEitherFormGivesTheSameTiles) {
  constexpr const char* kExpected = "road water / open road";
  for (const PackedLayer& layer : kPackedLayers) {
    EXPECT_EQ(grounds_in(load_tmx(tmx_packed_as(layer))), kExpected) << layer.data;

    const std::string data =
        layer.encoding == "csv" ? "[" + layer.data + "]" : '"' + layer.data + '"';
    const std::string tmj = R"({"height": 2, "layers": [{"compression": ")" + layer.compression +
                            R"(", "data": )" + data + R"(, "encoding": ")" + layer.encoding +
                            R"(", "height": 2, "type": "tilelayer", "width": 2}], "tileheight": 8,
      "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "road"}, {"id": 1, "properties":
      [{"name": "ground", "type": "string", "value": "water"}]}]}], "tilewidth": 8, "type": "map",
      "width": 2})";
    EXPECT_EQ(grounds_in(load_map("tiles = 'a.tmj'", {{"a.tmj", tmj}})), kExpected) << layer.data;
  }
  EXPECT_EQ(grounds_of_layers(R"(<layer width="2" height="2"><data><tile gid="1"/>
    <tile gid="2684354562"/><tile/><tile gid="1"/></data></layer>)"),
            kExpected);
}

TEST(TiledTiles, DataOfTheWrongLengthOrDamagedIsRefused) {
  for (const PackedLayer& layer : kPackedLayers) {
    const std::string tmx = tmx_packed_as(layer);
    for (const std::string& wrong : {replaced(tmx, R"("Land" width="2")", R"("Land" width="1")"),
                                     replaced(tmx, R"("Land" width="2")", R"("Land" width="3")"),
                                     replaced(tmx, layer.data, "?" + layer.data)}) {
      EXPECT_THAT(errors_of(load_tmx(wrong)),
                  HasSubstr(R"(a.tmx, layer "Land": its data is damaged)"));
    }
  }
}

TEST(TiledTiles, TheTopmostTileWithAGroundWinsAndTheRestAreDecoration) {
  EXPECT_EQ(grounds_of_layers(csv_layer("1,1,3,0") + csv_layer("2,3,2,0", R"(visible="0")")),
            "water road / water open");
  const std::string ignore = R"(<property name="ignore" type="bool" value="true"/>)";
  EXPECT_EQ(grounds_of_layers(csv_layer("1,1,1,1") + csv_layer("2,2,2,2", "", ignore)),
            "road road / road road");
}

TEST(TiledTiles, TheLegendALayerATerrainOrATilesetMayNameTheGround) {
  EXPECT_EQ(
      grounds_of_layers(csv_layer("1,4,9,0"),
                        R"("land:0" = "mud", "land:2-3" = "ford", "*" = "woods", empty = "rock")"),
      "mud ford / woods rock");
  EXPECT_EQ(
      grounds_of_layers(csv_layer("3,0,0,1", R"(name="Woods")") +
                            csv_layer("0,3,0,0", R"(name="Collision")") +
                            csv_layer("0,0,3,0", "", R"(<property name="ground" value="mud"/>)"),
                        R"(Collision = "rock")"),
      "woods rock / mud road");
  EXPECT_EQ(grounds_of_layers(R"(<tileset firstgid="10" name="blends">
    <properties><property name="ground" value="ford"/></properties>
    <wangsets><wangset><wangcolor name="Swamp"/><wangcolor name="woods"/>
    <wangtile tileid="0" wangid="0,2,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,2,0,2"/>
    </wangset></wangsets></tileset>)" +
                                  csv_layer("10,11,12,1"),
                              R"(Swamp = "mud")"),
            "mud woods / ford road");
}

TEST(TiledTiles, OffsetsOfLayersAndGroupsAddUpAndMoveTilesToTheNearestSquare) {
  EXPECT_EQ(
      grounds_of_layers(R"(<group offsetx="10" offsety="-3"><group offsetx="-2">)" +
                        csv_layer("1,2,2,2", R"(offsetx="7.5" offsety="18")") + "</group></group>"),
      "open open / open road");
}

TEST(TiledTiles, AnInfiniteMapIsAsLargeAsItsTiles) {
  const std::string chunks = R"(<layer width="90" height="90"><data encoding="csv">
    <chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
    <chunk x="0" y="0" width="2" height="2">0,2,0,0</chunk></data></layer>)";
  const std::string tmx = tmx_of(kLandTileset + chunks, R"(infinite="1")");
  EXPECT_EQ(grounds_in(load_tmx(tmx)), "road open open / open open water");
  EXPECT_THAT(errors_of(load_tmx(replaced(tmx, R"(x="0")", R"(x="4096")"))),
              HasSubstr("its tiles span 4099 by 2; the limit is 4096 a side"));
}

TEST(TiledTiles, AnExternalTilesetMayBeInEitherFormAndIsFoundFromTheMap) {
  const std::string tilesets = R"(<tileset firstgid="1" source="../sets/a.tsx"/>
    <tileset firstgid="5" source="b.tsj"/><tileset firstgid="9" source="unused.tsx"/>)";
  Folder folder{{"maps/a.tmx", tmx_of(tilesets + csv_layer("1,2,6,6"))},
                {"sets/a.tsx", kLandTileset},
                {"maps/b.tsj", R"({"tiles": [{"id": 1, "type": "mud"}], "type": "tileset"})"}};
  EXPECT_EQ(grounds_in(load_map("tiles = 'maps/a.tmx'", folder)), "road water / mud mud");
  folder.erase("maps/b.tsj");
  EXPECT_EQ(errors_of(load_map("tiles = 'maps/a.tmx'", folder)),
            "battle.toml:9: map.tiles: maps/b.tsj: no such file");
}

TEST(TiledTiles, WhatCannotWorkIsRefusedWithItsCause) {
  std::string deep = csv_layer("1,1,1,1");
  for (int level = 0; level < 40; ++level) deep.insert(0, "<group>").append("</group>");
  std::string many;
  for (int layer = 0; layer < 17; ++layer) many += R"(<layer width="4096" height="4096"/>)";
  const std::vector<std::pair<std::string, std::string>> cases{
      {tmx_of("", R"(orientation="isometric")"), R"(a.tmx: the map's orientation is "isometric")"},
      {replaced(tmx_of(""), R"( width="2")", R"( width="4097")"), "it must be from 1 to 4096"},
      {tmx_of(kLandTileset + csv_layer("1,1,3,1", R"(name="Land")")),
       R"(layer "Land": the tile at (0, 1) has no ground; make its class the name of one, or add "land:2")"},
      {tmx_of(csv_layer("1,1,1,1")), "tile number 1 is in no tileset"},
      {tmx_of(kLandTileset + csv_layer("3,3,3,3", "", R"(<property name="ground" value="mudd"/>)")),
       R"(the ground "mudd" is not known; did you mean "mud")"},
      {tmx_packed_as({"base64", "lzma", ""}),
       R"(the compression "lzma" is not zlib, gzip or zstd)"},
      {tmx_of("", R"(infinite="1")"), "an infinite map is as large as its tiles"},
      {tmx_of(deep), "groups are nested more than 32 deep"},
      {tmx_of(many), "tiles in all layers"},
      {kLandTileset, "a.tmx: not a Tiled map"},
      {"<map>\n<layer>\n</map>", "a.tmx: not valid XML at line 3"},
      {"{\n\"width\": }", "a.tmx: not valid JSON: parse error at line 2"},
      {"{\"a\":" + std::string(500, '['), "levels of nesting"}};
  for (const auto& [tmx, error] : cases) EXPECT_THAT(errors_of(load_tmx(tmx)), HasSubstr(error));
  EXPECT_THAT(grounds_of_layers("", "3 = 'mud'"), HasSubstr("name a tile by its tileset"));
}

TEST(TiledTiles, AMisspeltClassOverOtherGroundIsAWarning) {
  const LoadResult loaded = load_tmx(tmx_of(replaced(kLandTileset, "Water", "watr") +
                                            csv_layer("1,1,1,1") + csv_layer("2,0,0,0")));
  ASSERT_EQ(grounds_in(loaded), "road road / road road");
  ASSERT_EQ(loaded->warnings.size(), 1U);
  EXPECT_THAT(loaded->warnings[0].cause,
              HasSubstr(R"("watr" is not a ground; did you mean "water")"));
}

TEST(TiledTiles, ARangeInTheLegendMayHaveExceptionsAndAnyCase) {
  for (const std::string legend :
       {R"("land:0-8" = "mud", "LAND:3" = "rock")", R"("Land:3" = "rock", "land:0-8" = "mud")"})
    EXPECT_EQ(grounds_of_layers(csv_layer("1,4,5,0"), legend), "mud rock / mud open");
}

TEST(TiledTiles, AMisspeltTilesetInTheLegendIsAWarning) {
  const LoadResult loaded = load_tmx(tmx_of(kLandTileset + csv_layer("1,1,1,1")),
                                     R"("lamd:0" = "rock", "desert:0" = "rock")");
  ASSERT_EQ(grounds_in(loaded), "road road / road road");
  ASSERT_EQ(loaded->warnings.size(), 1U);
  EXPECT_THAT(loaded->warnings[0].cause, HasSubstr(R"(did you mean "land")"));
}

TEST(TiledTiles, AScenariosOwnGroundWinsOverABuiltInOneInAnotherCase) {
  EXPECT_EQ(grounds_in(load_map("tiles = 'a.tmx'\n[ground.Water]\ncost = 3",
                                {{"a.tmx", tmx_of(kLandTileset + csv_layer("2,2,1,1"))}})),
            "Water Water / road road");
}

}  // namespace
}  // namespace phalanx::config::test
