#include "suite.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <map>

#include TILESTEP_APPLICATION_H

namespace tilestep::test {
namespace {

auto& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> byName;
    return byName;
}

} // namespace

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> create)
{
    return suites().emplace(QFileInfo(file).baseName().remove("tst_"), std::move(create)).second;
}

} // namespace tilestep::test

/// Usage: PROGRAM [SUITE] [Qt Test options]. With no suite, all of them run.
int main(int argc, char** argv)
{
    // Tests never touch the user's settings or screen.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit());
    qputenv("XDG_RUNTIME_DIR", home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("TILESTEP_TEST_PLATFORM", "offscreen").toLocal8Bit());
    const TILESTEP_APPLICATION application(argc, argv);
    QCoreApplication::setOrganizationName("tilestep-tests");

    QStringList arguments = QCoreApplication::arguments();
    const QString chosen = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    if (!chosen.isEmpty() && !tilestep::test::suites().contains(chosen))
        qFatal("There is no suite named %s.", qPrintable(chosen));

    int failures = 0;
    for (const auto& [name, create] : tilestep::test::suites()) {
        if (chosen.isEmpty() || name == chosen)
            failures += QTest::qExec(create().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}
