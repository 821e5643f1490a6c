#include "pattern_grid.h"

#include "canvas/map_view.h"
#include "rule_pictures.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace tilestep {

PatternGrid::PatternGrid(const EditContext& context, std::function<CellTest()> chosen,
                         std::function<void(int, CellTest)> set)
    : m_context(context), m_chosen(std::move(chosen)), m_set(std::move(set))
{
    constexpr int kPixels = 126;
    setFixedSize(kPixels, kPixels);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAccessibleName(tr("Pattern"));
    setAccessibleDescription(
        tr("The arrow keys choose a cell. Space asks for the test, Shift+Space for its opposite."));
    connect(&context, &EditContext::changed, this, qOverload<>(&QWidget::update));
}

Cell PatternGrid::cellAt(QPointF point) const
{
    const auto lineAt = [&](double pixel) { return std::clamp(floorToInt(pixel * side() / width()), 0, side() - 1); };
    return {lineAt(point.x()), lineAt(point.y())};
}

bool PatternGrid::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        event->setAccepted(key.key() == Qt::Key_Space || stepOfArrowKey(key));
    }
    if (event->type() != QEvent::ToolTip || !m_context.tileRule())
        return QWidget::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    const Cell cell = cellAt(help.pos());
    const QString label =
        labelOfTest(m_context.level().map, m_context.tileRule()->pattern[cell.row * side() + cell.col]);
    QToolTip::showText(help.globalPos(), "<p>" + label.toHtmlEscaped() + "</p>", this);
    return true;
}

void PatternGrid::paintEvent(QPaintEvent* /*event*/)
{
    const TileRule* rule = m_context.tileRule();
    if (!rule)
        return;
    QPainter painter(this);
    const double step = 1.0 * width() / side();
    const auto rectOf = [&](Cell cell) {
        return QRectF(cell.col * step, cell.row * step, step, step).adjusted(1, 1, -1, -1);
    };
    painter.fillRect(rect(), palette().mid());
    for (const Cell cell : CellRange{{}, {side() - 1, side() - 1}}) {
        painter.fillRect(rectOf(cell), palette().base());
        paintCellTest(painter, rectOf(cell), m_context.level().map, rule->pattern[cell.row * side() + cell.col]);
    }
    painter.setPen(QPen(palette().text(), 2));
    painter.drawRect(rectOf({side() / 2, side() / 2}));
    painter.setPen(QPen(palette().highlight(), 2, Qt::DotLine));
    if (hasFocus())
        painter.drawRect(rectOf(m_cursor));
}

void PatternGrid::toggle(bool opposite)
{
    if (!m_context.tileRule() || std::max(m_cursor.col, m_cursor.row) >= side())
        return;
    const int index = m_cursor.row * side() + m_cursor.col;
    CellTest test = m_chosen();
    test.negated = test.negated != opposite;
    m_set(index, m_context.tileRule()->pattern[index] == test ? CellTest() : test);
}

void PatternGrid::mousePressEvent(QMouseEvent* event)
{
    m_cursor = cellAt(event->position());
    toggle(event->button() == Qt::RightButton);
}

void PatternGrid::keyPressEvent(QKeyEvent* event)
{
    if (const auto step = stepOfArrowKey(*event)) {
        m_cursor = {std::clamp(m_cursor.col + step->col, 0, side() - 1),
                    std::clamp(m_cursor.row + step->row, 0, side() - 1)};
        update();
    } else if (event->key() == Qt::Key_Space) {
        toggle(event->modifiers().testFlag(Qt::ShiftModifier));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace tilestep
