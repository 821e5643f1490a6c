#include "fuzz/readers.h"
#include "support/suite.h"

#include <QDir>

namespace tilestep::test {

class FuzzSeedsTest : public QObject {
    Q_OBJECT

private slots:
    /// A fuzzer aborts on a fault, which fails the suite.
    void everyReaderSurvivesEverySeedAndItsFirstHalf()
    {
        const QFileInfoList seeds = QDir(TILESTEP_SOURCE_DIR "/tests/fuzz/seeds").entryInfoList(QDir::Files);
        QVERIFY(seeds.size() >= 8);
        const QtMessageHandler handler = qInstallMessageHandler(nullptr);
        for (const QFileInfo& seed : seeds) {
            QFile file(seed.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const std::string bytes = file.readAll().toStdString();
            for (const auto fuzz : {fuzzLevel, fuzzReplay, fuzzQuery, fuzzTmx, fuzzTmj, fuzzLdtk, fuzzSimple, fuzzOgmo,
                                    fuzzFusion, fuzzPico8, fuzzAseprite, fuzzGodot, fuzzTable, fuzzText, fuzzImage,
                                    fuzzProject, fuzzWorld, fuzzLdtkWorld}) {
                fuzz(bytes);
                fuzz(bytes.substr(0, bytes.size() / 2));
            }
        }
        qInstallMessageHandler(handler);
    }
};

TILESTEP_SUITE(FuzzSeedsTest);

} // namespace tilestep::test

#include "tst_fuzz_seeds.moc"
