#include "core/sql/eventrows.h"

#include "core/sql/slicerows.h"
#include "core/sql/tables.h"

namespace oplens::sql {
namespace {

/// Goes through lists of the model, and turns one item at a time into a row.
template <typename Item>
class ListedRows final : public Rows {
public:
    /// Fills the cells after the rank's, unless the scope leaves the item out.
    using Describe = std::function<bool(const Item&, std::vector<Value>& cells)>;

    ListedRows(OpenRankPtr rank, std::vector<std::span<const Item>> lists, Describe describe)
        : m_rank(std::move(rank))
        , m_lists(std::move(lists))
        , m_describe(std::move(describe))
    {
    }

    void seek(const Lookup& /*lookup*/) override { m_list = m_place = m_passed = 0; }

    bool next() override
    {
        for (; m_list < m_lists.size(); ++m_list, m_place = 0) {
            while (m_place < m_lists[m_list].size()) {
                ++m_passed;
                if (m_describe(m_lists[m_list][m_place++], m_cells))
                    return true;
            }
        }
        return false;
    }

    Value at(std::size_t column) const override { return m_cells[column - 1]; }
    std::int64_t id() const override { return static_cast<std::int64_t>(m_passed); }

private:
    OpenRankPtr m_rank;
    std::vector<std::span<const Item>> m_lists;
    Describe m_describe;
    std::vector<Value> m_cells;
    std::size_t m_list = 0;
    std::size_t m_place = 0;
    std::size_t m_passed = 0;
};

template <typename Item>
std::unique_ptr<Rows> rowsInSegments(const OpenRankPtr& rank, std::vector<Item> Segment::*list,
                                     const typename ListedRows<Item>::Describe& describe)
{
    std::vector<std::span<const Item>> lists;
    for (const auto& segment : rank->trace().segments())
        lists.emplace_back((*segment).*list);
    return std::make_unique<ListedRows<Item>>(rank, lists, describe);
}

std::unique_ptr<Rows> trackRows(const OpenRankPtr& rank)
{
    const Catalogue& catalogue = rank->trace().catalogue();
    return std::make_unique<ListedRows<Track>>(
        rank, std::vector{std::span(catalogue.tracks)},
        [rank, &catalogue, texts = std::make_shared<StringPool>()](const Track& track, std::vector<Value>& cells) {
            const auto kept = [&](const QString& text) { return (*texts)[texts->intern(text.toStdString())]; };
            const auto id = &track - catalogue.tracks.data();
            cells = {id, rank->trackPaths()[id], kept(catalogue.processes[track.process].name), kept(track.name)};
            return true;
        });
}

std::unique_ptr<Rows> instantRows(const OpenRankPtr& rank)
{
    const SliceScope& scope = rank->excerpt().scope();
    return rowsInSegments(rank, &Segment::instants,
                          [rank, &scope, time = scope.time()](const Instant& instant, std::vector<Value>& cells) {
                              const Trace& trace = rank->trace();
                              const Label& label = trace.catalogue().labels[instant.label];
                              cells = {trace.text(label.name), textOrNull(trace.text(label.category)),
                                       rank->trackPaths()[instant.track], instant.time, instant.track};
                              return (!time || time->contains(instant.time)) && scope.holdsName(cells[0].text());
                          });
}

struct CounterTexts {
    std::string name;
    std::string unit;
    std::string process;
    std::string device;
};

std::vector<CounterTexts> counterTextsOf(const Catalogue& catalogue)
{
    std::vector<CounterTexts> texts;
    texts.reserve(catalogue.counters.size());
    for (const Counter& counter : catalogue.counters)
        texts.push_back({counter.name.toStdString(), counter.isBytes ? "bytes" : counter.unit.toStdString(),
                         catalogue.processes[counter.process].name.toStdString(), counter.device.toStdString()});
    return texts;
}

} // namespace

std::unique_ptr<Rows> eventRows(const QString& table, OpenRankPtr rank)
{
    if (table == declared::slices.analyser)
        return sliceRows(std::move(rank));
    if (table == declared::tracks.analyser)
        return trackRows(rank);
    if (table == declared::instants.analyser)
        return instantRows(rank);
    const auto counters = counterTextsOf(rank->trace().catalogue());
    if (table == declared::allocations.analyser)
        return rowsInSegments(rank, &Segment::memoryEvents,
                              [rank, counters](const MemoryEvent& event, std::vector<Value>& cells) {
                                  cells = {textOrNull(counters[event.counter].device), event.time, event.bytes,
                                           event.address, event.track};
                                  return rank->excerpt().holdsSample(event.counter, event.time);
                              });
    return rowsInSegments(
        rank, &Segment::counterSamples, [rank, counters](const CounterSample& sample, std::vector<Value>& cells) {
            const CounterTexts& counter = counters[sample.counter];
            cells = {counter.name, textOrNull(counter.unit), sample.time, sample.value, counter.process};
            return rank->excerpt().holdsSample(sample.counter, sample.time);
        });
}

} // namespace oplens::sql
