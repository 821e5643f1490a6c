#include "document/document.h"
#include "document/layer_edits.h"
#include "support/suite.h"

namespace tilestep::test {

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void editThatChangesNothingIsNoStep()
    {
        Document document(blankLevel());
        document.edit("Paint", [](Level& level) { level.map.set({1, 1}, 0); });
        QCOMPARE(document.undoStack().count(), 0);
    }
};

TILESTEP_SUITE(DocumentTest);

} // namespace tilestep::test

#include "tst_document.moc"
