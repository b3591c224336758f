#pragma once

#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/job.h"
#include "ui/views/timeline/scene.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace oplens {

/// What there is to know about a picked slice or instant. Gathering it reads the file.
struct PickFacts {
    Pick pick;
    std::vector<SliceId> parents; ///< The innermost first.
    std::vector<SliceId> incoming;
    std::vector<SliceId> outgoing; ///< For an operator, also the device work that it launched.
    Result<std::vector<Argument>> arguments;
    std::optional<std::int64_t> step; ///< For device work, the one that launched it.
    Nanos launchedTime = 0;

    PickFacts(const RankScene& content, const Pick& picked);
};

/// The timeline's side panel, for the selection or the measured range.
class SlicePanel : public QWidget {
    Q_OBJECT

public:
    SlicePanel();

    /// `actions` become buttons.
    void showPick(const Scene& scene, const Pick& pick, const QList<QAction*>& actions);
    void showFacts(const Scene& scene, const PickFacts& facts);
    void showRange(const Scene& scene, Interval time, const QList<QAction*>& actions);
    void showNothing();

signals:
    void linkFollowed(const oplens::Pick& pick);

private:
    void start(const QString& title, const QList<QAction*>& actions);
    void addLinks(const QString& title, const Scene& scene, int rank, const std::vector<SliceId>& slices);

    QLabel* m_title;
    FactList* m_figures;
    FactList::Facts m_shownFigures;
    QBoxLayout* m_buttons;
    QBoxLayout* m_sections;
};

} // namespace oplens
