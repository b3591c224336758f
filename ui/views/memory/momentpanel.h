#pragma once

#include "ui/kit/tables/tableview.h"
#include "ui/kit/widgets/blocks.h"
#include "ui/views/memory/snapshotfigures.h"

namespace oplens {

class MemoryFlame;
class Placeholder;
class SegmentMap;
class SortedTable;

/// What is live at one moment of a snapshot, in several forms, and the lists that lead to other moments.
class MomentPanel : public Panel {
    Q_OBJECT

public:
    /// `aside` stands to the right of the sections.
    MomentPanel(Session& session, QWidget* aside);

    Segments& sections() const { return *m_sections; }
    void showMoment(const SnapshotFigures& figures, snapshot::Index moment);
    /// For the sections that are shown later. The current one stays as it is.
    void setMoment(snapshot::Index moment) { m_moment = moment; }
    void setSelected(std::optional<snapshot::AllocationId> allocation);

signals:
    void allocationChosen(quint32 allocation, bool isActivated);
    void momentChosen(qint32 moment);
    void entriesChosen(qint32 first, qint32 last);

private:
    struct Content;

    /// Exports get the segments' figures too.
    Block mapWithItsTable();
    void ask();
    void present(Content content);
    void followRow(std::uint32_t index, bool isActivated);

    Session& m_session;
    Segments* m_sections;
    QLabel* m_title;
    Sentence* m_sentence;
    SortedTable* m_table;
    MemoryFlame* m_flame;
    SegmentMap* m_map;
    Placeholder* m_place;

    std::shared_ptr<const snapshot::History> m_history;
    TablePtr m_segments;
    Nanos m_origin = 0;
    snapshot::Index m_peak = 0;
    snapshot::Index m_moment = 0;
    Job m_job;
};

} // namespace oplens
