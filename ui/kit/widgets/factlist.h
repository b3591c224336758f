#pragma once

#include <QWidget>

class QGridLayout;

namespace oplens {

/// Titles with their values, in one or more columns.
class FactList : public QWidget {
public:
    using Facts = QList<std::pair<QString, QString>>;

    explicit FactList(int columns = 1);
    void setFacts(const Facts& facts);
    const Facts& facts() const { return m_facts; }

private:
    Facts m_facts;
    int m_columns;
    QGridLayout* m_grid;
};

} // namespace oplens
