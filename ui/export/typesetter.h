#pragma once

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/viewcontent.h"

namespace oplens {

/// The cells of a table as people read them, for reports and pictures.
class TableText {
public:
    TableText(const ShownTable& shown, std::size_t mostRows);

    std::size_t rowCount() const { return m_rows.size(); }
    /// Of the table. A tree that is cut keeps its upper levels.
    const std::vector<std::uint32_t>& rows() const { return m_rows; }
    std::size_t columnCount() const { return m_columns.size(); }
    const Column& column(std::size_t index) const { return m_shown.table->columns()[m_columns[index]]; }
    Value value(std::size_t row, std::size_t index) const { return m_shown.table->at(m_rows[row], m_columns[index]); }
    QString text(std::size_t row, std::size_t index) const;
    /// How far the cell is indented, in levels.
    int depth(std::size_t row, std::size_t index) const;
    /// Empty unless rows are left out.
    QString limitNote() const;

private:
    const ShownTable& m_shown;
    std::vector<std::uint32_t> m_rows;
    std::vector<int> m_depths;
    std::vector<std::size_t> m_columns;
};

/// Sets text, figures and tables in a column of one width. It uses no widget, and so works on any thread.
/// QTextDocument would take no less code, is several times slower on a long table, and ends a page inside a row.
class Typesetter {
public:
    enum Style { Title, Chapter, Heading, Body, Muted, Problem, Figure };

    Typesetter(int width, const ThemeColors& colors)
        : m_width(width)
        , m_colors(colors)
    {
    }

    Drawing blank(int height = 0) const { return {{m_width, height}}; }
    Drawing rule() const;
    /// Wraps.
    Drawing text(const QString& text, Style style) const;
    /// One line, with `left` shortened to fit.
    Drawing line(const QString& left, const QString& right, Style style) const;
    /// A part's title and sentences.
    Drawing introduction(const Part& part) const;
    Drawing figures(const Part::Figures& figures) const;
    /// One drawing for each line, so that a page can end between them.
    std::vector<Drawing> facts(const FactList::Facts& facts) const;
    /// The header, and then each row.
    std::vector<Drawing> table(const TableText& table) const;
    Drawing legend(const QList<Picture::LegendEntry>& entries) const;

private:
    static QFont fontOf(Style style);
    QColor colorOf(Style style) const;
    /// A line of a table, or its header.
    Drawing tableLine(const TableText& table, const std::vector<double>& widths, std::optional<std::size_t> row) const;
    std::vector<double> columnWidths(const TableText& table) const;

    int m_width;
    ThemeColors m_colors;
};

} // namespace oplens
