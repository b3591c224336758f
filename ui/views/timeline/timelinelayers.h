#pragma once

#include "ui/session/session.h"
#include "ui/views/timeline/scene.h"

#include <QJsonObject>

namespace oplens {

class TimelineWidget;

/// Works out what a timeline shows besides the ranks: their paired collectives, the critical path and a baseline run.
class TimelineLayers : public QObject {
    Q_OBJECT

public:
    TimelineLayers(Session& session, TimelineWidget& canvas);

    /// Brings them up to date with the scene's ranks. Pairing reads every rank of the job.
    void update(bool mayReadAllRanks);

    bool showsPath() const { return m_showsPath; }
    void showPath(bool shows);

    /// Empty for none.
    const QString& baseline() const { return m_basePlace; }
    void setBaseline(const QString& place);
    /// Lays the baseline's step of the same number, or else its typical one, under the step at this time of the axis.
    void alignBaselineAt(Nanos time);

    /// What is being worked out, or else how the runs and ranks are aligned. It may be empty.
    QString statement() const;
    void addTo(QJsonObject& state) const;
    void restore(const QJsonObject& state);

signals:
    void changed();

private:
    using Contents = std::map<int, std::shared_ptr<const RankTimeline>>;

    Contents loadedRanks() const;
    void pairCalls();
    void findPath();
    void loadBaseline();
    void dropBaseline();
    bool isAreaOnBaseline() const;

    Session& m_session;
    TimelineWidget& m_canvas;
    bool m_showsPath = false;
    QString m_basePlace;
    ProfilePtr m_base;
    /// The lead that each layer was last asked for, which stands for its profile and settings.
    std::weak_ptr<const RankScene> m_leadOfPairing;
    std::weak_ptr<const RankScene> m_leadOfBaseline;
    Contents m_ranksOfPath;
    Job m_pairingJob;
    Job m_pathJob;
    Job m_baselineJob;
};

} // namespace oplens
