#include "ui/views/timeline/timelinelayers.h"

#include "core/analysis/tables/timeline.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QFileInfo>
#include <QJsonArray>

namespace oplens {
namespace {

/// The rank of the same number, or else the lowest.
Result<RankScenePtr> openBaseline(const Services& services, const QString& place, ProfilePtr base, int rank, Task& task)
{
    if (!base) {
        OPLENS_LET(run, services.opener.findOne(place, services.config.effective(), task));
        OPLENS_LET(opened, Opener::open(run, services.config.effective(run.location), task));
        base = opened;
    }
    const int id = std::ranges::binary_search(base->rankIds(), rank) ? rank : base->rankIds().front();
    OPLENS_LET(loaded, base->rank(id, task));
    return RankScene::build({&services.analysers, base, services.settingsOf(base->run())}, id, loaded, task);
}

} // namespace

TimelineLayers::TimelineLayers(Session& session, TimelineWidget& canvas)
    : QObject(&canvas)
    , m_session(session)
    , m_canvas(canvas)
{
}

TimelineLayers::Contents TimelineLayers::loadedRanks() const
{
    Contents loaded;
    for (const auto& [rank, entry] : m_canvas.scene().ranks) {
        if (entry.content && rank != Scene::baseline)
            loaded[rank] = entry.content;
    }
    return loaded;
}

void TimelineLayers::update(bool mayReadAllRanks)
{
    const Scene& scene = m_canvas.scene();
    if (!scene.isLoaded(scene.lead))
        return;
    if (mayReadAllRanks && scene.hasManyRanks() && !m_session.live() && m_session.offers(tables::arrivals))
        pairCalls();
    findPath();
    loadBaseline();
}

void TimelineLayers::pairCalls()
{
    const Scene& scene = m_canvas.scene();
    const RankScenePtr lead = scene.ranks.at(scene.lead).content;
    const RankScenePtr earlier = std::exchange(m_leadOfPairing, lead).lock();
    if (earlier == lead || (earlier && scene.pairedCalls)) // Or else the ranks were loaded again.
        return;
    m_pairingJob.start(std::bind_front(PairedCalls::of, lead->source),
                       [this](const Result<std::shared_ptr<const PairedCalls>>& calls) {
                           // The Cluster view says why, where collectives cannot be paired.
                           m_canvas.edit([&](Scene& edited) { edited.pairedCalls = calls.value_or(nullptr); });
                           emit changed();
                       });
}

void TimelineLayers::showPath(bool shows)
{
    m_showsPath = shows;
    m_pathJob.cancel();
    m_ranksOfPath.clear();
    m_canvas.edit([](Scene& scene) { scene.path.reset(); });
    findPath();
    emit changed();
}

void TimelineLayers::findPath()
{
    const Scene& scene = m_canvas.scene();
    if (!m_showsPath || !scene.isLoaded(scene.lead) || m_pathJob.isRunning()
        || (scene.path && m_ranksOfPath == loadedRanks()))
        return;
    m_ranksOfPath = loadedRanks();
    m_pathJob.start(std::bind_front(PathOverlay::of, scene.lead, m_ranksOfPath),
                    [this](const Result<std::shared_ptr<const PathOverlay>>& path) {
                        if (!path) {
                            showPath(false);
                            return emit m_session.problemOccurred(
                                tr("There is no critical path. %1").arg(path.error().message));
                        }
                        if (m_ranksOfPath == loadedRanks()) // Its pieces hold only in those snapshots.
                            m_canvas.edit([&](Scene& edited) { edited.path = *path; });
                        findPath();
                        emit changed();
                    });
}

void TimelineLayers::setBaseline(const QString& place)
{
    m_baselineJob.cancel();
    m_basePlace = place;
    m_base.reset();
    m_leadOfBaseline.reset();
    dropBaseline();
    m_canvas.edit([](Scene& scene) { scene.alignment.reset(); });
    loadBaseline();
    emit changed();
}

void TimelineLayers::dropBaseline()
{
    if (isAreaOnBaseline())
        m_canvas.select({});
    m_canvas.edit([](Scene& scene) { scene.ranks.erase(Scene::baseline); });
}

bool TimelineLayers::isAreaOnBaseline() const
{
    const auto& area = m_canvas.frame().area;
    return area && std::ranges::any_of(m_canvas.scene().allTracks(), [&area](const Row& row) {
               return row.rank == Scene::baseline && area->rows.contains(row.key);
           });
}

void TimelineLayers::loadBaseline()
{
    const Scene& scene = m_canvas.scene();
    if (m_basePlace.isEmpty() || !scene.isLoaded(scene.lead))
        return;
    const RankScenePtr lead = scene.ranks.at(scene.lead).content;
    const bool isThere = m_baselineJob.isRunning() || scene.isLoaded(Scene::baseline);
    if (std::exchange(m_leadOfBaseline, lead).lock() == lead || (m_session.live() && isThere))
        return;
    m_baselineJob.start(std::bind_front(openBaseline, std::cref(m_session.services()), m_basePlace, m_base, scene.lead),
                        [this](const Result<RankScenePtr>& content) {
                            if (!content) {
                                setBaseline({});
                                return emit m_session.problemOccurred(
                                    tr("The baseline cannot be opened. %1").arg(content.error().message));
                            }
                            m_base = (*content)->source.profile;
                            dropBaseline();
                            m_canvas.edit([&](Scene& edited) { edited.ranks[Scene::baseline].content = *content; });
                            if (!m_canvas.scene().alignment)
                                alignBaselineAt(m_canvas.visibleTime().begin + m_canvas.visibleTime().length() / 2);
                            m_canvas.scrollToRank(Scene::baseline);
                            emit changed();
                        });
}

void TimelineLayers::alignBaselineAt(Nanos time)
{
    const Scene& scene = m_canvas.scene();
    if (!scene.isLoaded(Scene::baseline) || !scene.isLoaded(scene.lead))
        return;
    const RankScene& own = scene.contentOf(scene.lead);
    const RankScene& base = scene.contentOf(Scene::baseline);
    const auto step = own.stepNear(scene.inRank(scene.lead, {time, time}).begin);
    if (!step || !base.typicalStep())
        return;
    const std::int64_t number = own.numberOfStep(*step);
    const bool hasSame = std::ranges::count(base.account->steps(), number, &PacedStep::number) > 0;
    m_canvas.edit([&](Scene& edited) {
        edited.alignment = {number, hasSame ? number : base.numberOfStep(*base.typicalStep())};
    });
    if (isAreaOnBaseline()) // It holds other slices now.
        m_canvas.selectArea(Area(*m_canvas.frame().area));
    emit changed();
}

QString TimelineLayers::statement() const
{
    const Scene& scene = m_canvas.scene();
    if (m_baselineJob.isRunning())
        return tr("Opening the baseline…");
    if (m_pathJob.isRunning())
        return tr("Finding the critical path…");
    if (scene.isLoaded(Scene::baseline)) {
        const QString name = QFileInfo(m_basePlace).fileName();
        return scene.alignment ? tr("Step %1 of the baseline %2 lies under step %3.")
                                     .arg(QString::number(scene.alignment->baselineStep), name,
                                          QString::number(scene.alignment->step))
                               : tr("The baseline %1 begins with this run.").arg(name);
    }
    if (!scene.hasManyRanks())
        return {};
    return !scene.sharesClock ? tr("Each rank begins at zero.")
         : scene.pairedCalls  ? tr("The ranks are aligned by their collectives.")
                              : tr("The ranks are aligned by their clocks.");
}

void TimelineLayers::addTo(QJsonObject& state) const
{
    if (m_showsPath)
        state["critical_path"] = true;
    if (m_basePlace.isEmpty())
        return;
    state["baseline"] = m_base ? m_base->run().location : m_basePlace;
    if (const auto& alignment = m_canvas.scene().alignment)
        state["aligned_steps"] = QJsonArray{qint64(alignment->step), qint64(alignment->baselineStep)};
}

void TimelineLayers::restore(const QJsonObject& state)
{
    if (state["critical_path"].toBool() != m_showsPath)
        showPath(!m_showsPath);
    // A saved view from someone else must not make us log in anywhere.
    if (const QString place = state["baseline"].toString(); place != m_basePlace)
        setBaseline(Opener::isRemote(place) ? QString() : place);
    if (const QJsonArray steps = state["aligned_steps"].toArray(); steps.size() == 2)
        m_canvas.edit([&steps](Scene& scene) { scene.alignment = {steps[0].toInteger(), steps[1].toInteger()}; });
}

} // namespace oplens
