#include "ui/views/kernels/kernelsview.h"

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
    TablePtr kernels;

    static Result<KernelFigures> of(const Asker& asker, const QString& kernelClass, Task& task)
    {
        Query query{.table = "launches"};
        if (!kernelClass.isEmpty())
            query.within = {{"kernel_class", Filter::In, {kernelClass}}};
        OPLENS_LET(classes, asker.table("kernels", task, {.groupBy = "class"}));
        OPLENS_LET(kernels, asker.table("kernels", task, query));
        return KernelFigures{classes, kernels};
    }
};

namespace {

ChartData topKernelsChart(const Table& table)
{
    ChartData chart = rankingChart(table, allRowsOf(table), "total_ns", 10);
    for (std::size_t row = 0; row < chart.bars.size() && table.find(u"short_name"); ++row)
        chart.bars[row].label = Cells(table, row).text(u"short_name");
    return chart;
}

QString kernelSentence(const Table& kernels)
{
    std::size_t count = 0;
    double percent = 0;
    while (count < kernels.rowCount() && percent < 80)
        percent += Cells(kernels, count++).real(u"percent");
    return KernelsView::tr("%1 of %n kernel(s) take %2 of this time.", nullptr, static_cast<int>(kernels.rowCount()))
        .arg(formatCount(static_cast<std::int64_t>(count)), formatPercent(percent));
}

} // namespace

KernelsView::KernelsView(Session& session)
    : View(session)
    , m_classSentence(makeSentence("classSentence"))
    , m_classChart(new ChartWidget(tr("Device time by class")))
    , m_classes(makeChoiceBox("kernelClass", tr("Class")))
    , m_kernelSentence(makeSentence("kernelSentence"))
    , m_kernelChart(new ChartWidget(tr("Top kernels")))
    , m_table(new SortedTable(session.services().config, tr("Kernels")))
{
    QToolButton* edit = makeToolButton(tr("Edit classes…"), "link");
    edit->setObjectName("editClasses");
    m_classChart->setObjectName("classChart");
    m_kernelChart->setObjectName("kernelChart");
    m_table->setObjectName("kernelTable");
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
                    if (figures->kernels->rowCount() == 0)
                        return chooseClass({});
                    showFigures(*figures);
                });
}

void KernelsView::showFigures(const KernelFigures& figures)
{
    m_place->showContent();
    const Table& classes = *figures.classes;
    QList<std::pair<QString, QVariant>> choices{{tr("All classes"), QString()}};
    for (const std::uint32_t row : allRowsOf(classes))
        choices.emplace_back(Cells(classes, row).text(u"name"), Cells(classes, row).text(u"name"));
    offerChoices(*m_classes, choices);
    m_classes->setCurrentIndex(std::max(m_classes->findData(m_class), 0));

    const Cells top(classes, 0);
    m_classSentence->setText(
        sentencesOf({tr("The class %1 takes %2.").arg(top.text(u"name"), top.shown(u"percent")), classes.note()}),
        tr("Click a class for its kernels."));
    m_classChart->setData(rankingChart(classes, allRowsOf(classes), "total_ns", classes.rowCount()));
    const int chosen = m_classes->currentIndex() - 1;
    m_classChart->setSelection(chosen < 0 ? std::nullopt : std::optional(std::pair(chosen, chosen)));

    const Table& kernels = *figures.kernels;
    const QString note = kernels.note() == classes.note() ? QString() : kernels.note();
    m_kernelSentence->setText(sentencesOf({kernelSentence(kernels), note}),
                              tr("Double-click one for its slowest run."));
    m_kernelChart->setData(topKernelsChart(kernels));
    m_table->setRows(
        {figures.kernels, allRowsOf(kernels), Sort{"total_ns"}},
        withoutBlankColumns({"kernel_launches",
                             {"short_name", "kernel_class", "total_ns", "percent", "count", "mean_ns",
                              "launch_delay_ns", "queue_depth", "occupancy_percent"},
                             {"grid", "block", "min_ns", "max_ns", "registers", "shared_bytes", "precision",
                              "tensor_cores", "generation", "alignment_bytes", "class", "name"}},
                            kernels));
    if (const QString name = std::exchange(m_wantedName, {}); !name.isEmpty())
        m_table->selectWhere([&](std::uint32_t row) { return Cells(kernels, row).text(u"name") == name; });
}

void KernelsView::openSlowestRun(std::uint32_t row)
{
    if (const auto slice = m_table->content().table->at(row, u"slice").integer())
        emit session().navigationRequested({.view = "timeline", .slice = static_cast<SliceId>(*slice)});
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
        tr("A kernel gets the first class whose regular expression is found in its function's name, in any case, or "
           "else in its template or namespace. Rows that you add or change come first, and see the whole name. "
           "The class communication also counts as communication in the device's time. To "
           "turn a built-in class off, empty its expression."),
        KernelPattern::family,
        {tr("Class"), tr("Expression")},
        rowsOf,
        [](const QStringList& row) { return row[1]; }};
    (new SettingTable(session().services().config, form, this))->open();
}

} // namespace oplens
