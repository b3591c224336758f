#include "ui/export/reportbuilder.h"

#include "core/analysis/tables/findings.h"
#include "ui/export/picture.h"
#include "ui/kit/theme/theme.h"
#include "ui/session/savedview.h"

#include <QTimer>

namespace oplens {

ReportBuilder::ReportBuilder(std::unique_ptr<Stage> stage, const ViewRegistry& views, const ReportChoices& choices,
                             std::function<void(Report)> done)
    : m_stage(std::move(stage))
    , m_types(views.types())
    , m_chosen(choices.views)
    , m_report{choices.format, choices.mostRows.value_or(choices.format == ReportFormat::Workbook   ? 100'000
                                                         : choices.format == ReportFormat::Markdown ? 10
                                                                                                    : 25)}
    , m_done(std::move(done))
{
    if (m_chosen) // The first view gives the summary.
        m_types.erase(std::remove_if(m_types.begin() + 1, m_types.end(),
                                     [this](const ViewType& type) { return !m_chosen->contains(type.id); }),
                      m_types.end());
    else
        std::erase_if(m_types, [this](const ViewType& type) {
            return type.needsQuestion && !m_stage->states().contains(type.id);
        });
    QTimer::singleShot(0, &m_stage->session(), [this] { openNextView(); });
}

void ReportBuilder::openNextView()
{
    while (m_nextType < m_types.size() && !m_types[m_nextType].hasDataIn(m_stage->session()))
        ++m_nextType;
    if (m_nextType == m_types.size())
        return finish();
    m_seenSections.clear();
    m_firstChapterOfView = m_report.chapters.size();
    m_stage->open(m_types[m_nextType++]);
    m_stage->whenSettled([this] { collectSection(); });
}

void ReportBuilder::collectSection()
{
    using Choice = Segments::Choice;
    const ViewContent content = m_stage->content();
    addChapter(content);

    // The last control lies innermost, so its sections are finished before an outer one moves on.
    const auto keyOf = [](const Choice& choice) { return QString::number(quintptr(choice.control)) + '/' + choice.id; };
    const Choice* next = nullptr;
    for (const Choice& choice : content.choices) {
        if (choice.isCurrent)
            m_seenSections << keyOf(choice);
        if (choice.isSection && !m_seenSections.contains(keyOf(choice)) && (!next || next->control != choice.control))
            next = &choice;
    }
    if (!next) {
        if (m_nextType == 1)
            takeSummary();
        if (const QString conclusion = m_stage->conclusion(); !conclusion.isEmpty())
            m_report.summary.push_back({m_types[m_nextType - 1].title, {conclusion}});
        return openNextView();
    }
    m_seenSections << keyOf(*next);
    next->choose();
    m_stage->whenSettled([this] { collectSection(); });
}

void ReportBuilder::addChapter(const ViewContent& content)
{
    const ViewType& type = m_types[m_nextType - 1];
    QStringList titles{type.title};
    for (const Segments::Choice& choice : content.choices) {
        if (!choice.isCurrent || !choice.isSection || titles.contains(choice.title))
            continue;
        if (titles.size() > 1 && choice.title.startsWith(titles.last())) // As in "FLOPs · FLOPs a second".
            titles.removeLast();
        titles << choice.title;
    }
    std::vector<Part> parts = content.mainParts();
    if (std::ranges::all_of(parts, &Part::isBlank)) {
        m_report.omissions.emplace_back(titles.join(" · "), textOf(parts));
        return;
    }

    // Another view is all about this section, and has its charts.
    const QStringList shown = content.currentIds();
    if (std::ranges::any_of(m_types, [&](const ViewType& other) {
            return &other != &type && shown.contains(other.id) && type.analysers.contains(other.id)
                && other.hasDataIn(m_stage->session());
        }))
        std::erase_if(parts, std::mem_fn(&Part::as<const Picture*>));

    const TemporaryTheme light(false);
    const QSize room = chartRoomIn(m_report.format);
    for (Part& part : parts) {
        if (const auto* picture = part.as<const Picture*>())
            part.content = drawChart(part, room.boundedTo({room.width(), (*picture)->pictureHeight(room.width())}));
        part.widget = nullptr;
        if (titles.contains(part.title))
            part.title.clear();
    }
    dropRepetitions(parts);
    if (!parts.empty())
        m_report.chapters.push_back(
            {titles.join(" · "), titles.join(' '), std::move(parts), requestOf(type, m_stage->session(), shown)});
}

/// What stays on screen while the sections change is reported once, and so is a chart that the view before has too.
void ReportBuilder::dropRepetitions(std::vector<Part>& parts) const
{
    const std::vector<Report::Chapter>& chapters = m_report.chapters;
    for (std::size_t index = 0; index < chapters.size(); ++index) {
        const bool isOfThisView = index >= m_firstChapterOfView;
        if (!isOfThisView && (index + 1 < chapters.size() || parts.size() == 1))
            continue;
        for (const Part& earlier : chapters[index].parts) {
            std::erase_if(parts, [&](const Part& part) {
                return (isOfThisView || part.as<Drawing>()) && part.title == earlier.title
                    && part.sentences == earlier.sentences && part.content == earlier.content;
            });
        }
    }
}

/// The first view leads with its answers, and its headline figures end them.
void ReportBuilder::takeSummary()
{
    if (!m_report.chapters.empty()) {
        std::vector<Part>& parts = m_report.chapters.front().parts;
        const auto figures = std::ranges::find_if(parts, &Part::as<Part::Figures>);
        const auto end = figures == parts.end() ? parts.begin() : figures + 1;
        m_report.summary.assign(parts.begin(), end);
        parts.erase(parts.begin(), end);
        std::erase_if(m_report.chapters, [this](const Report::Chapter& chapter) {
            return chapter.parts.empty() || (m_chosen && !m_chosen->contains(m_types.front().id));
        });
    }
    if (const QStringList marks = describeMarks(m_stage->states(), m_stage->session().facts().origin); !marks.isEmpty())
        m_report.summary.push_back({Tr::tr("Marks and notes"), marks});
}

void ReportBuilder::finish()
{
    const Session& session = m_stage->session();
    m_report.profile = session.profile();
    m_report.scope = scopeOf(session);
    m_report.warnings = session.facts().warnings;
    if (session.profile()->rankIds().size() == 1)
        return m_done(std::move(m_report));

    // The findings are of all ranks, so the warnings must be too. The profile has kept both.
    const Scope job{session.profile()->rankIds(), session.scope().steps, {}, {}};
    m_job.start([&analysers = session.services().analysers, profile = session.profile(),
                 request = Request::of(tables::findings, {}, job, session.settings())](
                    Task& task) { return analysers.run(*profile, request, task).map(&Answer::warnings); },
                [this](const Result<Warnings>& ofJob) {
                    const Warnings all = ofJob.value_or(Warnings());
                    for (const Warning& warning : all.all()) {
                        if (warning.kind == WarningKind::UnreadableFile
                            || std::ranges::count(m_report.warnings.all(), warning.kind, &Warning::kind) == 0)
                            m_report.warnings.add(warning.kind, warning.firstPlace, warning.count);
                    }
                    m_done(std::move(m_report));
                });
}

} // namespace oplens
