#include "formats/level_file.h"
#include "readers.h"

#include <tilestep/io/level_json.h>
#include <tilestep/sim/simulation.h>

#include <QImage>
#include <QTemporaryDir>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace tilestep::test {
namespace {

template <typename T>
void godotMustSucceed(const Result<T>& result)
{
    if (result)
        return;
    std::ignore = std::fprintf(stderr, "%s\n", result.error().message().c_str());
    std::abort();
}

/// Blind changes would seldom get past a scene's headings, so the bytes are also tried at each place in this one.
constexpr std::array kGodotSceneParts{
    "[gd_scene format=4]\n[ext_resource type=\"Texture2D\" path=\"res://sheet.png\" id=\"1\"]\n"
    "[ext_resource type=\"PackedScene\" path=\"in.tscn\" id=\"2\"]\n"
    "[sub_resource type=\"TileSetAtlasSource\" id=\"3\"]\ntexture = ExtResource(\"1\")\n"
    "0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 8, 8, -8, 8, 8)\n",
    "\n[sub_resource type=\"TileSet\" id=\"4\"]\nphysics_layer_0/collision_layer = 1\nsources/0 = SubResource(\"3\")\n",
    "\n[sub_resource type=\"CapsuleShape2D\" id=\"5\"]\n",
    "\n[node name=\"Root\" type=\"Node2D\"]\n",
    "\n[node name=\"Map\" type=\"TileMap\" parent=\".\"]\ntile_set = SubResource(\"4\")\n"
    "layer_0/tile_data = PackedInt32Array(65537, 0, 0, 2, 0, 268435456)\n",
    "\n[node name=\"Wall\" type=\"StaticBody2D\" parent=\".\"]\n"
    "[node name=\"Shape\" type=\"CollisionShape2D\" parent=\"Wall\"]\nshape = SubResource(\"5\")\n",
    "\n[node name=\"Picture\" type=\"Sprite2D\" parent=\".\"]\ntexture = ExtResource(\"1\")\n"};

void openGodotScene(const std::string& bytes)
{
    constexpr int kMostCells = 10'000;
    constexpr int kLargestTile = 64;
    static const QTemporaryDir folder;
    [[maybe_unused]] static const bool hasSheet = [] {
        QImage sheet(32, 32, QImage::Format_RGB32);
        sheet.fill(Qt::gray);
        return sheet.save(folder.filePath("sheet.png"));
    }();
    ReadOptions options;
    options.offersHero = true;
    const auto opened = readLevelBytes(bytes, folder.filePath("in.tscn"), options);
    if (!opened || opened->level.map.cols() * opened->level.map.rows() > kMostCells)
        return;
    const Level& level = opened->level;
    godotMustSucceed(levelFromJson(levelToJson(level)));
    const auto simulation = Simulation::create(level);
    godotMustSucceed(simulation);
    State state = simulation->start();
    simulation->step(state, Input::holding({Action::Right, Action::Jump}));

    if (std::max(level.map.tileWidth(), level.map.tileHeight()) > kLargestTile)
        return;
    OutputFiles files(folder.filePath("out.tscn"), {});
    if (const auto written = godotFormat().write(level, files))
        std::ignore = readLevelBytes(written->bytes, folder.filePath("out.tscn"));
}

} // namespace

void fuzzGodot(const std::string& bytes)
{
    openGodotScene(bytes);
    std::string scene;
    for (std::size_t part = 0; part < kGodotSceneParts.size(); ++part)
        scene += kGodotSceneParts[part] + (bytes.size() % kGodotSceneParts.size() == part ? bytes : "");
    openGodotScene(scene);
}

} // namespace tilestep::test
