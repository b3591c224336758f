#include "ui/views/roofline/rooflineview.h"

#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "core/config/devicepeaks.h"
#include "ui/kit/tables/settingtable.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/roofline/rooflinechart.h"

#include <QComboBox>

namespace oplens {
namespace {

QString stepShareSentence(const Table& steps)
{
    if (steps.rowCount() == 0)
        return {};
    const auto& of = tables::rooflineSteps;
    const auto byRate = selectRows(steps, {.sort = Sort{of.flopsPerSecond}}).value().rows;
    const TableRow median(steps, byRate[byRate.size() / 2]);
    return median[of.peakPercent].isNull()
             ? RooflineView::tr("The median step reaches %1.").arg(median.shown(of.flopsPerSecond))
             : RooflineView::tr("The median step reaches %1, which is %2 of the peak.")
                   .arg(median.shown(of.flopsPerSecond), median.shown(of.peakPercent));
}

QString headroomSentence(const Table& operators)
{
    const auto& of = tables::roofline;
    if (!hasFigures(operators, of.gain))
        return {};
    const TableRow most(operators, selectRows(operators, {.sort = Sort{of.gain}, .limit = 1}).value().rows[0]);
    return RooflineView::tr(
               "%1 could save the most time: %2. It runs at %3 of its roof, the best rate that the device allows.")
        .arg(most.text(of.name), most.shown(of.gain), most.shown(of.roofPercent));
}

struct RooflineFigures {
    RooflineData chart;
    QString sentence;

    static Result<RooflineFigures> of(const Asker& asker, Task& task)
    {
        OPLENS_LET(operators, asker.table(tables::roofline, task));
        OPLENS_LET(roofs, asker.table(tables::roofs, task));
        const auto steps = asker.bySteps().table(tables::rooflineSteps, task);
        const QString device =
            roofs->rowCount() == 0
                ? QString()
                : RooflineView::tr("The roofs are the peak rates of the %1, whose memory bandwidth is %2.")
                      .arg(TableRow(*roofs, 0).text(tables::roofs.device),
                           TableRow(*roofs, 0).shown(tables::roofs.bytesPerSecond));
        return RooflineFigures{RooflineData::of(operators, *roofs),
                               sentencesOf({steps ? stepShareSentence(**steps) : QString(),
                                            headroomSentence(*operators), device, operators->note()})};
    }
};

QList<QStringList> rowsOfPeaks(const Settings& settings)
{
    QList<QStringList> rows;
    for (const DevicePeaks& model : DevicePeaks::all(settings)) {
        QStringList& row = rows.emplace_back(QStringList{model.name});
        for (const QString& precision : DevicePeaks::precisions)
            row << (model.teraflops.contains(precision) ? QString::number(model.teraflops[precision]) : QString());
        row << QString::number(model.gigabytesPerSecond) << model.pattern << model.source;
    }
    return rows;
}

QString settingOfPeaks(const QStringList& row)
{
    const QStringList keys = DevicePeaks::precisions + QStringList{"bandwidth", "match", "source"};
    QStringList parts;
    for (qsizetype key = 0; key < keys.size(); ++key) {
        if (!row[key + 1].isEmpty())
            parts << keys[key] + '=' + row[key + 1];
    }
    return parts.join("; ");
}

} // namespace

RooflineView::RooflineView(Session& session)
    : View(session)
    , m_models(makeChoiceBox("deviceModel", tr("Device model")))
    , m_sentence(makeSentence("rooflineSentence"))
    , m_chart(new RooflineChart)
    , m_table(named("rooflineTable", new SortedTable(session.services().config, tr("Operators against the roof"))))
{
    QToolButton* edit = named("editPeaks", makeToolButton(tr("Edit peaks…"), "link"));
    m_place = new Placeholder(
        inSplitter(Qt::Vertical, {{chartCard(m_sentence, m_chart, {edit, m_models}), 3}, {tableCard(m_table), 2}}));
    declare({m_place});
    setFocusProxy(m_table);

    connect(edit, &QToolButton::clicked, this, &RooflineView::editPeaks);
    connect(m_models, &QComboBox::activated, this, &RooflineView::chooseModel);
    connect(m_chart, &RooflineChart::chosen, this, [this](std::uint32_t row) { m_table->selectRow(row); });
    connect(m_chart, &RooflineChart::activated, this, &RooflineView::openSlowestCall);
    connect(m_table, &TableView::picked, this, [this] { m_chart->setChosenRow(m_table->currentRow()); });
    connect(m_table, &TableView::rowActivated, this, &RooflineView::openSlowestCall);
}

void RooflineView::refresh()
{
    offerModels();
    m_job.start([asker = Asker(session())](Task& task) { return RooflineFigures::of(asker, task); },
                [this](Result<RooflineFigures> figures) {
                    if (!figures)
                        return m_place->showError(tr("No roofline"), figures.error());
                    const TablePtr table = figures->chart.table;
                    if (table->rowCount() == 0)
                        return m_place->showNoMatch();
                    m_place->showContent();
                    m_sentence->setText(figures->sentence, tr("A larger dot took more time."));
                    m_chart->setData(std::move(figures->chart));
                    const auto& of = tables::roofline;
                    const TableView::Layout layout{"roofline",
                                                   {of.name, of.shape, of.precision, of.total, of.flopsPerSecond,
                                                    of.intensity, of.roofPercent, of.bound, of.gain},
                                                   {of.opClass, of.count, of.flops, of.bytes, of.roof}};
                    m_table->setRows({table, allRowsOf(*table), Sort{of.total}}, withoutBlankColumns(layout, *table));
                    m_chart->setChosenRow(m_table->currentRow());
                });
}

void RooflineView::offerModels()
{
    const Settings settings = session().settings();
    QList<std::pair<QString, QVariant>> models{{tr("The recorded device"), QString()}};
    for (const DevicePeaks& model : DevicePeaks::all(settings))
        models.emplace_back(model.name, model.name);
    offerChoices(*m_models, models);
    m_models->setCurrentIndex(
        std::max(m_models->findData(settings.text("device_model"), Qt::UserRole, Qt::MatchFixedString), 0));
}

void RooflineView::chooseModel()
{
    const Status status = session().services().config.set("device_model", m_models->currentData().toString(),
                                                          session().profile()->run().location);
    if (!status)
        emit session().problemOccurred(status.error().message);
}

void RooflineView::editPeaks()
{
    const SettingTable::Form form{
        tr("Device peaks"),
        tr("Peaks are in TFLOP/s, without sparsity. A row applies if the recorded device name contains the model's "
           "name, or else matches its regular expression. Rows that you add or change come first."),
        DevicePeaks::family,
        QStringList{tr("Model")} + DevicePeaks::precisions + QStringList{tr("GB/s"), tr("Expression"), tr("Source")},
        rowsOfPeaks,
        settingOfPeaks};
    (new SettingTable(session().services().config, form, this))->open();
}

void RooflineView::openSlowestCall(std::uint32_t row)
{
    const TableRow cells(*m_table->content().table, row);
    if (const auto slice = cells[tables::roofline.slice].integer())
        session().jump({.view = "timeline", .slice = static_cast<SliceId>(*slice)});
    else
        session().jump(
            {.view = "operators", .analyser = tables::operators.analyser, .name = cells.text(columns::name)});
}

} // namespace oplens
