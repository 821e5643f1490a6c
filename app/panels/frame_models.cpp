#include "frame_models.h"

#include "render/theme.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>
#include <tilestep/sim/rule_book.h>
#include <tilestep/trace/sentences.h>

#include <QFont>

namespace tilestep {
namespace {

QString yesOrNo(bool flag)
{
    return flag ? InspectorModel::tr("yes") : InspectorModel::tr("no");
}

QString textOfMemory(double value, const MemoryLabel& label, const Rules& rules)
{
    const QString number = toQt(exactText(value));
    switch (label.unit) {
    case MemoryLabel::Unit::Frames:
        return (value == 1 ? InspectorModel::tr("%1 frame") : InspectorModel::tr("%1 frames")).arg(number);
    case MemoryLabel::Unit::Pixels: return InspectorModel::tr("%1 px").arg(number);
    case MemoryLabel::Unit::Flag: return yesOrNo(value != 0);
    case MemoryLabel::Unit::None:
        return value >= 0 && value < static_cast<double>(label.values.size()) ? toQt(label.values[floorToInt(value)])
                                                                              : number;
    case MemoryLabel::Unit::Keys: break;
    }
    QStringList keys;
    for (std::size_t action = 0; action < rules.actions.size(); ++action) {
        if (Input{static_cast<std::uint32_t>(floorToInt(value))}.has(static_cast<Action>(action)))
            keys << toQt(rules.actions[action]);
    }
    return keys.empty() ? InspectorModel::tr("none") : keys.join(", ");
}

std::vector<InspectorModel::Row> stateRows(const Simulation::Actor& actor, const EntityState& state,
                                           const std::vector<InspectorModel::Row>& ofWorld, const Rules& rules)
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
    rows.insert(rows.end(), ofWorld.begin(), ofWorld.end());
    for (std::size_t slot = 0; slot < actor.type->memory.size(); ++slot) {
        const std::string& name = actor.type->memory[slot];
        const MemoryLabel label =
            slot < actor.type->memoryLabels.size() ? actor.type->memoryLabels[slot] : MemoryLabel{name};
        if (label.name.empty())
            continue;
        rows.push_back({toQt(label.name), textOfMemory(state.memory[slot], label, rules),
                        InspectorModel::tr("%1 A replay calls it %2.").arg(toQt(label.help), toQt(name)).trimmed()});
    }
    return rows;
}

/// What rules can change in this level. The rows are the same in every frame.
std::vector<InspectorModel::Row> worldRows(const Recording& recording, const EntityState& state, int frame)
{
    const Simulation& simulation = recording.simulation();
    const RuleBook& book = simulation.ruleBook();
    std::vector<InspectorModel::Row> rows;
    const Simulation::Actor& actor = recording.actor();
    if (!actor.entity->present || (!book.reacting().empty() && !actor.is(ControllerType::Role::Player)))
        rows.push_back({"present", yesOrNo(state.present)});
    if (!actor.is(ControllerType::Role::Player))
        return rows;

    const Holdings& held = recording.holdingsAt(frame);
    for (const std::string& item : simulation.items())
        rows.push_back({toQt(item), QString::number(held.items.contains(item) ? held.items.at(item) : 0),
                        InspectorModel::tr("How many of this item are held.")});
    if (std::ranges::any_of(recording.holdings(), [](const Holdings& any) { return any.checkpoint.has_value(); }))
        rows.push_back({"checkpoint",
                        !held.checkpoint
                            ? InspectorModel::tr("none")
                            : toQt(simulation.project() ? simulation.project()->nameOf(*held.checkpoint)
                                                        : simulation.level().entities[held.checkpoint->entity].name),
                        InspectorModel::tr("Where it returns after a death.")});

    const Object own = actor.entity->activeFields();
    for (const Setting& field : actor.type->fields) {
        if (std::ranges::count(book.changes(), field.name, &Object::Member::first) == 0)
            continue;
        Value value = Settings(actor.type->fields, own).value(field.name);
        for (const auto [player, change] : held.tunings) {
            if (player == recording.entity() && book.changes()[change].first == field.name)
                value = book.changes()[change].second;
        }
        rows.push_back({toQt(field.name), toQt(toJsonLine(value)), InspectorModel::tr("A field that a rule can set.")});
    }
    return rows;
}

/// A row for each member of what an engine or a game keeps, with its value in `shown`, which may lack it.
void addOutsideRows(std::vector<InspectorModel::Row>& rows, const Value& state, const Value& shown)
{
    const auto textOfValue = [](const Value* value) {
        if (!value || value->isNull())
            return QString();
        return toQt(value->as<std::string>() ? *value->as<std::string>() : toJsonLine(*value));
    };
    const QString meaning = InspectorModel::tr("From the game's own state.");
    if (const auto* members = state.as<Object>()) {
        for (const auto& [name, value] : *members)
            rows.push_back(
                {toQt(name), textOfValue(shown.as<Object>() ? shown.as<Object>()->find(name) : nullptr), meaning});
    } else if (!state.isNull()) {
        rows.push_back({"state", textOfValue(&shown), meaning});
    }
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

void InspectorModel::show(const Recording& recording, const FrameSnapshot& snapshot)
{
    m_now.clear();
    m_before.clear();
    if (snapshot.report.trace) {
        const auto rowsOf = [&](const EntityState& state, int frame) {
            return stateRows(recording.actor(), state, worldRows(recording, state, frame),
                             recording.simulation().rules());
        };
        m_now = rowsOf(snapshot.played().entities[snapshot.report.trace->entity], snapshot.state.frame);
        m_before = rowsOf(snapshot.before, snapshot.state.frame - 1);
    }
    if (const std::optional<EntityTrace>& trace = snapshot.report.trace) {
        addOutsideRows(m_now, trace->state, trace->state);
        addOutsideRows(m_before, trace->state, trace->stateBefore);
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
    const QString text = std::array{field, now, now != before ? before : QString()}[index.column()];
    if (role == Qt::DisplayRole && index.column() != Field && text.toDouble() != 0)
        return toQt(roundedText(text.toDouble(), 3));
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole)
        return text;
    if (role == kCopiedRole)
        return index.column() == Before ? before : now;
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
