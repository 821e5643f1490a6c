#pragma once

#include "playback/job.h"
#include "playback/playback.h"

#include <tilestep/analysis/survey.h>

namespace tilestep {

/// The survey of a project, which is made in the background. An edit that affects play makes it void.
class WorldSurvey : public QObject {
    Q_OBJECT

public:
    WorldSurvey(const Document& document, Playback& playback);

    /// A notice says so if there is nothing to survey, or a goal cannot be found.
    void start();
    /// Throws away the result, or the work that is under way.
    void clear();

    [[nodiscard]] bool isRunning() const { return m_job.isRunning(); }
    /// From 0 to 1.
    [[nodiscard]] double progress() const { return m_job.progress(); }
    /// Its rooms and entities are those of the document's project.
    [[nodiscard]] const std::optional<Survey>& result() const { return m_result; }
    /// Whether there was a survey until an edit made it void.
    [[nodiscard]] bool isVoid() const { return m_isVoid; }

    /// Each makes a way of the result a take, and stops on its last frame. A notice says so if there is none.
    void showWayToRoom(int room);
    void showWayToKey(int key);
    void showSoftlock(int softlock);

signals:
    void changed();

private:
    void showWay(const Survey::Visit& visit, const std::string& place);
    void openAsTake(const InputTrack& inputs, const QString& name);

    const Document& m_document;
    Playback& m_playback;
    double m_fps = 60;
    std::optional<Survey> m_result;
    bool m_isVoid = false;
    Job<Survey> m_job;
};

/// A few words on whether a place can be got to, such as "free" or "needs boots, likely key".
[[nodiscard]] QString verdictOf(const Survey& survey, const Survey::Visit& visit);
/// Such as "holds key, coin ×3". Empty if there are no items.
[[nodiscard]] QString heldOn(const Survey::Visit& visit);

} // namespace tilestep
