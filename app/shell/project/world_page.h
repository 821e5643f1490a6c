#pragma once

#include "canvas/world/world_view.h"

namespace tilestep {

/// The world view of a project, with its buttons above it and the survey's list beside it.
class WorldPage : public QWidget {
    Q_OBJECT

public:
    explicit WorldPage(const Workbench& bench, QWidget* parent = nullptr);

    [[nodiscard]] WorldView& view() const { return *m_view; }

private:
    WorldView* m_view;
};

} // namespace tilestep
