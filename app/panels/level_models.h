#pragma once

#include "document/edit_context.h"
#include "document/image_store.h"
#include "panels/table_model.h"

namespace tilestep {

/// The collision ids to choose from, each with its look and a solid toggle.
class PaletteModel : public TableModel {
    Q_OBJECT

public:
    PaletteModel(const EditContext& context, ImageStore& images, QObject* parent = nullptr);

    [[nodiscard]] TileId idAt(int row) const { return m_ids[row]; }
    [[nodiscard]] QModelIndex indexOf(TileId id) const;

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    Document& m_document;
    ImageStore& m_images;
    std::vector<TileId> m_ids;
};

class EntitiesModel : public TableModel {
    Q_OBJECT

public:
    explicit EntitiesModel(const Document& document, QObject* parent = nullptr);

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    Shared<std::vector<Entity>> m_entities;
};

/// "3 plank"
[[nodiscard]] QString idLabel(const TileMap& map, TileId id);

} // namespace tilestep
