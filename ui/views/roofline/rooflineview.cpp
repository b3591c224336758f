#include "ui/views/roofline/rooflineview.h"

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
    const auto byRate = selectRows(steps, {.sort = Sort{"flops_per_s"}}).value().rows;
    const Cells median(steps, byRate[byRate.size() / 2]);
    return median[u"peak_percent"].isNull()
             ? RooflineView::tr("The median step reaches %1.").arg(median.shown(u"flops_per_s"))
             : RooflineView::tr("The median step reaches %1, which is %2 of the peak.")
                   .arg(median.shown(u"flops_per_s"), median.shown(u"peak_percent"));
}

QString headroomSentence(const Table& operators)
{
    if (!hasFigures(operators, "gain_ns"))
        return {};
    const Cells most(operators, selectRows(operators, {.sort = Sort{"gain_ns"}, .limit = 1}).value().rows[0]);
    return RooflineView::tr("%1 has the most headroom: %2, at %3 of its roof.")
        .arg(most.text(u"name"), most.shown(u"gain_ns"), most.shown(u"roof_percent"));
}

struct RooflineFigures {
    RooflineData chart;
    QString sentence;

    static Result<RooflineFigures> of(const Asker& asker, Task& task)
    {
        OPLENS_LET(operators, asker.table("roofline", task));
        OPLENS_LET(roofs, asker.table("roofline", task, {.table = "roofs"}));
        const auto steps = asker.bySteps().table("roofline", task, {.table = "steps"});
        const QString device = roofs->rowCount() == 0
                                 ? QString()
                                 : RooflineView::tr("The roofs are those of the %1, with %2.")
                                       .arg(Cells(*roofs, 0).text(u"device"), Cells(*roofs, 0).shown(u"bytes_per_s"));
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
    , m_table(new SortedTable(session.services().config, tr("Operators against the roof")))
{
    QToolButton* edit = makeToolButton(tr("Edit peaks…"), "link");
    edit->setObjectName("editPeaks");
    m_table->setObjectName("rooflineTable");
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
                    m_table->setRows({table, allRowsOf(*table), Sort{"total_ns"}},
                                     withoutBlankColumns({"roofline",
                                                          {"name", "shape", "precision", "total_ns", "flops_per_s",
                                                           "intensity", "roof_percent", "bound", "gain_ns"},
                                                          {"class", "count", "flops", "bytes", "roof_flops_per_s"}},
                                                         *table));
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
        tr("Peaks are in TFLOP/s, without sparsity. A model applies where its name, or else its regular expression, is "
           "found in the recorded name of the device. Rows that you add or change come first."),
        DevicePeaks::family,
        QStringList{tr("Model")} + DevicePeaks::precisions + QStringList{tr("GB/s"), tr("Expression"), tr("Source")},
        rowsOfPeaks,
        settingOfPeaks};
    (new SettingTable(session().services().config, form, this))->open();
}

void RooflineView::openSlowestCall(std::uint32_t row)
{
    const Cells cells(*m_table->content().table, row);
    if (const auto slice = cells[u"slice"].integer())
        emit session().navigationRequested({.view = "timeline", .slice = static_cast<SliceId>(*slice)});
    else
        emit session().navigationRequested({.view = "operators", .analyser = "operators", .name = cells.text(u"name")});
}

} // namespace oplens
