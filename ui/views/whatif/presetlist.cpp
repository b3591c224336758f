#include "ui/views/whatif/presetlist.h"

#include "core/analysis/tables/replay.h"
#include "core/config/devicepeaks.h"
#include "ui/views/common/cards.h"
#include "ui/views/whatif/changelist.h"

#include <QCheckBox>
#include <QComboBox>

namespace oplens {

using replay::NamedChange;
using replay::Target;

PresetList::PresetList(ChangeList& changes)
    : m_changes(changes)
    , m_models(makeChoiceBox("otherGpu", tr("Another GPU")))
{
    const QList<std::pair<QString, QString>> questions{{"cause:input=0", tr("No wait for input")},
                                                       {"cause:sync=0", tr("No synchronisation")},
                                                       {"launches", tr("Graphs in place of launches")},
                                                       {"overlap", tr("Communication hidden")},
                                                       {"class:communication=0.5", tr("Twice the bandwidth")},
                                                       {"straggler", tr("No straggler")},
                                                       {"roof", tr("Each kernel at its roof")}};
    QBoxLayout* column = makeColumn({}, 3);
    for (const auto& [word, title] : questions) {
        const Preset& preset =
            m_presets.emplace_back(Preset{word, new QCheckBox(title), makeLabel({}, TextStyle::Muted)});
        preset.box->setObjectName("preset " + word);
        preset.gain->setObjectName("gain " + word);
        connect(preset.box, &QCheckBox::clicked, this, [this, change = NamedChange::parse(word).value()](bool isOn) {
            isOn ? m_changes.add(change) : m_changes.remove(change.target);
        });
        column->addLayout(makeRow({preset.box, {}, preset.gain}));
    }
    column->addLayout(makeRow({labelFor(tr("Another &GPU"), m_models), {}, m_models}));
    setLayout(column);

    connect(m_models, &QComboBox::activated, this, [this](int index) {
        const auto& all = m_changes.changes();
        const auto last =
            std::ranges::find(all, Target::Gpu, [](const NamedChange& change) { return change.target.kind; });
        if (index > 0)
            m_changes.add({{Target::Gpu, m_models->currentText()}, 0});
        else if (last != all.end())
            m_changes.remove(Target(last->target));
    });
    connect(&changes, &ChangeList::changed, this, &PresetList::followChanges);
}

void PresetList::followChanges()
{
    for (const Preset& preset : m_presets)
        preset.box->setChecked(m_changes.words().contains(preset.word));
    m_models->setCurrentIndex(0);
    for (const NamedChange& change : m_changes.changes()) {
        if (change.target.kind == Target::Gpu)
            m_models->setCurrentText(change.target.name);
    }
}

void PresetList::ask(const Asker& asker)
{
    m_models->clear();
    m_models->addItem(tr("As recorded"));
    for (const DevicePeaks& peaks : DevicePeaks::all(asker.settings()))
        m_models->addItem(peaks.name);
    followChanges();

    QStringList words;
    for (const Preset& preset : m_presets)
        words << preset.word;
    using Summaries = std::vector<Result<TablePtr>>;
    m_job.start(
        [asker, words](Task& task) -> Result<Summaries> {
            Summaries summaries;
            for (const QString& word : words) {
                OPLENS_TRY(task.check());
                summaries.push_back(asker.table(tables::whatIfSummary, task, {.changes = {word}}));
            }
            return summaries;
        },
        [this](const Result<Summaries>& summaries) {
            for (std::size_t place = 0; summaries && place < m_presets.size(); ++place)
                showGain(m_presets[place], (*summaries)[place]);
        });
}

void PresetList::showGain(Preset& preset, const Result<TablePtr>& summary)
{
    constexpr double leastPercent = 0.05;
    const auto& of = tables::whatIfSummary;
    const bool isKnown = summary && (*summary)->rowCount() > 0;
    preset.gains = isKnown && (**summary)[0].real(of.gainPercent) >= leastPercent;
    preset.gain->setText(preset.gains ? tr("gains %1").arg((**summary)[0].shown(of.gain))
                         : isKnown    ? tr("no gain")
                                      : tr("not known"));
    preset.box->setEnabled(isKnown || preset.box->isChecked());
    const QString why = plainToolTip(summary ? (*summary)->note() : summary.error().message);
    preset.box->setToolTip(why);
    preset.gain->setToolTip(why);
}

FactList::Facts PresetList::gains() const
{
    FactList::Facts facts;
    for (const Preset& preset : m_presets) {
        if (preset.gains)
            facts.emplace_back(preset.box->text(), preset.gain->text());
    }
    return facts;
}

QString PresetList::titleOf(const QString& word) const
{
    const auto preset = std::ranges::find(m_presets, word, &Preset::word);
    return preset == m_presets.end() ? QString() : preset->box->text();
}

} // namespace oplens
