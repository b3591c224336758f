#pragma once

#include "ui/session/session.h"
#include "ui/views/timeline/scene.h"

#include <QWidget>

class QGridLayout;

namespace oplens {

/// Where a fact leads: to a slice or an area of the timeline, or to another view.
using Link = std::variant<std::monostate, Pick, Area, Destination>;

struct Fact {
    QString title;
    QString text;
    Link link = {};
};
using Facts = std::vector<Fact>;

/// Facts under each other, as a line each. Those that lead somewhere are buttons.
class FactColumn : public QWidget {
    Q_OBJECT

public:
    FactColumn();

    /// Those without a text are left out, and without any the column hides.
    void setFacts(Facts facts);
    const Facts& facts() const { return m_facts; }
    /// A line for each.
    QString asText() const;

signals:
    void followed(const oplens::Link& link);

private:
    Facts m_facts;
    QGridLayout* m_grid;
};

} // namespace oplens
