#include "frame_models.h"

#include "render/theme.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

#include <QFont>

namespace tilestep {
namespace {

QString yesOrNo(bool flag)
{
    return flag ? InspectorModel::tr("yes") : InspectorModel::tr("no");
}

QString inFrames(double value)
{
    return (value == 1 ? InspectorModel::tr("%1 frame") : InspectorModel::tr("%1 frames")).arg(toQt(exactText(value)));
}

QString modeName(double value)
{
    const auto tr = [](const char* text) { return InspectorModel::tr(text); };
    static const QStringList modes{tr("free"),    tr("jumping"),      tr("climbing"),
                                   tr("dashing"), tr("wall jumping"), tr("dropping")};
    return modes.value(floorToInt(value), toQt(exactText(value)));
}

QString keyNames(double value)
{
    QStringList keys;
    for (std::size_t action = 0; action < Rules::builtIn().actions.size(); ++action) {
        if (Input{static_cast<std::uint32_t>(floorToInt(value))}.has(static_cast<Action>(action)))
            keys << toQt(Rules::builtIn().actions[action]);
    }
    return keys.empty() ? InspectorModel::tr("none") : keys.join(", ");
}

/// A memory slot of a built-in controller, in words. Any other slot is shown as it is.
InspectorModel::Row memoryRow(const std::string& slot, double value)
{
    struct Wording {
        QString field;
        QString (*textOf)(double);
        QString meaning;
    };
    const auto tr = [](const char* text) { return InspectorModel::tr(text); };
    const auto exact = [](double number) { return toQt(exactText(number)); };
    const auto flag = [](double number) { return yesOrNo(number != 0); };
    const auto inPixels = [](double number) { return InspectorModel::tr("%1 px").arg(toQt(exactText(number))); };
    static const std::map<std::string_view, Wording> known{
        {"coyote", {tr("coyote time"), inFrames, tr("How much longer a jump counts as from the ground.")}},
        {"buffer", {tr("jump buffer"), inFrames, tr("How much longer a press of jump waits for the ground.")}},
        {"air_jumps_used", {tr("air jumps used"), exact, tr("Since it last stood or climbed.")}},
        {"mode", {tr("mode"), modeName, tr("What it is in the middle of.")}},
        {"timer", {tr("mode ends in"), inFrames, tr("What is left of a dash, a wall jump or a drop.")}},
        {"dash_used", {tr("dash used"), flag, tr("Since it last stood or climbed.")}},
        {"keys_held", {tr("keys held"), keyNames, tr("The input of this frame.")}},
        {"started", {tr("started"), flag, tr("Whether it has had a frame since it spawned.")}},
        {"frames_left", {tr("step ends in"), inFrames, tr("What is left of the glide to its cell.")}},
        {"progress", {tr("along route"), inPixels, tr("How far it is into its round trip.")}},
        {"turned", {tr("turned round"), flag, tr("Whether it walks against its first direction.")}},
        {"spent", {tr("spent"), flag, tr("Whether it has hit a wall and is about to go.")}}};
    const Wording wording = known.contains(slot) ? known.at(slot) : Wording{toQt(slot), exact};
    return {wording.field, wording.textOf(value),
            tr("%1 A replay calls it %2.").arg(wording.meaning, toQt(slot)).trimmed()};
}

std::vector<InspectorModel::Row> stateRows(const Simulation::Actor& actor, const EntityState& state)
{
    const auto exact = [](double value) { return toQt(exactText(value)); };
    std::vector<InspectorModel::Row> rows{{"x", exact(state.position.x)},
                                          {"y", exact(state.position.y)},
                                          {"vx", exact(state.velocity.x)},
                                          {"vy", exact(state.velocity.y)},
                                          {"contacts", toQt(textOf(state.contacts))}};
    if (actor.resolver->grain == Resolver::Grain::Pixel)
        rows.insert(rows.end(), {{"grip", exact(state.grip)},
                                 {"ground pixels", exact(state.groundPixels)},
                                 {"wall pixels", exact(state.wallPixels)}});

    if (!actor.is(ControllerType::Role::Player))
        rows.push_back({"alive", yesOrNo(state.alive)});
    for (std::size_t slot = 0; slot < actor.type->memory.size(); ++slot)
        rows.push_back(memoryRow(actor.type->memory[slot], state.memory[slot]));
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
    const auto& [field, now, meaning] = m_now[index.row()];
    const QString& before = m_before[index.row()].value;
    if (role == Qt::ToolTipRole && index.column() == Field && !meaning.isEmpty())
        return meaning;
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
