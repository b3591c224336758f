#include "ui/views/hangs/callgrid.h"

#include "ui/kit/widgets/labels.h"
#include "ui/views/common/cells.h"

#include <QPainter>

namespace oplens {
namespace {

constexpr const auto& ofGridCell = tables::hangGrid;

/// The sign tells states apart without their colours.
struct CellLook {
    std::string_view state;
    QString title;
    QString sign;
    QColor fill;
    QColor ink;
};

std::vector<CellLook> cellLooks()
{
    const ThemeColors& colors = theme();
    return {
        {"ended", CallGrid::tr("Ended"), {}, blend(colors.muted, colors.surface, 0.22), colors.muted},
        {"open", CallGrid::tr("Unfinished"), "●", blend(colors.accent, colors.surface, 0.3), colors.text},
        {"differs", CallGrid::tr("Differs"), "≠", colors.problem, colors.surface},
        {"not_called", CallGrid::tr("Not called"), "×", blend(colors.problem, colors.surface, 0.16), colors.problem},
        {"no_dump", CallGrid::tr("No dump"), "?", colors.window, colors.muted}};
}

CellLook lookOfCell(const TableRow& row)
{
    const std::vector<CellLook> looks = cellLooks();
    return *std::ranges::find(looks, row[ofGridCell.state].text(), &CellLook::state);
}

} // namespace

CallGrid::CallGrid()
    : StandingCanvas(tr("Calls by rank"))
{
}

void CallGrid::setGrid(const TablePtr& cells)
{
    constexpr std::size_t mostLines = 24;
    m_lines.clear();
    m_columns.clear();
    m_widestLabel = 0;
    std::string_view ranks;
    for (const TableRow& row : cells->rows()) {
        if (std::exchange(ranks, row[ofGridCell.ranks].text()) != row[ofGridCell.ranks].text()) {
            m_lines.emplace_back();
            m_widestLabel =
                std::max(m_widestLabel, fontMetrics().horizontalAdvance(ranksTitleOf(toQString(ranks.substr(0, 60)))));
        }
        m_lines.back().push_back(row.index());
        m_columns.try_emplace(row.integer(ofGridCell.position));
    }
    m_hiddenLines = m_lines.size() - std::min(m_lines.size(), mostLines);
    m_lines.resize(m_lines.size() - m_hiddenLines);
    for (int column = 0; auto& [position, place] : m_columns)
        place = column++;
    setTable(cells);
}

int CallGrid::pictureHeight(int /*width*/) const
{
    return m_lines.empty() ? 0 : qRound(static_cast<double>(m_lines.size() + 2) * lineHeight()) + 6;
}

double CallGrid::labelWidth(QSize size) const
{
    return std::min(m_widestLabel + 20, size.width() / 4);
}

std::vector<StandingCanvas::Box> CallGrid::boxes(QSize size) const
{
    constexpr double widestCell = 110;
    const double left = labelWidth(size);
    const double width = std::min(widestCell, (size.width() - left) / static_cast<double>(m_columns.size()));
    const double height =
        std::min(lineHeight(), (size.height() - 2 * lineHeight()) / static_cast<double>(m_lines.size()));
    std::vector<Box> all;
    double y = lineHeight();
    for (const std::vector<std::uint32_t>& line : m_lines) {
        for (const std::uint32_t row : line)
            all.push_back(
                {{left + m_columns.at((*table())[row].integer(ofGridCell.position)) * width, y, width, height}, row});
        y += height;
    }
    return all;
}

void CallGrid::paintPicture(QPainter& painter, QSize size) const
{
    const std::vector<Box> all = boxes(size);
    const int widestNumber = std::max(fontMetrics().horizontalAdvance(QString::number(m_columns.begin()->first)),
                                      fontMetrics().horizontalAdvance(QString::number(m_columns.rbegin()->first)));
    const double cellWidth = std::max(all[0].rect.width(), 1.0);
    const int stride = static_cast<int>((widestNumber + 8) / cellWidth) + 1;
    painter.setPen(theme().muted);
    for (const auto& [position, column] : m_columns) {
        if (column % stride == stride / 2)
            painter.drawText(QRectF(labelWidth(size) + column * cellWidth, 0, cellWidth, lineHeight()),
                             Qt::AlignCenter | Qt::TextDontClip, QString::number(position));
    }
    std::optional<double> lastTop;
    for (const Box& box : all) {
        paintCell(painter, box);
        if (std::exchange(lastTop, box.rect.top()) == box.rect.top())
            continue;
        const TableRow row = (*table())[*box.row];
        const QRectF label(0, box.rect.top(), labelWidth(size) - 4, box.rect.height());
        if (isChosen(row))
            painter.fillRect(label.adjusted(0, 0, 0, -1), theme().selection);
        painter.setPen(row.flag(ofGridCell.culprit) ? theme().problem : theme().text);
        painter.drawText(label.adjusted(6, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(ranksTitleOf(row.text(ofGridCell.ranks).left(200)), Qt::ElideRight,
                                                  qRound(label.width()) - 8));
    }
    paintKey(painter, size);
}

void CallGrid::paintCell(QPainter& painter, const Box& box) const
{
    const TableRow row = (*table())[*box.row];
    const CellLook look = lookOfCell(row);
    const QRect cell = QRect(box.rect.topLeft().toPoint(), box.rect.bottomRight().toPoint()).adjusted(0, 0, -2, -2);
    painter.fillRect(cell, look.fill);
    const QString name = briefCallOf(row, ofGridCell.call).section(' ', 0, 0);
    const QString both = (look.sign + ' ' + name).trimmed();
    const bool hasRoom = cell.width() >= 8 * fontMetrics().averageCharWidth();
    painter.setPen(look.ink);
    painter.drawText(cell, Qt::AlignCenter | Qt::TextSingleLine,
                     hasRoom ? fontMetrics().elidedText(both, Qt::ElideRight, cell.width() - 4) : look.sign);
}

void CallGrid::paintKey(QPainter& painter, QSize size) const
{
    const int line = fontMetrics().height();
    QRectF place(labelWidth(size), size.height() - line - 1, line + 4, line);
    const auto write = [&](const QString& text) {
        painter.setPen(theme().muted);
        painter.drawText(place, Qt::AlignVCenter | Qt::TextDontClip, text);
        place.translate(fontMetrics().horizontalAdvance(text) + 16, 0);
    };
    for (const CellLook& look : cellLooks()) {
        if (!table()->texts().find(look.state))
            continue;
        painter.fillRect(place, look.fill);
        painter.setPen(look.ink);
        painter.drawText(place, Qt::AlignCenter, look.sign);
        place.translate(place.width() + 5, 0);
        write(look.title);
    }
    if (m_hiddenLines > 0)
        write(tr("%1 more lines are left out.").arg(m_hiddenLines));
}

QString CallGrid::describe(const TableRow& row) const
{
    const tables::FlightCall& of = ofGridCell.call;
    return (tr("%1: %2").arg(ranksTitleOf(row.text(ofGridCell.ranks).left(200)), lookOfCell(row).title) + '\n'
            + linesOf(row, {of.collective, of.sequence, of.site, of.sizes, of.types}))
        .trimmed();
}

} // namespace oplens
