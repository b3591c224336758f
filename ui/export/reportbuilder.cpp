#include "ui/export/reportbuilder.h"

#include "ui/export/picture.h"
#include "ui/kit/theme/theme.h"

#include <QTimer>

namespace oplens {

ReportBuilder::ReportBuilder(std::unique_ptr<Stage> stage, const ViewRegistry& views, ReportFormat format,
                             std::optional<std::size_t> mostRows, std::function<void(Report)> done)
    : m_stage(std::move(stage))
    , m_types(views.types())
    , m_report{format, mostRows.value_or(format == ReportFormat::Workbook ? 100'000 : 25)}
    , m_done(std::move(done))
{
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
    if (!next)
        return openNextView();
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

void ReportBuilder::finish()
{
    const Session& session = m_stage->session();
    m_report.profile = session.profile();
    m_report.scope = scopeOf(session);
    m_report.warnings = session.facts().warnings;
    if (!m_report.chapters.empty()) {
        std::vector<Part>& opening = m_report.chapters.front().parts;
        if (const auto* figures = opening.front().as<Part::Figures>()) {
            m_report.headlines = *figures;
            opening.erase(opening.begin());
        }
        // What the opening view concludes in words belongs on the first page.
        std::ranges::stable_partition(opening, &Part::isOnlyText);
    }
    m_done(std::move(m_report));
}

} // namespace oplens
