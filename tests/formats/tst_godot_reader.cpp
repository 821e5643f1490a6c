#include "formats/godot/godot_cells.h"
#include "godot_probes.h"

#include <tilestep/io/level_json.h>

namespace tilestep::test {

class GodotReaderTest : public QObject {
    Q_OBJECT

    std::optional<MapFolder> m_folder;

    /// Tiles of 8 pixels: a block, a ramp that rises to the right, a one-way plank, and a picture alone.
    static QString tileSet(const QString& inAtlas = {}, const QString& inSet = {})
    {
        return "[ext_resource type='Texture2D' path='res://sheet.png' id='sheet']\n"
               "[sub_resource type='TileSetAtlasSource' id='atlas']\ntexture = ExtResource('sheet')\n"
               "texture_region_size = Vector2i(8, 8)\n"
               "0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-4, -4, 4, -4, 4, 4, -4, 4)\n"
               "1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-4, 4, 4, -4, 4, 4)\n"
               "2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-4, -4, 4, -4, 4, -2, -4, -2)\n"
               "2:0/0/physics_layer_0/polygon_0/one_way = true\n3:0/0 = 0\n"
               + inAtlas
               + "\n[sub_resource type='TileSet' id='set']\ntile_size = Vector2i(8, 8)\n"
                 "physics_layer_0/collision_layer = 1\nsources/0 = SubResource('atlas')\n"
               + inSet + "\n";
    }

    static GodotCell cell(int col, int row, int tile, std::uint32_t flips = 0, int alternative = 0)
    {
        return {{col, row}, {.atlas = {tile % 4, tile / 4}, .alternative = alternative, .flips = flips}};
    }

    static QString layer(const std::vector<GodotCell>& cells, const QString& more = {}, const QString& name = "Tiles")
    {
        return QString("[node name='%1' type='TileMapLayer' parent='.']\ntile_set = SubResource('set')\n"
                       "tile_map_data = %2\n%3\n")
            .arg(name, toQt(godotCellsText(cells)), more);
    }

    static QString scene(const QString& resources, const QString& nodes, const QString& root = "type='Node2D'")
    {
        return "[gd_scene format=3]\n" + resources + "\n[node name='Root' " + root + "]\n" + nodes;
    }

    /// A body whose one shape is the resource "shape".
    static QString body(const QString& name, const QString& type, const QString& own, const QString& ofShape = {})
    {
        return QString("[node name='%1' type='%2' parent='.']\n%3\n[node name='Shape' type='CollisionShape2D' "
                       "parent='%1']\nshape = SubResource('shape')\n%4\n")
            .arg(name, type, own, ofShape);
    }

    static QString rectangle(int width, int height)
    {
        return QString("[sub_resource type='RectangleShape2D' id='shape']\nsize = Vector2(%1, %2)\n")
            .arg(width)
            .arg(height);
    }

    /// Makes the map reach to 96, 96.
    static QString corner() { return "[node name='End' type='Marker2D' parent='.']\nposition = Vector2(96, 96)\n"; }

    Result<OpenedLevel> read(const QString& text, const QString& name = "levels/first.tscn")
    {
        m_folder->write(name, text);
        return readLevelFile(m_folder->path(name));
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_folder->write("project.godot", "; A comment\nconfig_version=5\n[input]\njump={\n'events': "
                                         "[Object(InputEventKey,'device':-1,'script':null)\n]\n}\n[layer_names]\n"
                                         "2d_physics/layer_4='Hazards'\n");
    }

    void tilesCollideByTheirPolygons()
    {
        const auto opened = read(scene(tileSet(), layer({cell(0, 1, 0), cell(1, 1, 1), cell(2, 1, 2), cell(3, 1, 3)})));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "....|#/-.");
        QCOMPARE(opened->level.layers->front().cells.at({3, 1}), 4);
        QCOMPARE(opened->level.tilesets->front().tileCount, 8);
    }

    void aCellsFlipsTurnItsPolygons_data()
    {
        QTest::addColumn<std::uint32_t>("flips");
        QTest::addColumn<double>("left");
        QTest::addColumn<double>("right");
        // The tile is a step that is 2 high, in the left half of its cell.
        QTest::newRow("upright") << 0U << 14.0 << 16.0;
        QTest::newRow("x") << ArtCell::kFlipX << 16.0 << 14.0;
        QTest::newRow("y") << ArtCell::kFlipY << 8.0 << 16.0;
        QTest::newRow("transposed") << ArtCell::kFlipDiagonal << 16.0 << 8.0;
        QTest::newRow("quarter turn") << (ArtCell::kFlipDiagonal | ArtCell::kFlipX) << 8.0 << 16.0;
        QTest::newRow("three quarters") << (ArtCell::kFlipDiagonal | ArtCell::kFlipY) << 16.0 << 12.0;
    }

    void aCellsFlipsTurnItsPolygons()
    {
        QFETCH(std::uint32_t, flips);
        QFETCH(double, left);
        QFETCH(double, right);
        // An alternative's own flips and origin move only its picture.
        const QString step = "0:1/%1/physics_layer_0/polygon_0/points = PackedVector2Array(-4, 2, 0, 2, 0, 4, -4, 4)\n";
        const QString set =
            tileSet(step.arg(0) + step.arg(1)
                    + "0:1/1/transpose = true\n0:1/1/flip_h = true\n0:1/1/texture_origin = Vector2i(3, 1)");
        const auto opened = read(scene(set, layer({cell(0, 1, 4, flips), cell(1, 1, 4, flips, 1)})));
        VERIFY_OK(opened);
        for (const double start : {0.0, 8.0}) {
            COMPARE_NEAR(godotGroundAt(opened->level, start + 1), left);
            COMPARE_NEAR(godotGroundAt(opened->level, start + 7), right);
        }
    }

    void largeTilesAreDrawnAroundTheirCell()
    {
        const auto opened =
            read(scene(tileSet("2:1/size_in_atlas = Vector2i(2, 1)\n2:1/0/texture_origin = Vector2i(0, 3)\n"
                               "margins = Vector2i(1, 2)\nseparation = Vector2i(2, 0)\n"
                               "2:1/0/physics_layer_0/polygon_0/points = PackedVector2Array(-9, 0, 9, 0, 0, 4)"),
                       layer({cell(1, 1, 6), cell(3, 2, 3)})));
        VERIFY_OK(opened);
        const Tileset& set = *opened->level.tilesetOf(opened->level.layers->front().cells.at({1, 1}));
        QCOMPARE(set.tile(0)->rect, (Box{21, 10, 18, 8}));
        QCOMPARE(set.offset, (Vec2{-5, -3}));
        COMPARE_NEAR(godotGroundAt(opened->level, 20), 12);
    }

    void animationsKeepTheirFramesAndSpeed()
    {
        const auto opened =
            read(scene(tileSet("0:1/animation_separation = Vector2i(1, 0)\n0:1/animation_speed = 4.0\n"
                               "0:1/animation_frame_0/duration = 1.0\n0:1/animation_frame_1/duration = 2.0"),
                       layer({cell(0, 0, 4)})));
        VERIFY_OK(opened);
        QVERIFY(
            (opened->level.tilesets->front().tile(4)->animation == std::vector<AnimationFrame>{{4, 250}, {6, 500}}));
    }

    void everyFormatOfCellsIsRead_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("data");
        QTest::addColumn<QString>("cells");
        QTest::newRow("bytes") << "TileMapLayer"
                               << "tile_map_data = PackedByteArray(0,0, 1,0,1,0, 0,0, 1,0,0,0, 0,0)"
                               << "..|./";
        QTest::newRow("layers") << "TileMap"
                                << "format = 2\nlayer_0/tile_data = PackedInt32Array(65537, 65536, 0)\n"
                                   "layer_1/tile_data = PackedInt32Array(0, 0, 0)\n"
                                   "layer_2/enabled = false\nlayer_2/tile_data = PackedInt32Array(1, 0, 0)"
                                << "#.|./";
        QTest::newRow("negative") << "TileMap"
                                  << "layer_0/tile_data = PackedInt32Array(-1, 0, 0, 0, 65536, 0)"
                                  << "#.|./";
        QTest::newRow("format 1") << "TileMap"
                                  << "format = 1\ntile_data = PackedInt32Array(65537, 0, 1)"
                                  << "..|./";
        QTest::newRow("format 0") << "TileMap"
                                  << "format = 0\ntile_data = PackedInt32Array(65537, 0)"
                                  << "..|.#";
    }

    void everyFormatOfCellsIsRead()
    {
        QFETCH(QString, type);
        QFETCH(QString, data);
        const auto opened = read(scene(
            tileSet(),
            QString("[node name='Map' type='%1' parent='.']\ntile_set = SubResource('set')\n%2").arg(type, data)));
        VERIFY_OK(opened);
        QTEST(collisionText(opened->level.map), "cells");
    }

    void layersCollideWhereTheirTransformPutsThem_data()
    {
        QTest::addColumn<QString>("transform");
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("top");
        QTest::newRow("moved") << "position = Vector2(19, 5.5)" << 20.0 << 21.5;
        QTest::newRow("doubled") << "scale = Vector2(2, 2)" << 12.0 << 32.0;
        QTest::newRow("turned") << "position = Vector2(64, 30)\nrotation = 1.5708" << 44.0 << 30.0;
        QTest::newRow("switched off") << "collision_enabled = false" << 4.0 << 96.0;
    }

    void layersCollideWhereTheirTransformPutsThem()
    {
        QFETCH(QString, transform);
        QFETCH(double, x);
        QFETCH(double, top);
        for (const QString& other : {QString(), layer({cell(10, 10, 0), cell(11, 11, 0)}, {}, "Main")}) {
            const auto opened = read(scene(tileSet(), other + layer({cell(0, 2, 0)}, transform, "Walls") + corner()));
            VERIFY_OK(opened);
            COMPARE_NEAR(godotGroundAt(opened->level, x), top);
        }
    }

    void aSceneInNegativeCoordinatesIsMovedByWholeCells()
    {
        const auto opened =
            read(scene(tileSet(), layer({cell(-3, -2, 0), cell(-2, -1, 0)}, "position = Vector2(1, 0)")));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "#.|.#");
        QCOMPARE(opened->level.unknown->find("properties")->as<Object>()->find("godot_origin")->asPoint(),
                 (Vec2{-23, -16}));
    }

    void aPlayerHasRoomAboveTheHighestPlatform()
    {
        const auto opened = read(
            scene("[sub_resource type='GDScript' id='code']\nscript/source = 'var gravity := 9'\n" + tileSet()
                      + rectangle(4, 4),
                  layer({cell(0, -2, 0), cell(1, 1, 0)})
                      + body("Player", "CharacterBody2D", "position = Vector2(12, 6)\nscript = SubResource('code')")));
        VERIFY_OK(opened);
        COMPARE_NEAR(godotGroundAt(opened->level, 4), 48);
        QCOMPARE(godotEntityNamed(opened->level, "Player").box, (Box{10, 68, 4, 4}));
    }

    void aPlainNodeMarksTheStartWhereNoBodyIsThePlayer()
    {
        const auto opened = read(
            scene(tileSet(), layer({cell(2, 4, 0)})
                                 + "[node name='PlayerSpawn' type='Node2D' parent='.']\nposition = Vector2(20, 12)"));
        VERIFY_OK(opened);
        QCOMPARE(godotEntityNamed(opened->level, "PlayerSpawn").box.centre().x, 20);
        QVERIFY(opened->choices.hero != "none");
    }

    void everyKindOfShapeCollides_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("values");
        QTest::addColumn<double>("top");
        QTest::newRow("rectangle") << "Rectangle"
                                   << "" << 40.0;
        QTest::newRow("circle") << "Circle"
                                << "radius = 7.0" << 43.0;
        QTest::newRow("capsule") << "Capsule"
                                 << "" << 35.0;
        QTest::newRow("segment") << "Segment"
                                 << "a = Vector2(-9, 3)\nb = Vector2(9, 3)" << 53.0;
        QTest::newRow("ray") << "SeparationRay"
                             << "" << 50.0;
        QTest::newRow("convex") << "ConvexPolygon"
                                << "points = PackedVector2Array(-10, 5, 10, -5, 10, 9)" << 49.75;
        QTest::newRow("concave") << "ConcavePolygon"
                                 << "segments = PackedVector2Array(-9, -9, -5, -9, -5, 4, 5, 4)" << 54.0;
        QTest::newRow("boundary") << "WorldBoundary"
                                  << "distance = 6.0" << 44.0;
    }

    void everyKindOfShapeCollides()
    {
        QFETCH(QString, type);
        QFETCH(QString, values);
        QFETCH(double, top);
        const auto opened = read(scene(QString("[sub_resource type='%1Shape2D' id='shape']\n%2").arg(type, values),
                                       body("Rock", "StaticBody2D", "position = Vector2(30, 50)") + corner()));
        VERIFY_OK(opened);
        COMPARE_NEAR(godotGroundAt(opened->level, 30), top);
    }

    void shapesFollowTheirSettings_data()
    {
        QTest::addColumn<QString>("ofBody");
        QTest::addColumn<QString>("ofShape");
        QTest::addColumn<double>("top");
        QTest::addColumn<double>("fromWithin");
        QTest::newRow("one-way") << ""
                                 << "one_way_collision = true" << 45.0 << 96.0;
        QTest::newRow("disabled") << ""
                                  << "disabled = true" << 96.0 << 96.0;
        QTest::newRow("paused") << "process_mode = 4"
                                << "" << 96.0 << 96.0;
        QTest::newRow("on no layer") << "collision_layer = 0"
                                     << "" << 96.0 << 96.0;
        QTest::newRow("turned and scaled") << "rotation = -1.5708\nscale = Vector2(0.5, 1)"
                                           << "position = Vector2(30, 0)" << 25.0 << 96.0;
    }

    void shapesFollowTheirSettings()
    {
        QFETCH(QString, ofBody);
        QFETCH(QString, ofShape);
        QFETCH(double, top);
        QFETCH(double, fromWithin);
        const auto opened =
            read(scene(rectangle(40, 10),
                       body("Shelf", "StaticBody2D", "position = Vector2(30, 50)\n" + ofBody, ofShape) + corner()));
        VERIFY_OK(opened);
        COMPARE_NEAR(godotGroundAt(opened->level, 30), top);
        COMPARE_NEAR(godotGroundAt(opened->level, 30, 49), fromWithin);
    }

    void aPolygonIsFilledOrALoop()
    {
        const QString nodes = "[node name='Cave' type='StaticBody2D' parent='.']\n[node name='Outline' "
                              "type='CollisionPolygon2D' parent='Cave']\nbuild_mode = %1\n"
                              "polygon = PackedVector2Array(70, 70, 70, 21, 10, 21, 10, 70)\n";
        COMPARE_NEAR(godotGroundAt(read(scene("", nodes.arg(0) + corner()))->level, 30), 21);
        COMPARE_NEAR(godotGroundAt(read(scene("", nodes.arg(1) + corner()))->level, 30, 30), 70);
    }

    void thePlayerHasItsTrueBodyAndMeetsOnlyItsMask()
    {
        m_folder->write("knight.gd", "extends CharacterBody2D\n@export var lives: int\nfunc _physics_process(_d):\n"
                                     "\tif is_on_floor() and Input.is_action_pressed('up'): pass\n");
        const auto opened = read(scene(
            "[ext_resource type='Script' path='../knight.gd' id='1']\n"
                + tileSet("3:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-4, -4, 4, -4, 4, 4, -4, 4)\n"
                          "0:1/0/physics_layer_2/polygon_0/points = PackedVector2Array(-4, -4, 4, -4, 4, 4, -4, 4)",
                          "physics_layer_1/collision_layer = 2\nphysics_layer_2/collision_layer = 8")
                + rectangle(6, 10),
            layer({cell(0, 2, 0), cell(1, 2, 3), cell(2, 2, 4)})
                + body("PlayerSensor", "Area2D", "position = Vector2(4, 6)\nmetadata/worth = 5")
                + body("Knight", "CharacterBody2D",
                       "position = Vector2(12, 14)\nscale = Vector2(0.5, 1)\ncollision_mask = 2\nscript = "
                       "ExtResource('1')\nlives = 3",
                       "position = Vector2(0, -5)")));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "...|...|.#!");
        const Entity& hero = godotEntityNamed(opened->level, "Knight");
        QCOMPARE(hero.controller, "platformer");
        QCOMPARE(hero.box, (Box{10.5, 4, 3, 10}));
        QCOMPARE(*hero.properties.find("lives"), Value(3));
        QVERIFY(opened->level.map.pits().has(Side::Down));
        const Entity& sensor = godotEntityNamed(opened->level, "PlayerSensor");
        QCOMPARE(sensor.box, (Box{1, 1, 6, 10}));
        QCOMPARE(*sensor.properties.find("worth"), Value(5));
        QVERIFY(!sensor.solid.value_or(false));
    }

    void instancesInheritAndAreOverridden()
    {
        m_folder->write("parts/shelf.tscn",
                        scene(rectangle(10, 10), body("Body", "StaticBody2D", "position = Vector2(0, 50)")));
        m_folder->write("base.tscn",
                        scene("[ext_resource type='PackedScene' path='res://parts/shelf.tscn' id='1']",
                              "[node name='A' parent='.' instance=ExtResource('1')]\nposition = Vector2(10, 0)\n"
                              "[node name='B' parent='.' instance=ExtResource('1')]\nposition = Vector2(30, 0)\n"
                                  + corner()));
        const auto opened =
            read(scene("[ext_resource type='PackedScene' path='res://base.tscn' id='1']\n" + rectangle(10, 30),
                       "position = Vector2(0, 1)\n[node name='Shape' parent='B/Body' index='0']\n"
                       "shape = SubResource('shape')\n[node name='Gone' parent='B']\n",
                       "instance=ExtResource('1')"));
        VERIFY_OK(opened);
        COMPARE_NEAR(godotGroundAt(opened->level, 10), 46);
        COMPARE_NEAR(godotGroundAt(opened->level, 30), 36);
        QVERIFY(warnsOf(*opened, "\"Gone\" was left out"));
        QVERIFY(opened->namedFiles.contains(m_folder->path("parts/shelf.tscn")));
    }

    void aPlainNodeBreaksTheChainOfTransforms()
    {
        const auto opened =
            read(scene("", "position = Vector2(5, 5)\n[node name='Group' type='Node' parent='.']\n"
                           "[node name='Flag' type='Marker2D' parent='Group']\nposition = Vector2(20, 30)\n"));
        VERIFY_OK(opened);
        QCOMPARE(godotEntityNamed(opened->level, "Flag").box.centre(), (Vec2{20, 30}));
    }

    void sceneTilesAreInstancedInTheirCells()
    {
        m_folder->write("coin.tscn", scene(rectangle(4, 4), body("Coin", "Area2D", "position = Vector2(1, 0)")));
        const auto opened = read(
            scene("[ext_resource type='PackedScene' path='res://coin.tscn' id='1']\n"
                  "[sub_resource type='TileSetScenesCollectionSource' id='things']\nscenes/2/scene = ExtResource('1')\n"
                      + tileSet({}, "sources/5 = SubResource('things')"),
                  layer({cell(3, 3, 0), {{2, 1}, {.source = 5, .alternative = 2}}})));
        VERIFY_OK(opened);
        QCOMPARE(godotEntityNamed(opened->level, "Coin").box, (Box{19, 10, 4, 4}));
    }

    void uidsFindFilesThatHaveMoved()
    {
        m_folder->write("project.godot", "config_version=5\n[application]\nrun/main_scene='uid://main'\n");
        m_folder->write("sheet.png.import", "[remap]\nuid='uid://picture'\n");
        m_folder->write("new/set.tres",
                        "[gd_resource type='TileSet' format=3 uid='uid://set']\n"
                            + tileSet()
                                  .replace("[sub_resource type='TileSet' id='set']", "[resource]")
                                  .replace("path='res://sheet.png'", "uid='uid://picture' path='res://old.png'"));
        m_folder->write("main.tscn",
                        scene("[ext_resource type='TileSet' uid='uid://set' path='res://set.tres' id='set']",
                              layer({cell(0, 0, 1)}).replace("SubResource", "ExtResource"))
                            .replace("format=3", "format=4 uid='uid://main'"));
        const auto opened = readLevelFile(m_folder->path("project.godot"));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "/");
        QCOMPARE(toQt(opened->level.tilesets->front().image), m_folder->path("sheet.png"));
    }

    void spritesShowTheirFrame()
    {
        const auto opened =
            read(scene("[ext_resource type='Texture2D' path='res://sheet.png' id='1']",
                       "[node name='Tree' type='Sprite2D' parent='.']\ntexture = ExtResource('1')\nhframes = 4\n"
                       "vframes = 2\nframe = 6\nposition = Vector2(20, 20)\nscale = Vector2(2, 3)\n"
                           + corner()));
        VERIFY_OK(opened);
        const Decal& picture = opened->level.layers->front().decals->front();
        QCOMPARE(picture.box, (Box{12, 8, 16, 24}));
        QCOMPARE(picture.rect, (Box{16, 8, 8, 8}));
        VERIFY_OK(levelFromJson(levelToJson(opened->level)));
    }

    void whatCannotBeReadIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        const QString self = "[ext_resource type='PackedScene' path='first.tscn' id='1']\n";
        QTest::newRow("Godot 3") << "[gd_scene load_steps=2 format=2]\n[node name='A' type='Node2D']"
                                 << "Godot 3";
        QTest::newRow("binary") << "RSRC\1\2"
                                << "binary";
        QTest::newRow("resource") << "[gd_resource type='TileSet' format=3]\n[resource]"
                                  << "not a scene";
        QTest::newRow("isometric") << scene(tileSet({}, "tile_shape = 1"), layer({cell(0, 0, 0)}))
                                   << "tile_shape: the tiles are isometric";
        QTest::newRow("hexagonal") << scene(tileSet({}, "tile_shape = 3"), layer({cell(0, 0, 0)})) << "hexagonal";
        QTest::newRow("cut off") << scene("", "position = Vector2(1,") << "line 4: the text ends too soon";
        QTest::newRow("wrong type") << scene("", "position = 'left'") << "line 4, position: expected a Vector2";
        QTest::newRow("merge conflict") << scene("", "<<<<<<< HEAD\nvisible = true") << "line 4: ";
        QTest::newRow("unknown id") << scene("", layer({cell(0, 0, 0)})) << "no SubResource with the id \"set\"";
        QTest::newRow("damaged cells") << scene(tileSet(), layer({}, "tile_map_data = PackedByteArray(0, 0, 1)"))
                                       << "damaged";
        QTest::newRow("missing tile set") << scene("[ext_resource type='TileSet' path='res://no.tres' id='set']",
                                                   layer({cell(0, 0, 0)}).replace("SubResource", "ExtResource"))
                                          << "no.tres: cannot be read";
        QTest::newRow("cycle") << scene(self, "[node name='Again' parent='.' instance=ExtResource('1')]")
                               << "contains itself";
        QTest::newRow("tile of itself") << scene(
            self + "[sub_resource type='TileSetScenesCollectionSource' id='s']\nscenes/0/scene = ExtResource('1')\n"
                + tileSet({}, "sources/1 = SubResource('s')"),
            layer({{{}, {.source = 1}}}))
                                        << "tile of itself";
        QTest::newRow("too wide") << scene(tileSet(), layer({cell(-9000, 0, 0), cell(0, 0, 0)})) << "limit of 8192";
        QTest::newRow("too deep") << scene("", "a = " + QString(100, '[')) << "nested past the limit";
        QTest::newRow("no level") << scene("", "") << "no tiles and no 2D bodies";
    }

    void whatCannotBeReadIsRefusedWithItsCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const auto opened = read(text);
        QVERIFY(!opened);
        QVERIFY2(toQt(opened.error().message()).contains(words), opened.error().message().c_str());
    }

    void instancesThatMultiplyMeetALimit()
    {
        m_folder->write("0.tscn", scene("", ""));
        QString text;
        for (int depth = 1; depth <= 4; ++depth) {
            QString nodes;
            for (int copy = 0; copy < 100; ++copy)
                nodes += QString("[node name='n%1' parent='.' instance=ExtResource('1')]\n").arg(copy);
            text =
                scene(QString("[ext_resource type='PackedScene' path='res://%1.tscn' id='1']").arg(depth - 1), nodes);
            m_folder->write(QString("%1.tscn").arg(depth), text);
        }
        const auto opened = read(text);
        QVERIFY(!opened && toQt(opened.error().message()).contains("limit of 200000 nodes"));
    }

    void whatIsLeftOutIsNamed()
    {
        const auto opened = read(
            scene("[ext_resource type='PackedScene' path='res://lost.tscn' id='1']\n" + tileSet() + rectangle(8, 8),
                  layer({cell(0, 0, 0), cell(1, 0, 7)}) + "[node name='Lost' parent='.' instance=ExtResource('1')]\n"
                      + body("Gate", "StaticBody2D", "rotation = 3.14159", "one_way_collision = true")
                      + body("Lift", "AnimatableBody2D", "position = Vector2(30, 30)")));
        VERIFY_OK(opened);
        for (const char* words :
             {"lost.tscn", "tiles that its tile set lacks", "\"Gate\" does not face up", "stand still"})
            QVERIFY2(warnsOf(*opened, words), words);
    }
};

TILESTEP_SUITE(GodotReaderTest);

} // namespace tilestep::test

#include "tst_godot_reader.moc"
