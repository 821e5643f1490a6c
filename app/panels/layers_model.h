#pragma once

#include "document/document.h"
#include "document/edits/layer_edits.h"
#include "panels/table_model.h"

namespace tilestep {

/// The layers from top to bottom, with the collision grid among them, and a heading over each group.
class LayersModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Locked, Collides };

    explicit LayersModel(Document& document, QObject* parent = nullptr);

    /// An art layer's index, or kCollisionLayer. A heading stands for the top layer of its group.
    [[nodiscard]] int layerAt(int row) const { return rowAt(row).layers.last; }
    [[nodiscard]] LayerRun layersAt(int row) const { return rowAt(row).layers; }
    [[nodiscard]] std::string groupAt(int row) const { return rowAt(row).group; }
    [[nodiscard]] bool isHeading(int row) const { return !rowAt(row).group.empty(); }

    /// That of its heading, if its group is folded.
    [[nodiscard]] int rowOf(int layer) const;

    /// Folds the group of a heading, or unfolds it.
    void toggleFolding(int row);

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Row {
        LayerRun layers;
        std::string group; ///< of a heading: its whole path
        int depth = 0;
    };

    [[nodiscard]] Row rowAt(int row) const;
    void listRows();
    void listLayers(LayerRun run, const std::string& within, int depth);

    Document& m_document;
    Shared<std::vector<ArtLayer>> m_layers;
    std::vector<Row> m_rows;
    std::set<std::string> m_folded;
};

} // namespace tilestep
