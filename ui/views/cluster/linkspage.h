#pragma once

#include "ui/session/view.h"
#include "ui/views/cluster/linkmap.h"

class QComboBox;

namespace oplens {

class HeatMap;
class Placeholder;
class SortedTable;

/// The bandwidth of every link between two devices.
class LinksPage : public View {
    Q_OBJECT

public:
    explicit LinksPage(Session& session);

    /// The destination's name is a rank, whose slowest link is selected.
    void reveal(const Destination& destination) override;

protected:
    void refresh() override;

private:
    void showLinks();
    void openRank(std::optional<std::uint32_t> row);

    QComboBox* m_type;
    Sentence* m_sentence;
    HeatMap* m_map;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;

    std::optional<LinkMap> m_links;
    QString m_wantedRank;
    Job m_job;
};

} // namespace oplens
