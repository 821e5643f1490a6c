#pragma once

#include "document/edit_context.h"

#include <QWidget>

namespace tilestep {

/// The pattern of the rule in hand. A click asks for the chosen test, a right-click for its opposite, and the same
/// click again for nothing. The arrow keys, Space and Shift+Space do the same.
class PatternGrid : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PatternGrid)

public:
    /// `set` gets an index into the pattern.
    PatternGrid(const EditContext& context, std::function<CellTest()> chosen, std::function<void(int, CellTest)> set);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] int side() const { return m_context.tileRule() ? m_context.tileRule()->side() : 1; }
    [[nodiscard]] Cell cellAt(QPointF point) const;
    void toggle(bool opposite);

    const EditContext& m_context;
    std::function<CellTest()> m_chosen;
    std::function<void(int, CellTest)> m_set;
    Cell m_cursor;
};

} // namespace tilestep
