#pragma once

#include "ui/kit/widgets/blocks.h"
#include "ui/views/timeline/factcolumn.h"

namespace oplens {

class SortedTable;

/// Totals the selected area, and says how busy its devices are.
class AreaPage : public Panel {
    Q_OBJECT

public:
    /// The scene must outlive it. `buttons` end its first line.
    AreaPage(ConfigManager& config, const Scene& scene, QLayout* buttons);

    void setArea(const std::optional<Area>& area);
    QString asText() const;

signals:
    void followed(const oplens::Link& link);

private:
    void total();
    Facts factsOfDevices(const AreaFacts& facts) const;
    Facts factsOfIdling(const AreaFacts& facts, int rank) const;
    int rankOf(const AreaPart& part) const;
    void openRow(std::uint32_t row);

    const Scene& m_scene;
    QLabel* m_title;
    Segments* m_grouping;
    FactColumn* m_facts;
    SortedTable* m_table;
    std::optional<Area> m_area;
    std::vector<AreaPart> m_parts;
    std::vector<std::size_t> m_partsOfRows;
    Job m_job;
};

} // namespace oplens
