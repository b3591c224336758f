#include "ui/export/typesetter.h"

#include "core/base/escaping.h"
#include "core/base/units.h"
#include "ui/kit/tables/tablemodel.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QGuiApplication>
#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>

#include <numeric>

namespace oplens {
namespace {

constexpr int printedCellPadding = 6;
constexpr int printedRowHeight = 22;
constexpr int printedShareWidth = 44;
constexpr int printedIndent = 14;
constexpr int printedLineHeight = 15;

/// Paper has no tooltips, so a long name goes on in further lines. They end behind punctuation where they can.
QStringList brokenName(const QFontMetrics& metrics, QString name, int width)
{
    constexpr qsizetype mostLines = 4;
    static const QRegularExpression joint("[ _/<,(]|(?<=:):");
    QStringList lines;
    const auto head = [&] { return name.left(std::max(width, 1) + 1); }; // No more letters fit than there are pixels.
    while (lines.size() + 1 < mostLines && metrics.horizontalAdvance(head()) > width) {
        const qsizetype fitting = std::max<qsizetype>(metrics.elidedText(head(), Qt::ElideRight, width).size() - 1, 1);
        const qsizetype afterJoint = name.left(fitting).lastIndexOf(joint) + 1;
        lines << name.left(afterJoint > fitting / 2 ? afterJoint : fitting);
        name = name.sliced(lines.last().size());
    }
    return lines << elidedName(metrics, name, width);
}

} // namespace

TableText::TableText(const ShownTable& shown, std::size_t mostRows)
    : m_shown(shown)
{
    std::vector<std::size_t> places(shown.depths.empty() ? std::min(mostRows, shown.rows.size()) : shown.rows.size());
    std::iota(places.begin(), places.end(), 0);
    if (places.size() > mostRows) {
        std::ranges::stable_sort(places, {}, [&shown](std::size_t place) { return shown.depths[place]; });
        places.resize(mostRows);
        std::ranges::sort(places);
    }
    for (const std::size_t place : places) {
        m_rows.push_back(shown.rows[place]);
        if (!shown.depths.empty())
            m_depths.push_back(shown.depths[place]);
    }
    for (const QString& name : shown.columns) {
        if (const auto column = shown.table->find(name))
            m_columns.push_back(*column);
    }
}

QString TableText::text(std::size_t row, std::size_t index) const
{
    return TableModel::textOf((*m_shown.table)[m_rows[row]], m_columns[index], m_shown.origin, m_shown.alias);
}

int TableText::depth(std::size_t row, std::size_t index) const
{
    return index == 0 && row < m_depths.size() ? m_depths[row] : 0;
}

QString TableText::limitNote() const
{
    if (m_rows.size() == m_shown.rows.size())
        return {};
    return (m_depths.empty() ? Tr::tr("The first %1 of %2 rows.")
                             : Tr::tr("%1 of %2 rows, from the top levels of the tree."))
        .arg(formatCount(std::ssize(m_rows)), formatCount(std::ssize(m_shown.rows)));
}

QFont Typesetter::fontOf(Style style)
{
    QFont font(QGuiApplication::font().family());
    font.setPixelSize(style == Title || style == Figure ? 22 : style == Chapter ? 18 : style == Heading ? 14 : 12);
    font.setBold(style <= Heading || style == Figure);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QColor Typesetter::colorOf(Style style) const
{
    return style == Muted ? m_colors.muted : style == Problem ? m_colors.problem : m_colors.text;
}

Drawing Typesetter::rule() const
{
    return Drawing::record({m_width, 1},
                           [this](QPainter& painter) { painter.fillRect(0, 0, m_width, 1, m_colors.border); });
}

Drawing Typesetter::text(const QString& text, Style style) const
{
    const qsizetype longest = style <= Heading ? 200 : 2000; // Kernel names run to pages.
    const QFont font = fontOf(style);
    QTextLayout layout(printable(text.size() > longest ? text.left(longest) + "…" : text), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    int height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(m_width);
        line.setPosition(QPointF(0, height + 2));
        height += font.pixelSize() * 3 / 2;
    }
    layout.endLayout();
    return Drawing::record({m_width, height}, [&](QPainter& painter) {
        painter.setPen(colorOf(style));
        layout.draw(&painter, {});
    });
}

Drawing Typesetter::line(const QString& left, const QString& right, Style style) const
{
    const QFont font = fontOf(style);
    const QFontMetrics metrics(font);
    const QRect box(0, 0, m_width, font.pixelSize() * 3 / 2);
    const int room = m_width - (right.isEmpty() ? 0 : metrics.horizontalAdvance(right) + gutter);
    return Drawing::record(box.size(), [&](QPainter& painter) {
        painter.setFont(font);
        painter.setPen(colorOf(style));
        painter.drawText(box, Qt::AlignVCenter, elidedName(metrics, printable(left), room));
        painter.drawText(box, Qt::AlignVCenter | Qt::AlignRight, printable(right));
    });
}

Drawing Typesetter::introduction(const Part& part) const
{
    Drawing all = blank();
    if (!part.title.isEmpty())
        all.append(text(part.title, Heading));
    for (const QString& sentence : part.sentences)
        all.append(text(sentence, part.isOnlyText() ? Body : Muted), part.isOnlyText() ? 3 : 0);
    return all;
}

Drawing Typesetter::figures(const Part::Figures& figures) const
{
    constexpr int narrowest = 170;
    const int across = std::clamp(m_width / narrowest, 1, static_cast<int>(figures.size()));
    const int width = (m_width + gutter) / across - gutter;
    const Typesetter inside(width - 2 * gutter, m_colors);
    Drawing all = blank();
    for (qsizetype first = 0; first < figures.size(); first += across) {
        std::vector<Drawing> texts;
        int height = 0;
        for (const Tile::Figure& figure : figures.mid(first, across)) {
            Drawing& tile = texts.emplace_back(inside.line(figure.title, {}, Muted));
            tile.append(inside.line(figure.value, {}, Figure));
            const Drawing wrapped = inside.text(figure.detail, Muted);
            const Drawing single = inside.line(figure.detail, {}, Muted);
            tile.append(wrapped.size.height() > 2 * single.size.height() ? single : wrapped);
            height = std::max(height, tile.size.height() + 20);
        }
        const Drawing card = Drawing::record({width, height}, [&](QPainter& painter) {
            painter.setPen(m_colors.border);
            painter.setBrush(m_colors.window);
            painter.drawRoundedRect(QRectF(0.5, 0.5, width - 1, height - 1), 7, 7);
        });
        Drawing row = blank(height);
        for (int left = 0; const Drawing& tile : texts) {
            row.place(card, QPointF(left, 0));
            row.place(tile, QPointF(left + gutter, 10));
            left += width + gutter;
        }
        all.append(row, first == 0 ? 0 : gutter);
    }
    return all;
}

std::vector<Drawing> Typesetter::facts(const FactList::Facts& facts) const
{
    const int across = std::clamp(m_width / 380, 1, 3);
    const int width = m_width / across;
    int titleWidth = 0;
    for (const auto& [title, value] : facts)
        titleWidth = std::max(titleWidth, QFontMetrics(fontOf(Muted)).horizontalAdvance(title) + 2);
    titleWidth = std::min(titleWidth, width / 2);

    std::vector<Drawing> lines((facts.size() + across - 1) / across, blank());
    for (qsizetype index = 0; index < facts.size(); ++index) {
        Drawing& line = lines[index % std::ssize(lines)];
        const qsizetype column = index / std::ssize(lines);
        const QPointF at(static_cast<double>(column * width), 0);
        const Drawing value = Typesetter(width - titleWidth - 2 * gutter, m_colors).text(facts[index].second, Body);
        line.place(Typesetter(titleWidth, m_colors).line(facts[index].first, {}, Muted), at);
        line.place(value, at + QPointF(titleWidth + gutter, 0));
        line.size.setHeight(std::max(line.size.height(), value.size.height() + 2));
    }
    return lines;
}

/// Figures keep their width, and text shares what is left. The sum can exceed the width.
std::vector<double> Typesetter::columnWidths(const TableText& table) const
{
    constexpr double narrowestText = 150;
    const QFontMetricsF metrics(fontOf(Body));
    std::vector<double> widths;
    for (std::size_t index = 0; index < table.columnCount(); ++index) {
        double width = 0;
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            width = std::max(width, metrics.horizontalAdvance(table.text(row, index).left(200))
                                        + table.depth(row, index) * printedIndent);
        if (table.column(index).quantity == Quantity::Percent)
            width = std::max(width, metrics.horizontalAdvance("100.0 %")) + printedShareWidth + printedCellPadding;
        widths.push_back(std::max(width, metrics.horizontalAdvance(table.column(index).title)) + 2 * printedCellPadding
                         + 2);
    }
    const auto total = [&widths] { return std::accumulate(widths.begin(), widths.end(), 0.0); };
    for (int longest = m_width; total() > m_width && longest >= narrowestText; longest -= 4) {
        for (std::size_t index = 0; index < widths.size(); ++index) {
            if (isText(table.column(index).quantity))
                widths[index] = std::min<double>(widths[index], longest);
        }
    }
    const double spare = std::max(0.0, m_width - total()) / static_cast<double>(widths.size());
    for (double& width : widths)
        width += spare;
    return widths;
}

Drawing Typesetter::tableLine(const TableText& table, const std::vector<double>& widths,
                              std::optional<std::size_t> row) const
{
    const int whole = std::max(m_width, qRound(std::accumulate(widths.begin(), widths.end(), 0.0)));
    const QFontMetrics metrics(fontOf(Body));
    std::vector<std::pair<QRectF, QStringList>> cells;
    qsizetype mostLines = 1;
    double left = 0;
    for (std::size_t index = 0; index < widths.size(); left += widths[index++]) {
        QRectF box(left + printedCellPadding, 0, widths[index] - 2 * printedCellPadding, printedRowHeight - 1);
        box.adjust(row ? std::min<double>(table.depth(*row, index) * printedIndent, box.width() / 2) : 0, 0, 0, 0);
        cells.emplace_back(
            box, brokenName(metrics, row ? printable(table.text(*row, index)) : QString(table.column(index).title),
                            qRound(box.width()) + 1));
        mostLines = std::max(mostLines, cells.back().second.size());
    }
    const int height = printedRowHeight + static_cast<int>(mostLines - 1) * printedLineHeight;
    return Drawing::record({whole, height}, [&](QPainter& painter) {
        painter.setFont(fontOf(Body));
        painter.setPen(colorOf(row ? Body : Muted));
        painter.fillRect(0, height - 1, whole, 1, row ? m_colors.hover : m_colors.faint);
        for (std::size_t index = 0; index < cells.size(); ++index) {
            QRectF box = cells[index].first;
            const Quantity quantity = table.column(index).quantity;
            if (const auto share =
                    row && quantity == Quantity::Percent ? table.value(*row, index).real() : std::nullopt) {
                const double textWidth = metrics.horizontalAdvance("100.0 %") + printedCellPadding;
                QRectF bar(box.right() - textWidth - printedShareWidth, 8, printedShareWidth, 5);
                painter.fillRect(bar, m_colors.hover);
                bar.setWidth(bar.width() * std::clamp(*share / 100, 0.0, 1.0));
                painter.fillRect(bar, m_colors.accent);
            }
            const Qt::Alignment alignment = Qt::AlignVCenter | (isText(quantity) ? Qt::AlignLeft : Qt::AlignRight);
            for (const QString& text : std::as_const(cells[index].second)) {
                painter.drawText(box, static_cast<int>(alignment), text);
                box.translate(0, printedLineHeight);
            }
        }
    });
}

std::vector<Drawing> Typesetter::table(const TableText& table) const
{
    const std::vector<double> widths = columnWidths(table);
    std::vector<Drawing> lines;
    for (std::size_t index = 0; index <= table.rowCount(); ++index) {
        const Drawing line = tableLine(table, widths, index == 0 ? std::nullopt : std::optional(index - 1));
        const double scale = static_cast<double>(m_width) / line.size.width();
        lines.emplace_back(blank(qRound(line.size.height() * scale))).place(line, {}, scale);
    }
    return lines;
}

Drawing Typesetter::legend(const QList<Picture::LegendEntry>& entries) const
{
    const QFontMetrics metrics(fontOf(Muted));
    Drawing all = blank();
    int left = m_width;
    for (const auto& [text, color] : entries) {
        const int swatch = color.isValid() ? 14 : 0;
        const int width = std::min(metrics.horizontalAdvance(text) + 2, m_width - swatch);
        const Drawing label = Typesetter(width, m_colors).line(text, {}, Muted);
        if (left + swatch + width > m_width) {
            left = 0;
            all.size.rheight() += label.size.height();
        }
        const int top = all.size.height() - label.size.height();
        if (color.isValid())
            all.items.push_back({Drawing::Box{QRectF(left, top + 4, 9, 9), color}, {}, {}});
        all.place(label, QPointF(left + swatch, top));
        left += swatch + width + gutter;
    }
    return all;
}

} // namespace oplens
