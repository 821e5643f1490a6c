#pragma once

#include "document/edit_context.h"
#include "panels/table_model.h"

namespace tilestep {

/// The collision ids to choose from, each with its look and a solid toggle.
class PaletteModel : public TableModel {
    Q_OBJECT

public:
    explicit PaletteModel(const EditContext& context, QObject* parent = nullptr);

    [[nodiscard]] TileId idAt(int row) const { return m_ids[row]; }
    [[nodiscard]] QModelIndex indexOf(TileId id) const;

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    Document& m_document;
    std::vector<TileId> m_ids;
};

/// The layers from top to bottom, with the collision grid among them.
class LayersModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Locked, Collides };

    explicit LayersModel(Document& document, QObject* parent = nullptr);

    /// An art layer's index, or kCollisionLayer.
    [[nodiscard]] int layerAt(int row) const;
    [[nodiscard]] int rowOf(int layer) const;

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    Document& m_document;
    Shared<std::vector<ArtLayer>> m_layers;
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
