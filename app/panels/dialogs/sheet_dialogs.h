#pragma once

#include "canvas/workbench.h"

class QWidget;

namespace tilestep {

/// Asks how to cut an image into tiles, with a live preview, and adds it as a tileset. A level with no art layer gets
/// one. With no `path` it first asks for the image.
void addTilesetFromImage(QWidget* parent, const Workbench& bench, QString path = {});

/// The same dialog, for the chosen tileset.
void recutChosenTileset(QWidget* parent, const Workbench& bench);

/// Works out a shape for each selected tile of the chosen sheet from its alpha, or for every tile if at most one is
/// selected, and lets the user review them before they are applied.
void deriveCollisionFromArt(QWidget* parent, const Workbench& bench);

/// Asks for the layout of a terrain whose top-left tile is the first that is selected, and adds it.
void addTerrain(QWidget* parent, const Workbench& bench);

} // namespace tilestep
