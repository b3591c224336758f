#include "ui/views/common/operatordetails.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cells.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace oplens {
namespace {

struct CallSpread {
    TablePtr calls;
    ChartData histogram;
    std::size_t slowest = 0;
    bool isOnDevice = false;
};

CallSpread spreadOf(const Answer& answer)
{
    const auto timesIn = [&table = *answer.table](QStringView name) {
        const auto column = table.find(name);
        std::vector<Nanos> times(column ? table.rowCount() : 0);
        for (std::size_t row = 0; row < times.size(); ++row)
            times[row] = table.at(row, *column).integer().value_or(0);
        return times;
    };
    // Calls that launch device work return long before it is done, so their own duration says little.
    std::vector<Nanos> times = timesIn(u"device_ns");
    const bool isOnDevice = std::ranges::any_of(times, std::identity());
    if (!isOnDevice)
        times = timesIn(u"duration_ns");
    CallSpread spread{answer.table, histogramChart(times),
                      static_cast<std::size_t>(std::ranges::max_element(times) - times.begin()), isOnDevice};
    spread.histogram.series[0].hue = isOnDevice ? Hue::Compute : Hue::Host;
    return spread;
}

QString shapeAndTypesOf(const Cells& group)
{
    constexpr qsizetype longest = 160;
    if (group[u"shape"].text().size() <= 2)
        return {};
    const QString text =
        sentencesOf({group.text(u"shape").sliced(1).chopped(1).replace(", ", "×").replace("]×[", "] ["),
                     group.text(u"data_types")});
    return text.size() > longest ? text.left(longest) + "…" : text;
}

/// Each shape or operator, and what one call of it takes.
FactList::Facts partsOfOperator(const Answer& answer, const QString& grouping, const QString& measure)
{
    FactList::Facts parts;
    for (const std::uint32_t row : answer.selection.rows) {
        const Cells group(*answer.table, row);
        const QString title = grouping == "shape" ? shapeAndTypesOf(group) : group.text(u"name");
        if (title.isEmpty() || (grouping != "shape" && group.integer(measure) == 0))
            continue;
        const std::int64_t calls = std::max<std::int64_t>(group.integer(u"count"), 1);
        const QString time = formatDuration(divideRounded(group.integer(measure), calls));
        QStringList figures{group[u"count"].isNull() ? time : Tr::tr("%1 × %2").arg(formatCount(calls), time)};
        if (const std::int64_t flops = group.integer(u"flops"); flops > 0)
            figures << Tr::tr("%1 FLOPs").arg(displayText(flops / calls, Quantity::Flops));
        if (const std::int64_t bytes = group.integer(u"bytes"); bytes > 0)
            figures << formatBytes(bytes / calls);
        parts.emplace_back(title, figures.join(" · "));
    }
    if (const std::size_t more = answer.selection.matchCount - answer.selection.rows.size();
        more > 0 && !parts.isEmpty())
        parts.emplace_back(QString(), Tr::tr("and %n more", nullptr, static_cast<int>(more)));
    return parts;
}

FactList::Facts timesOfOperator(const Table& table, std::uint32_t row)
{
    const Cells cells(table, row);
    const auto device = cells[u"device_ns"].integer();
    const auto whole = cells[table.find(u"total_ns") ? u"total_ns" : u"duration_ns"].integer();
    const std::int64_t calls = cells.integer(u"count");
    // An operator that launches device work has two kinds of time, and a bare "Mean" would not say which.
    const bool hasBothSides = device > 0 && device != whole;
    QStringList names{"device_ns", "duration_ns", "total_ns", "self_ns", "mean_ns", "p50_ns", "max_ns"};
    if (calls == 1 || hasBothSides)
        names.resize(4);
    if (device == whole)
        names.removeIf([](const QString& name) { return name == "total_ns" || name == "duration_ns"; });
    if (cells[u"self_ns"].integer() == whole)
        names.removeAll("self_ns");

    FactList::Facts times;
    for (const QString& name : std::as_const(names)) {
        if (cells[name].isNull())
            continue;
        const QString& title = table.columns()[*table.find(name)].title;
        times.emplace_back(hasBothSides && name != "device_ns" ? Tr::tr("Host %1").arg(inSentence(title)) : title,
                           cells.shown(name));
        if (hasBothSides && name == "device_ns" && calls > 1)
            times.emplace_back(Tr::tr("Device mean"), formatDuration(divideRounded(*device, calls)));
    }
    return times;
}

FactList::Facts figuresOfOperator(const Table& table, std::uint32_t row)
{
    const Cells cells(table, row);
    FactList::Facts figures;
    const auto add = [&](const QStringList& names) {
        for (const QString& name : names) {
            if (!cells[name].isNull() && cells[name].text() != cells[u"name"].text())
                figures.emplace_back(table.columns()[*table.find(name)].title, cells.shown(name));
        }
    };
    add({"type", "class", "kernel_class", "provider", "step", "count"});
    figures += timesOfOperator(table, row);
    add({"flops", "bytes"});
    if (cells.real(u"flops") > 0 && cells.real(u"bytes") > 0)
        figures.emplace_back(Tr::tr("FLOPs a byte"), formatReal(cells.real(u"flops") / cells.real(u"bytes")));
    add({"track"});
    return figures;
}

} // namespace

OperatorDetails::OperatorDetails(Session& session)
    : m_session(session)
    , m_name(new ElidedLabel(TextStyle::Heading))
    , m_figures(new FactList)
    , m_members(selectable(makeParagraph({})))
    , m_histogram(new ChartWidget(tr("Durations of the calls")))
    , m_parts(makeColumn({}, 0))
    , m_drillDown(new QPushButton)
    , m_slowest(new QPushButton(tr("Slowest call")))
    , m_next(new QPushButton(tr("Next call")))
{
    m_name->setObjectName("detailsName");
    m_histogram->setObjectName("histogram");
    m_histogram->setFixedHeight(120);
    m_histogram->setFocusPolicy(Qt::NoFocus);
    m_figures->setObjectName("figures");
    m_members->setObjectName("members");
    m_drillDown->setObjectName("drillDown");
    m_slowest->setObjectName("slowestCall");
    m_next->setObjectName("nextCall");
    m_slowest->setToolTip(tr("Show the slowest call on the timeline"));
    m_next->setToolTip(tr("Show the calls on the timeline, one after another"));
    m_spread = makeSection(tr("Durations of the calls"), makeColumn({m_histogram}));
    m_memberSection = makeSection(tr("Fused from"), makeColumn({m_members}));
    m_partSection = makeSection({}, m_parts);
    m_partSection->setObjectName("shapes");
    QBoxLayout* column = makeColumn({m_name,
                                     m_figures,
                                     m_memberSection,
                                     makeColumn({m_drillDown, makeRow({m_slowest, m_next}, 6)}, 6),
                                     m_partSection,
                                     m_spread,
                                     {}},
                                    gutter);
    column->setContentsMargins(0, 0, 2, 0);
    m_place = new Placeholder(Block::holding(makeScrollArea(column), {m_histogram}));
    declare({inCard(inColumn({m_place})).aside()});

    connect(m_drillDown, &QPushButton::clicked, this, &OperatorDetails::drillDownRequested);
    connect(m_slowest, &QPushButton::clicked, this, [this] { showOnTimeline(m_slowestCall); });
    connect(m_next, &QPushButton::clicked, this, [this] { showOnTimeline(m_nextCall); });
    connect(m_histogram, &ChartWidget::chosen, m_histogram, [this] { m_histogram->setSelection({}); });
    clear();
}

void OperatorDetails::clear()
{
    m_callsJob.cancel();
    m_partsJob.cancel();
    m_place->showMessage(tr("No row selected"), tr("Select a row to see its calls and shapes."));
}

void OperatorDetails::setDrillDownText(const QString& text)
{
    m_drillDown->setText(text);
    m_drillDown->setVisible(!text.isEmpty());
}

void OperatorDetails::showRow(const Table& table, std::uint32_t row, const QString& analyser,
                              const std::vector<Filter>& within)
{
    const Cells cells(table, row);
    m_name->setText(cells.text(cells[u"familiar_name"].isNull() ? u"name" : u"familiar_name"));
    m_figures->setFacts(figuresOfOperator(table, row));
    m_members->setText(QJsonDocument::fromJson(cells.text(u"members").toUtf8()).toVariant().toStringList().join(", "));
    m_memberSection->setVisible(!m_members->text().isEmpty());
    m_place->showContent();
    const bool isOneType = analyser != "calls" || !cells[u"type"].isNull();
    askForCalls(analyser, within, isOneType);
    m_partsJob.cancel();
    if (analyser == "calls" && cells[u"name"].text() != unattributedName)
        askForParts(isOneType ? "shape" : "name", within, cells.integer(u"device_ns") > 0);
    else
        m_partSection->hide();
}

void OperatorDetails::askForCalls(const QString& analyser, const std::vector<Filter>& within, bool isOneType)
{
    m_calls.reset();
    m_session.ask(m_callsJob, m_session.request(analyser, {.within = within, .limit = 0}), spreadOf,
                  [this, isOneType](Result<CallSpread> spread) {
                      const bool hasCalls = spread && spread->calls->rowCount() > 0;
                      const bool hasSeveral = hasCalls && spread->calls->rowCount() > 1;
                      m_slowest->setVisible(hasCalls);
                      m_next->setVisible(hasSeveral);
                      m_spread->setVisible(hasSeveral && isOneType);
                      if (!hasCalls)
                          return;
                      const QString title =
                          spread->isOnDevice ? tr("Device time of the calls") : tr("Durations of the calls");
                      m_spread->findChild<QLabel*>()->setText(title);
                      m_histogram->setAccessibleName(Tr::tr("%1: %2").arg(title, m_name->text()));
                      m_slowest->setText(hasSeveral ? tr("Slowest call") : tr("Show on the timeline"));
                      m_calls = spread->calls;
                      m_slowestCall = spread->slowest;
                      m_nextCall = 0;
                      m_histogram->setData(std::move(spread->histogram));
                  });
}

void OperatorDetails::askForParts(const QString& grouping, const std::vector<Filter>& within, bool isOnDevice)
{
    const bool isByShape = grouping == "shape";
    const QString measure = isOnDevice ? "device_ns" : isByShape ? "total_ns" : "self_ns";
    const Query query{.groupBy = grouping, .within = within, .sort = Sort{measure}, .limit = 3};
    m_session.ask(
        m_partsJob, m_session.request("operators", query),
        [grouping, measure](const Answer& answer) { return partsOfOperator(answer, grouping, measure); },
        [this, isByShape](const Result<FactList::Facts>& parts) {
            clearLayout(m_parts);
            for (const auto& [title, figures] : parts.value_or(FactList::Facts())) {
                if (!title.isEmpty())
                    m_parts->addWidget(isByShape ? makeParagraph(title) : new ElidedLabel(TextStyle::Body, title));
                m_parts->addWidget(makeParagraph(figures, TextStyle::Muted));
                m_parts->addSpacing(4);
            }
            m_partSection->findChild<QLabel*>()->setText(isByShape ? tr("Input shapes") : tr("Costliest operators"));
            m_partSection->setVisible(m_parts->count() > 0);
        });
}

void OperatorDetails::showOnTimeline(std::size_t call)
{
    if (!m_calls)
        return;
    m_nextCall = (call + 1) % m_calls->rowCount();
    emit m_session.navigationRequested({.view = "timeline", .slice = m_calls->at(call, u"slice").integer()});
}

} // namespace oplens
