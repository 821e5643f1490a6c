#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/substep.h>

namespace tilestep::test {

class SubstepTest : public QObject {
    Q_OBJECT

private slots:
    void stopsFlushAgainstWall()
    {
        const Resolution end = resolveSubstep(sketch({"...#"}), {.box = {2, 2, 12, 12}, .delta = {40, 0}});
        QCOMPARE(end.box.x, 36.0);
        QCOMPARE(end.contacts, Contacts{Side::Right});
    }
};

TILESTEP_SUITE(SubstepTest);

} // namespace tilestep::test

#include "tst_substep.moc"
