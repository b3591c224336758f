#pragma once

#include "ui/export/report.h"
#include "ui/export/stage.h"

#include <QSet>

namespace oplens {

/// Puts each view that the profile supports on a Stage, goes through its sections, and collects what they show. It
/// works from the event loop, and destroying it stops the work.
class ReportBuilder {
public:
    ReportBuilder(std::unique_ptr<Stage> stage, const ViewRegistry& views, const ReportChoices& choices,
                  std::function<void(Report)> done);

    double progress() const { return static_cast<double>(m_nextType) / static_cast<double>(m_types.size() + 1); }

private:
    void openNextView();
    void collectSection();
    void addChapter(const ViewContent& content);
    void dropRepetitions(std::vector<Part>& parts) const;
    void takeSummary();
    void finish();

    std::unique_ptr<Stage> m_stage;
    std::vector<ViewType> m_types;
    std::optional<QStringList> m_chosen;
    std::size_t m_nextType = 0;
    std::size_t m_firstChapterOfView = 0;
    QSet<QString> m_seenSections;
    Report m_report;
    std::function<void(Report)> m_done;
    Job m_job;
};

} // namespace oplens
