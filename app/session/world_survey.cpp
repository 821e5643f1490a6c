#include "world_survey.h"

#include "formats/strings.h"

namespace tilestep {

WorldSurvey::WorldSurvey(const Document& document, Playback& playback) : m_document(document), m_playback(playback)
{
    connect(&document, &Document::projectChanged, this, [this](const Project& before) {
        const Project& after = *m_document.project();
        if ((!m_result && !isRunning()) || (!affectsPlay(before, after) && before.tests.reach == after.tests.reach))
            return;
        m_job.cancel();
        m_result.reset();
        m_isVoid = true;
        emit changed();
    });
}

void WorldSurvey::start()
{
    const Project& project = *m_document.project();
    m_fps = m_playback.takes().replay().fps;
    const auto simulation = Simulation::ofProject(project, m_fps, m_document.rules());
    if (!simulation)
        return emit m_playback.notice(toQt(simulation.error().message()));
    if (simulation->actors().empty() || !simulation->actors().front().is(ControllerType::Role::Player))
        return emit m_playback.notice(tr("First place a hero (N) in %1.").arg(toQt(project[project.start].name)));

    std::vector<Destination> goals;
    for (const std::string& name : project.tests.reach) {
        if (const auto goal = findDestination(*simulation, name))
            goals.push_back(*goal);
        else
            emit m_playback.notice(tr("The goal %1 is left out. %2").arg(toQt(name), toQt(goal.error().message())));
    }
    m_result.reset();
    m_isVoid = false;
    const auto deliver = [this](Survey found) {
        m_result = std::move(found);
        emit changed();
    };
    m_job.start([played = *simulation, goals](
                    const KeepGoing& keepGoing) { return survey(played, {.goals = goals, .keepGoing = keepGoing}); },
                deliver, [this] { emit changed(); });
    emit changed();
}

void WorldSurvey::clear()
{
    m_job.cancel();
    m_result.reset();
    m_isVoid = false;
    emit changed();
}

void WorldSurvey::showWayToRoom(int room)
{
    showWay(m_result->rooms[room], (*m_document.project())[room].name);
}

void WorldSurvey::showWayToKey(int key)
{
    showWay(m_result->keys[key].visit, m_result->keys[key].name);
}

void WorldSurvey::showSoftlock(int softlock)
{
    openAsTake(m_result->softlocks[softlock].inputs, tr("Softlock %1").arg(softlock + 1));
}

void WorldSurvey::showWay(const Survey::Visit& visit, const std::string& place)
{
    if (visit.outcome == ReachResult::Outcome::Reached)
        openAsTake(visit.inputs, tr("Way to %1").arg(toQt(place)));
    else if (visit.outcome == ReachResult::Outcome::Unreachable)
        emit m_playback.notice(tr("There is no way to %1.").arg(toQt(place)));
    else
        emit m_playback.notice(tr("No way to %1 was found, though there may be one.").arg(toQt(place)));
}

void WorldSurvey::openAsTake(const InputTrack& inputs, const QString& name)
{
    const Replay replay{.fps = m_fps, .inputs = inputs};
    if (m_playback.takes().replay() != replay)
        m_playback.open(replay, name);
    m_playback.seek(replay.inputs.size());
}

QString verdictOf(const Survey& survey, const Survey::Visit& visit)
{
    if (visit.outcome == ReachResult::Outcome::Unreachable)
        return WorldSurvey::tr("unreachable");
    if (visit.outcome == ReachResult::Outcome::NotFound)
        return WorldSurvey::tr("not found");
    QStringList proved;
    QStringList likely;
    for (const Survey::Need& need : visit.needs)
        (need.isProved ? proved : likely) << toQt(survey.keys[need.key].name);
    if (likely.empty())
        return proved.empty() ? WorldSurvey::tr("free") : WorldSurvey::tr("needs %1").arg(proved.join(", "));
    return proved.empty() ? WorldSurvey::tr("likely needs %1").arg(likely.join(", "))
                          : WorldSurvey::tr("needs %1, and likely %2").arg(proved.join(", "), likely.join(", "));
}

QString heldOn(const Survey::Visit& visit)
{
    QStringList items;
    for (const auto& [name, count] : visit.items)
        items << (count == 1 ? toQt(name) : QString("%1 ×%2").arg(toQt(name), QString::number(count)));
    return items.empty() ? QString() : WorldSurvey::tr("holds %1").arg(items.join(", "));
}

} // namespace tilestep
