#include "ui/views/common/operatordetails.h"

#include "core/analysis/analysers/derived/derived.h"
#include "core/analysis/tables/operators.h"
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
    // Calls that launch device work return long before it is done, so their own duration says little.
    const bool isOnDevice = hasFigures(*answer.table, columns::device);
    std::vector<Nanos> times;
    for (const TableRow& call : answer.table->rows())
        times.push_back(call.integer(isOnDevice ? columns::device : columns::duration));
    CallSpread spread{answer.table, histogramChart(times),
                      static_cast<std::size_t>(std::ranges::max_element(times) - times.begin()), isOnDevice};
    spread.histogram.series[0].hue = isOnDevice ? Hue::Compute : Hue::Host;
    return spread;
}

QString shapeAndTypesOf(const TableRow& group)
{
    constexpr qsizetype longest = 160;
    if (group[columns::shape].text().size() <= 2)
        return {};
    const QString text =
        sentencesOf({group.text(columns::shape).sliced(1).chopped(1).replace(", ", "×").replace("]×[", "] ["),
                     group.text(tables::operators.dataTypes)});
    return text.size() > longest ? text.left(longest) + "…" : text;
}

/// Each shape or operator, and what one call of it takes.
FactList::Facts partsOfOperator(const Answer& answer, bool isByShape, const Field& measure)
{
    const auto& of = tables::operators;
    FactList::Facts parts;
    for (const std::uint32_t row : answer.selection.rows) {
        const TableRow group(*answer.table, row);
        const QString title = isByShape ? shapeAndTypesOf(group) : group.text(of.name);
        if (title.isEmpty() || (!isByShape && group.integer(measure) == 0))
            continue;
        const QString time = formatDuration(derived::perCall(group, measure));
        QStringList figures{group.has(of.count) ? Tr::tr("%1 × %2").arg(group.shown(of.count), time) : time};
        if (group.integer(of.flops) > 0)
            figures << Tr::tr("%1 FLOPs").arg(displayText(derived::perCall(group, of.flops), Quantity::Flops));
        if (group.integer(of.bytes) > 0)
            figures << formatBytes(derived::perCall(group, of.bytes));
        parts.emplace_back(title, figures.join(" · "));
    }
    if (const std::size_t more = answer.selection.matchCount - answer.selection.rows.size();
        more > 0 && !parts.isEmpty())
        parts.emplace_back(QString(), Tr::tr("and %n more", nullptr, static_cast<int>(more)));
    return parts;
}

FactList::Facts timesOfOperator(const TableRow& row)
{
    const auto& of = tables::operators;
    const Field total = row.table().find(of.total) ? of.total : columns::duration;
    const auto device = row[of.device].integer();
    const auto whole = row[total].integer();
    // An operator that launches device work has two kinds of time, and a bare "Mean" would not say which.
    const bool hasBothSides = device > 0 && device != whole;
    FactList::Facts times;
    const auto add = [&](const Field& field, bool isOfHost) {
        if (!row.has(field))
            return;
        const QString& title = titleOf(row.table(), field);
        times.emplace_back(isOfHost ? Tr::tr("Host %1").arg(inSentence(title)) : title, row.shown(field));
    };
    add(of.device, false);
    if (hasBothSides && row.integer(of.count) > 1)
        times.emplace_back(Tr::tr("Device mean"), formatDuration(derived::perCall(row, of.device)));
    if (device != whole)
        add(total, hasBothSides);
    if (row[of.self].integer() != whole)
        add(of.self, hasBothSides);
    for (const Field& field : {of.mean, of.p50, of.longest}) {
        if (row.integer(of.count) != 1 && !hasBothSides)
            add(field, false);
    }
    return times;
}

FactList::Facts figuresOfOperator(const TableRow& row)
{
    const auto& of = tables::operators;
    FactList::Facts figures;
    const auto add = [&](const Fields& fields) {
        for (const Field& field : fields) {
            if (row.has(field) && row[field].text() != row[of.name].text())
                figures.emplace_back(titleOf(row.table(), field), row.shown(field));
        }
    };
    add({of.type, of.opClass, tables::kernels.kernelClass, of.provider, columns::step, of.count});
    figures += timesOfOperator(row);
    add({of.flops, of.bytes});
    if (const auto intensity = derived::flopsPerByte(row))
        figures.emplace_back(Tr::tr("FLOPs a byte"), formatReal(*intensity));
    add({columns::track});
    return figures;
}

} // namespace

OperatorDetails::OperatorDetails(Session& session)
    : m_session(session)
    , m_name(named("detailsName", new ElidedLabel(TextStyle::Heading)))
    , m_figures(named("figures", new FactList))
    , m_members(selectable(makeParagraph({})))
    , m_histogram(named("histogram", new ChartWidget(tr("Durations of the calls"))))
    , m_parts(makeColumn({}, 0))
    , m_drillDown(named("drillDown", new QPushButton))
    , m_slowest(named("slowestCall", new QPushButton(tr("Slowest call"))))
    , m_next(named("nextCall", new QPushButton(tr("Next call"))))
{
    m_histogram->setFixedHeight(120);
    m_histogram->setFocusPolicy(Qt::NoFocus);
    m_members->setObjectName("members");
    m_slowest->setToolTip(tr("Show the slowest call on the timeline"));
    m_next->setToolTip(tr("Show the calls on the timeline, one after another"));
    m_spread = makeSection(tr("Durations of the calls"), makeColumn({m_histogram}));
    m_memberSection = makeSection(tr("Fused from"), makeColumn({m_members}));
    m_partSection = named("shapes", makeSection({}, m_parts));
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

void OperatorDetails::showRow(const TableRow& row, const TableName& calls, const std::vector<Filter>& within)
{
    const auto& of = tables::operators;
    m_name->setText(row.text(row.has(of.familiarName) ? of.familiarName : of.name));
    m_figures->setFacts(figuresOfOperator(row));
    m_members->setText(QJsonDocument::fromJson(row.text(of.members).toUtf8()).toVariant().toStringList().join(", "));
    m_memberSection->setVisible(!m_members->text().isEmpty());
    m_place->showContent();
    const bool isOperator = calls.analyser == std::string_view(tables::calls.analyser);
    const bool isOneType = !isOperator || row.has(of.type);
    askForCalls(calls, within, isOneType);
    m_partsJob.cancel();
    if (isOperator && row[of.name].text() != unattributedName)
        askForParts(isOneType, within, row.integer(of.device) > 0);
    else
        m_partSection->hide();
}

void OperatorDetails::askForCalls(const TableName& calls, const std::vector<Filter>& within, bool isOneType)
{
    m_calls.reset();
    m_session.ask(m_callsJob, m_session.request(calls, {.within = within, .limit = 0}), spreadOf,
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

void OperatorDetails::askForParts(bool isByShape, const std::vector<Filter>& within, bool isOnDevice)
{
    const Field measure = isOnDevice ? columns::device : isByShape ? columns::total : columns::self;
    const Query query{.groupBy = isByShape ? "shape" : "name", .within = within, .sort = Sort{measure}, .limit = 3};
    m_session.ask(
        m_partsJob, m_session.request(tables::operators, query),
        [isByShape, measure](const Answer& answer) { return partsOfOperator(answer, isByShape, measure); },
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
    m_session.jump({.view = "timeline", .slice = m_calls->at(call, columns::slice).integer()});
}

} // namespace oplens
