#include "minimap.h"

#include <QMouseEvent>

namespace tilestep {

Minimap::Minimap(const Workbench& bench, EditCanvas& canvas, QWidget* parent)
    : QWidget(parent), m_bench(bench), m_canvas(canvas)
{
    setAccessibleName(tr("Minimap"));
    const auto repaint = qOverload<>(&QWidget::update);
    connect(&bench.document(), &Document::levelChanged, this, repaint);
    connect(&bench.images, &ImageStore::changed, this, repaint);
    connect(&bench.settings, &EditorSettings::changed, this, repaint);
    connect(&canvas, &MapView::viewportChanged, this, repaint);
}

Viewport Minimap::overview() const
{
    Viewport view{.size = size()};
    view.fit(m_bench.level().map.bounds(), 4);
    return view;
}

void Minimap::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_map.paint(painter, overview(), m_bench.level(), {Theme::of(palette()), m_bench.settings.values().look.map});
    OverlayPainter(painter, overview())
        .outline(intersection(m_canvas.viewport().visible(), m_bench.level().map.bounds()), {colors::kSweep});
}

void Minimap::mouseMoveEvent(QMouseEvent* event)
{
    m_canvas.centreOn(overview().toMap(event->position()));
}

} // namespace tilestep

#include "moc_minimap.cpp"
