#pragma once

#include <tilestep/world/tile_rules.h>

namespace tilestep {

/// Answers a pattern's tests for all cells around one at once, as a bit for each.
class Neighbourhoods {
public:
    /// Those of the largest pattern, row by row: seven rows in the first word, and two in the second.
    using Bits = std::array<std::uint64_t, 2>;

    static void set(Bits& bits, Cell offset);

    /// The number of the question whether an id is `id`, or else is in `set`, which must outlive this.
    [[nodiscard]] int questionFor(TileId id, const std::set<TileId>* set);
    [[nodiscard]] bool answer(int question, TileId id) const
    {
        const Question& asked = m_questions[question];
        return asked.set ? asked.set->contains(id) : asked.id == id;
    }

    /// `ids` are those of `window`, row by row.
    void load(const CellRange& window, std::vector<TileId> ids);

    /// Goes to a cell of the window, and returns its id.
    TileId moveTo(Cell cell);

    /// The neighbours that lie beyond the window.
    [[nodiscard]] const Bits& outside() const { return m_outside; }

    /// The neighbours within the window for which the answer is yes.
    [[nodiscard]] const Bits& yeses(int question)
    {
        Question& asked = m_questions[question];
        if (asked.visit != m_visit)
            gather(question);
        return asked.yeses;
    }

private:
    struct Question {
        TileId id = 0;
        const std::set<TileId>* set = nullptr;
        std::vector<std::uint16_t> rows; ///< for each cell of the window, its row's bits; empty until needed
        Bits yeses{};
        std::int64_t visit = -1; ///< for which `yeses` holds
    };

    void gather(int question);

    std::vector<Question> m_questions;
    CellRange m_window;
    std::vector<TileId> m_ids;
    Cell m_cell; ///< from the window's corner
    std::int64_t m_visit = 0;
    Bits m_outside{};
};

} // namespace tilestep
