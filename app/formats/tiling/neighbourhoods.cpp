#include "neighbourhoods.h"

namespace tilestep {
namespace {

constexpr int kPatternSide = TileRule::kLargestSide;
constexpr int kPatternRadius = kPatternSide / 2;

void addPatternRow(Neighbourhoods::Bits& bits, int offset, std::uint64_t row)
{
    constexpr int kRowsInWord = 64 / kPatternSide;
    const int index = offset + kPatternRadius;
    bits[index / kRowsInWord] |= row << (index % kRowsInWord * kPatternSide);
}

} // namespace

void Neighbourhoods::set(Bits& bits, Cell offset)
{
    addPatternRow(bits, offset.row, std::uint64_t{1} << (offset.col + kPatternRadius));
}

int Neighbourhoods::questionFor(TileId id, const std::set<TileId>* set)
{
    const auto found = std::ranges::find_if(
        m_questions, [&](const Question& known) { return known.set == set && (set || known.id == id); });
    const auto number = static_cast<int>(found - m_questions.begin());
    if (found == m_questions.end())
        m_questions.push_back({id, set});
    return number;
}

void Neighbourhoods::load(const CellRange& window, std::vector<TileId> ids)
{
    m_window = window;
    m_ids = std::move(ids);
    for (Question& question : m_questions)
        question.rows.clear();
}

TileId Neighbourhoods::moveTo(Cell cell)
{
    ++m_visit;
    m_cell = cell - m_window.first;
    m_outside = {};
    if (!m_window.grown(-kPatternRadius).contains(cell)) {
        constexpr unsigned kWholeRow = (1U << kPatternSide) - 1;
        const int before = std::max(kPatternRadius - m_cell.col, 0);
        const int after = std::max(cell.col + kPatternRadius - m_window.last.col, 0);
        const unsigned inside = kWholeRow >> (before + after) << before;
        for (int offset = -kPatternRadius; offset <= kPatternRadius; ++offset)
            addPatternRow(m_outside, offset,
                          m_window.contains(cell + Cell{0, offset}) ? kWholeRow & ~inside : kWholeRow);
    }
    return m_ids[m_cell.row * m_window.cols() + m_cell.col];
}

void Neighbourhoods::gather(int question)
{
    Question& asked = m_questions[question];
    const int cols = m_window.cols();
    if (asked.rows.empty()) {
        asked.rows.resize(m_ids.size());
        for (int start = 0; start < std::ssize(m_ids); start += cols) {
            unsigned row = 0;
            for (int col = 0; col < cols + kPatternRadius; ++col) {
                row = row >> 1U | (col < cols && answer(question, m_ids[start + col]) ? 1U << (kPatternSide - 1) : 0);
                if (col >= kPatternRadius)
                    asked.rows[start + col - kPatternRadius] = static_cast<std::uint16_t>(row);
            }
        }
    }
    asked.visit = m_visit;
    asked.yeses = {};
    const int last = std::min(m_cell.row + kPatternRadius, m_window.rows() - 1);
    for (int row = std::max(m_cell.row - kPatternRadius, 0); row <= last; ++row)
        addPatternRow(asked.yeses, row - m_cell.row, asked.rows[row * cols + m_cell.col]);
}

} // namespace tilestep
