#include "ui/views/kernels/kernelsview.h"

#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "core/config/kernelpatterns.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/settingtable.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/ranking.h"

#include <QComboBox>

namespace oplens {

/// Both tables come with the largest first, so a bar has the number of its row.
struct KernelFigures {
    TablePtr classes;
    Ranking kernels;

    static Result<KernelFigures> of(const Asker& asker, const QString& kernelClass, Task& task)
    {
        Query query;
        if (!kernelClass.isEmpty())
            query.within = {{tables::kernels.kernelClass, Filter::In, {kernelClass}}};
        OPLENS_LET(classes, asker.table(tables::kernels, task, {.groupBy = "class"}));
        OPLENS_LET(kernels, asker.table(tables::kernelLaunches, task, query));
        return KernelFigures{classes, Ranking(kernels)};
    }
};

KernelsView::KernelsView(Session& session)
    : View(session)
    , m_classSentence(makeSentence("classSentence"))
    , m_classChart(named("classChart", new ChartWidget(tr("Device time by class"))))
    , m_classes(makeChoiceBox("kernelClass", tr("Class")))
    , m_kernelSentence(makeSentence("kernelSentence"))
    , m_kernelChart(named("kernelChart", new ChartWidget(tr("Top kernels"))))
    , m_table(named("kernelTable", new SortedTable(session.services().config, tr("Kernels"))))
{
    QToolButton* edit = named("editClasses", makeToolButton(tr("Edit classes…"), "link"));
    const Block charts = inSplitter(Qt::Horizontal, {{chartCard(m_classSentence, m_classChart, {edit}), 2},
                                                     {chartCard(m_kernelSentence, m_kernelChart, {m_classes}), 3}});
    m_place = new Placeholder(inSplitter(Qt::Vertical, {{charts, 1}, {tableCard(m_table), 1}}));
    declare({m_place});
    setFocusProxy(m_table);

    connect(edit, &QToolButton::clicked, this, &KernelsView::editClasses);
    connect(m_classes, &QComboBox::activated, this, [this] { chooseClass(m_classes->currentData().toString()); });
    connect(m_classChart, &ChartWidget::chosen, this, [this](int bar) {
        const QString& name = m_classChart->data().bars[bar].label;
        chooseClass(name == m_class ? QString() : name);
    });
    connect(m_kernelChart, &ChartWidget::chosen, this, [this](int bar) { m_table->selectRow(bar); });
    connect(m_kernelChart, &ChartWidget::activated, this, &KernelsView::openSlowestRun);
    connect(m_table, &TableView::rowActivated, this, &KernelsView::openSlowestRun);
}

void KernelsView::reveal(const Destination& destination)
{
    m_job.cancel(); // Its answer would use up the name, and the next one drop the selection.
    m_wantedName = destination.name;
    chooseClass({});
}

QJsonObject KernelsView::state() const
{
    return {{"class", m_class}};
}

void KernelsView::restore(const QJsonObject& state)
{
    chooseClass(state["class"].toString());
}

void KernelsView::chooseClass(const QString& name)
{
    m_class = name;
    invalidate();
}

void KernelsView::refresh()
{
    m_job.start([asker = Asker(session()), name = m_class](Task& task) { return KernelFigures::of(asker, name, task); },
                [this](const Result<KernelFigures>& figures) {
                    if (!figures)
                        return m_place->showError(tr("No kernels"), figures.error());
                    if (figures->classes->rowCount() == 0)
                        return m_place->showNoMatch();
                    if (figures->kernels.rows.empty())
                        return chooseClass({});
                    showFigures(*figures);
                });
}

void KernelsView::showFigures(const KernelFigures& figures)
{
    m_place->showContent();
    const auto& of = tables::kernelLaunches;
    const Table& classes = *figures.classes;
    QList<std::pair<QString, QVariant>> choices{{tr("All classes"), QString()}};
    for (const TableRow& row : classes.rows())
        choices.emplace_back(row.text(of.name), row.text(of.name));
    offerChoices(*m_classes, choices);
    m_classes->setCurrentIndex(std::max(m_classes->findData(m_class), 0));

    const TableRow top(classes, 0);
    m_classSentence->setText(
        sentencesOf({tr("The class %1 takes %2.").arg(top.text(of.name), top.shown(of.percent)), classes.note()}),
        tr("Click a class for its kernels."));
    m_classChart->setData(rankingChart(classes, allRowsOf(classes), of.total, classes.rowCount()));
    const int chosen = m_classes->currentIndex() - 1;
    m_classChart->setSelection(chosen < 0 ? std::nullopt : std::optional(std::pair(chosen, chosen)));

    const Ranking& ranking = figures.kernels;
    const Table& kernels = *ranking.table;
    m_kernelSentence->setText(
        sentencesOf({tr("%1 of %n kernel(s) take %2 of this time.", nullptr, static_cast<int>(kernels.rowCount()))
                         .arg(formatCount(ranking.leadingCount), formatPercent(ranking.leadingPercent)),
                     kernels.note() == classes.note() ? QString() : kernels.note()}),
        tr("Double-click one for its slowest run."));
    ChartData chart = rankingChart(kernels, ranking.rows, of.total, 10);
    for (std::size_t row = 0; row < chart.bars.size(); ++row)
        chart.bars[row].label = kernels[row].text(of.shortName);
    m_kernelChart->setData(std::move(chart));
    const TableView::Layout layout{.id = "kernel_launches",
                                   .shown = {of.shortName, of.kernelClass, of.total, of.percent, of.count, of.mean,
                                             of.launchDelay, of.queueDepth, of.occupancyPercent},
                                   .optional = {of.grid, of.block, of.shortest, of.longest, of.registers,
                                                of.sharedBytes, of.precision, of.tensorCores, of.generation,
                                                of.alignmentBytes, of.activity, of.name},
                                   .wide = of.shortName};
    m_table->setRows({ranking.table, ranking.rows, Sort{of.total}}, withoutBlankColumns(layout, kernels));
    if (const QString name = std::exchange(m_wantedName, {}); !name.isEmpty())
        m_table->selectWhere([&](std::uint32_t row) { return kernels[row].text(of.name) == name; });
}

void KernelsView::openSlowestRun(std::uint32_t row)
{
    if (const auto slice = m_table->content().table->at(row, tables::kernelLaunches.slice).integer())
        session().jump({.view = "timeline", .slice = static_cast<SliceId>(*slice)});
}

void KernelsView::editClasses()
{
    const auto rowsOf = [](const Settings& settings) {
        QList<QStringList> rows;
        for (const KernelPattern& row : KernelPattern::all(settings))
            rows << QStringList{row.name, row.pattern};
        return rows;
    };
    const SettingTable::Form form{
        tr("Kernel classes"),
        tr("A kernel gets the first class whose regular expression matches its function name, or else its template or "
           "namespace. Case is ignored. Rows that you add or change come first, and are matched against the whole "
           "name. Kernels of the class communication also count as communication in the device's time. To turn a "
           "built-in class off, clear its expression."),
        KernelPattern::family,
        {tr("Class"), tr("Expression")},
        rowsOf,
        [](const QStringList& row) { return row[1]; }};
    (new SettingTable(session().services().config, form, this))->open();
}

} // namespace oplens
