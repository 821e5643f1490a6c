#include "frame_models.h"

#include "render/theme.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

#include <QFont>

namespace tilestep {
namespace {

auto stateRows(const Simulation::Actor& actor, const EntityState& state)
{
    const auto exact = [](double value) { return toQt(exactText(value)); };
    std::vector<std::pair<QString, QString>> rows{{"x", exact(state.position.x)},
                                                  {"y", exact(state.position.y)},
                                                  {"vx", exact(state.velocity.x)},
                                                  {"vy", exact(state.velocity.y)},
                                                  {"contacts", toQt(textOf(state.contacts))}};
    if (actor.resolver->grain == Resolver::Grain::Pixel)
        rows.insert(rows.end(), {{"grip", exact(state.grip)},
                                 {"ground pixels", exact(state.groundPixels)},
                                 {"wall pixels", exact(state.wallPixels)}});

    if (!actor.is(ControllerType::Role::Player))
        rows.emplace_back("alive", state.alive ? "true" : "false");
    for (std::size_t slot = 0; slot < actor.type->memory.size(); ++slot)
        rows.emplace_back(toQt(actor.type->memory[slot]), exact(state.memory[slot]));
    return rows;
}

QStandardItem* reasonItem(const Reason& reason)
{
    auto* item = new QStandardItem(toQt(reason.text));
    QFont font;
    font.setBold(reason.tone == Reason::Tone::Contact);
    font.setItalic(reason.tone == Reason::Tone::Miss);
    item->setFont(font);
    if (reason.tone != Reason::Tone::Plain)
        item->setBackground(faded(reason.tone == Reason::Tone::Contact ? colors::kContact : colors::kMiss, 0.16));
    for (const Reason& detail : reason.details)
        item->appendRow(reasonItem(detail));
    return item;
}

} // namespace

InspectorModel::InspectorModel(QObject* parent) : TableModel({tr("Field"), tr("Now"), tr("Was")}, parent) {}

void InspectorModel::show(const Recording& recording, const Moment& moment)
{
    m_now.clear();
    if (const auto entity = recording.entity()) {
        const Simulation::Actor& actor = recording.simulation().actors()[*entity];
        m_now = stateRows(actor, moment.state.entities[*entity]);
        m_before = stateRows(actor, moment.before);
    }
    refresh(m_now.size());
}

QVariant InspectorModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.row() >= std::ssize(m_now))
        return {};
    const auto& [field, now] = m_now[index.row()];
    const QString& before = m_before[index.row()].second;
    // The old value is there for a glance, so it gives way to the exact new one.
    if (role == Qt::DisplayRole && index.column() == Before && now != before && before.toDouble() != 0)
        return toQt(roundedText(before.toDouble()));
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole)
        return std::array{field, now, now != before ? before : QString()}[index.column()];
    if (now == before)
        return {};
    QFont bold;
    bold.setBold(true);
    if (role == Qt::FontRole && index.column() == Field)
        return bold;
    return role == Qt::BackgroundRole ? faded(colors::kSweep, 0.16) : QVariant();
}

void WhyModel::show(std::vector<Reason> reasons)
{
    clear();
    m_reasons = std::move(reasons);
    for (const Reason& reason : m_reasons)
        appendRow(reasonItem(reason));
}

const Reason& WhyModel::reasonAt(const QModelIndex& index) const
{
    return (index.parent().isValid() ? reasonAt(index.parent()).details : m_reasons)[index.row()];
}

QModelIndex WhyModel::indexOfStage(int stage) const
{
    for (int row = 0; row < std::ssize(m_reasons); ++row) {
        const std::vector<Reason>& stages = m_reasons[row].details;
        if (const auto found = std::ranges::find(stages, stage, &Reason::stage); found != stages.end())
            return index(static_cast<int>(found - stages.begin()), 0, index(row, 0));
    }
    return {};
}

} // namespace tilestep

#include "moc_frame_models.cpp"
