#pragma once

#include <QCoreApplication>
#include <QStringList>

#include <optional>
#include <vector>

namespace tilestep {

class Document;

/// All that can be found by name in a level or a project, as it was when the index was made.
class SearchIndex {
    Q_DECLARE_TR_FUNCTIONS(SearchIndex)

public:
    struct Entry {
        enum class Kind : std::uint8_t { Room, Type, Placing, Entity, Item };

        Kind kind = Kind::Entity;
        std::string name;          ///< of the room, the type, the entity or the item
        QString title;             ///< such as "Entity: hall/door"
        QString detail;            ///< such as "type coin" or "spends 1"
        int room = 0;              ///< 0 in a level alone
        std::optional<int> entity; ///< for an item, the one whose rules use it
        QString searched;          ///< the title and the detail, in one letter case
    };

    explicit SearchIndex(const Document& document);

    /// The entries that have each word of `text`. First come those whose name is all of it, of which there are
    /// `exactCount`. Within a kind, the room in hand comes first.
    struct Matches {
        std::vector<const Entry*> entries;
        std::ptrdiff_t exactCount = 0;
    };
    [[nodiscard]] Matches find(const QString& text) const;

private:
    std::vector<Entry> m_entries;
};

} // namespace tilestep
