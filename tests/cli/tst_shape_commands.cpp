#include "cli/program_user.h"
#include "support/suite.h"

namespace tilestep::test {

/// What the commands say of a level's collision shapes.
class ShapeCommandsTest : public QObject, ProgramUser {
    Q_OBJECT

    static bool holds(const QByteArray& text, const std::string& part) { return text.contains(quotes(part).c_str()); }

private slots:
    void init()
    {
        m_folder.emplace();
        write("level.json", "{'grid': [[0, 0], [0, 2]], 'entities': [{'name': 'hero', 'box': [2, 0, 4, 4], "
                            "'controller': 'platformer'}],"
                            " 'tiles': {'2': {'collision_shapes': [{'polygon': [[0, 16], [16, 0], [16, 16]]}]}},"
                            " 'collision_shapes': [{'name': 'wire', 'role': 'deadly', 'polyline': [[0, 8], [9, 8]]},"
                            "  {'blocks': ['enemy'], 'polyline': [[12, 0], [12, 9]]}]}");
    }

    void infoCountsThem()
    {
        QCOMPARE(execute({"info", "level.json"}), 0);
        QVERIFY2(m_out.contains("collision shapes: 2\ntiles with collision shapes: 1\n"), m_out);
        QCOMPARE(execute({"info", "level.json", "--json"}), 0);
        QVERIFY2(holds(m_out, "'collision_shapes': 2, 'tiles_with_collision_shapes': 1"), m_out);
    }

    void runNamesTheShapeThatKilled()
    {
        write("fall.json", "{'inputs': [{'frames': 10}]}");
        QCOMPARE(execute({"run", "level.json", "--replay", "fall.json"}), 0);
        QVERIFY2(holds(m_out, "'cause': 'shape', 'shape': 0, 'name': 'wire'"), m_out);
    }

    void theExportForPhysicsEnginesHasThemInConvexPiecesAndByGroup()
    {
        QCOMPARE(execute({"convert", "level.json", "out.json", "--shapes"}), 0);
        const QByteArray written = read("out.json");
        QVERIFY2(holds(written, "'convex': [{'points': [[16, 32], [32, 16], [32, 32]]}]"), written);
        QVERIFY2(written.indexOf("[[12, 0], [12, 9]]") > written.indexOf("enemy") && written.contains("enemy"),
                 written);
    }
};

TILESTEP_SUITE(ShapeCommandsTest);

} // namespace tilestep::test

#include "tst_shape_commands.moc"
