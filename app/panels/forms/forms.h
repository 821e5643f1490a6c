#pragma once

#include "canvas/workbench.h"
#include "form.h"

// What the Properties panel shows for each kind of subject.

namespace tilestep {

void fillLevelForm(Form& form, const Workbench& bench);

/// The current art layer.
void fillLayerForm(Form& form, const Workbench& bench);

/// The selected picture, followed by its layer.
void fillPictureForm(Form& form, const Workbench& bench);

/// The fields of a collision id. `art` gives the picture to show its shape over.
void fillTileForm(Form& form, const Workbench& bench, TileId id, const Form::Get<QImage>& art = {});

/// The selected tiles of the chosen sheet, followed by the id that they name.
void fillSheetForm(Form& form, const Workbench& bench);

/// Shows the first of the selected entities, and changes all of them.
void fillEntityForm(Form& form, const Workbench& bench);

/// The chosen type, which all of its instances follow.
void fillTypeForm(Form& form, const Workbench& bench);

// The rows that an entity and a type share.
struct EntityAccess;
/// Its controller, its rules, and how it meets others.
void addBehaviourRows(const EntityAccess& access);
void addSpriteRows(const EntityAccess& access);
void addMaskRows(const EntityAccess& access);
/// The properties that are no fields of the type.
void addOtherProperties(const EntityAccess& access);

/// Shows the first of the selected collision shapes, and changes all of them.
void fillShapeForm(Form& form, const Workbench& bench);

/// Reads and changes the collision shapes of a tile.
struct TileShapesAccess {
    Form::Get<std::vector<CollisionShape>> shapes;
    Form::Set<std::vector<CollisionShape>> setShapes;
    Form::Get<Vec2> size;
    Form::Get<QImage> art; ///< may be null
};

/// The rows differ by whether there are any shapes.
void addTileShapeRows(Form& form, const TileShapesAccess& tile);

/// The entity groups that something is solid for; absent for all.
using BlockedGroups = std::optional<std::vector<std::string>>;
void addGroupsRow(Form& form, const QString& label, const Form::Get<BlockedGroups>& get,
                  const Form::Set<const BlockedGroups&>& set);

/// The id that all of the selected sheet tiles name, if they agree on one.
[[nodiscard]] std::optional<TileId> commonCollision(const EditContext& context);

} // namespace tilestep
