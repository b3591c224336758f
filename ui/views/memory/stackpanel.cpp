#include "ui/views/memory/stackpanel.h"

#include "core/analysis/analysers/memory/answers.h"
#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

#include <QCheckBox>

namespace oplens {
namespace {

QString lifeInWords(const HistoryData& data, const snapshot::Allocation& allocation)
{
    const snapshot::History& history = *data.history;
    const auto when = [&](snapshot::Index index) {
        const auto time = history.timeOf(index);
        return time ? formatTime(*time - data.origin, 1000) : StackPanel::tr("entry %1").arg(index);
    };
    QString category = titleOfCategory(nameOf(allocation.category));
    if (!history.hasChanges())
        return category;
    return sentencesOf({StackPanel::tr("%1.").arg(category),
                        allocation.from < 0 ? StackPanel::tr("It was allocated before the recorded history begins.")
                                            : StackPanel::tr("It was allocated at %1.").arg(when(allocation.from)),
                        allocation.freed == snapshot::never
                            ? StackPanel::tr("It is never freed.")
                            : StackPanel::tr("It was freed at %1.").arg(when(allocation.freed))});
}

QString titleOfEntry(const snapshot::History& history, snapshot::Index moment)
{
    using enum snapshot::Action;
    const snapshot::Entry entry =
        moment >= 0 && moment < history.end() ? history.device().entries[moment] : snapshot::Entry();
    if (entry.action == Other)
        return StackPanel::tr("Stack");
    return (entry.action == Fail                                ? StackPanel::tr("The failed request for %1")
            : entry.action == Allocate                          ? StackPanel::tr("An allocation of %1")
            : entry.action == Release || entry.action == Free   ? StackPanel::tr("The release of %1")
            : entry.action == AddSegment || entry.action == Map ? StackPanel::tr("%1 taken from the driver")
                                                                : StackPanel::tr("%1 given back to the driver"))
        .arg(formatBytes(entry.size));
}

} // namespace

StackPanel::StackPanel(Session& session)
    : m_session(session)
    , m_title(named("stackTitle", makeHeading()))
    , m_sentence(makeSentence("stackSentence"))
    , m_native(named("nativeFrames", new QCheckBox(tr("C++"))))
    , m_table(named("stackTable", new SortedTable(session.services().config, tr("Stack"))))
    , m_place(new Placeholder(m_table))
{
    m_native->setAccessibleName(tr("Show C++ frames"));
    declare({titledCard(m_title, m_sentence, m_place, {m_native}).aside()});
    connect(m_native, &QCheckBox::toggled, this, &StackPanel::listFrames);
}

void StackPanel::showStack(const SnapshotFigures& figures, snapshot::Index moment,
                           std::optional<snapshot::AllocationId> allocation)
{
    const snapshot::History& history = *figures.data.history;
    const snapshot::Allocation* selected = allocation ? &history.allocations()[*allocation] : nullptr;
    m_title->setText(selected ? tr("An allocation of %1").arg(formatBytes(selected->size))
                              : titleOfEntry(history, moment));
    m_sentence->setText(selected ? lifeInWords(figures.data, *selected) : QString());
    m_sentence->setVisible(selected != nullptr);

    Query query{.within = figures.ofDevice()};
    query.within.push_back({columns::entry, Filter::In, {QString::number(moment)}});
    if (allocation)
        query.within.push_back({tables::memoryBlocks.allocation, Filter::In, {QString::number(*allocation)}});
    Asker(m_session).wholeRun().ask(
        m_job, tables::memoryStack,
        [this, isSelected = allocation.has_value()](const Result<TablePtr>& frames) {
            m_frames = frames.value_or(nullptr);
            m_native->hide();
            if (!frames)
                return m_place->showError(tr("No stack"), frames.error());
            if (m_frames->rowCount() > 0)
                return listFrames();
            m_place->showMessage(tr("No stack"), isSelected ? tr("None was recorded for it.")
                                                            : tr("Select an allocation to see its stack."));
        },
        query);
}

void StackPanel::listFrames()
{
    const auto& of = tables::memoryStack;
    const std::vector<std::uint32_t> all = allRowsOf(*m_frames);
    std::vector<std::uint32_t> telling = all;
    std::erase_if(telling, [&](std::uint32_t row) { return m_frames->at(row, of.origin).text() == "native"; });
    m_native->setVisible(!telling.empty() && telling.size() < all.size());
    m_place->showContent();
    m_table->setRows({m_frames, telling.empty() || m_native->isChecked() ? all : telling},
                     {"memory_stack", {of.name}, {of.file, of.line, of.origin}, of.analyser});
}

} // namespace oplens
