#pragma once

#include "core/timeline/slicefacts.h"
#include "ui/kit/widgets/blocks.h"
#include "ui/views/timeline/factcolumn.h"

namespace oplens {

/// Tells about the selected slice or instant.
class SlicePage : public QWidget {
    Q_OBJECT

public:
    /// The scene must outlive it. `buttons` end its first line.
    SlicePage(const Scene& scene, QLayout* buttons);

    /// It shows what it knows at once, and more as that is worked out.
    void setPick(const std::optional<Pick>& pick);
    /// After the scene changed.
    void refresh();
    /// Null until they are gathered.
    const SliceFacts* facts() const { return m_facts.get(); }
    QString asText() const;

signals:
    void factsGathered();
    void followed(const oplens::Link& link);

private:
    void gather();

    const Scene& m_scene;
    QLabel* m_title;
    Segments* m_sections;
    std::array<FactColumn*, 3> m_columns;
    std::optional<Pick> m_pick;
    std::shared_ptr<const SliceFacts> m_facts;
    std::optional<SliceFigures> m_figures;
    std::optional<Result<std::vector<Argument>>> m_arguments;
    Job m_job;
};

} // namespace oplens
