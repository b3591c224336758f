#include "ui/views/hangs/waitchain.h"

#include "ui/views/common/cells.h"

#include <QPainter>
#include <QPainterPath>

#include <set>

namespace oplens {
namespace {

constexpr const auto& ofLinked = tables::hangStandings;
constexpr double chainGapX = 52;
constexpr double chainGapY = 8;
constexpr double chainMargin = 14; ///< For the arrows that close a cycle.

void paintWaitArrow(QPainter& painter, const QRectF& from, const QRectF& to)
{
    constexpr double head = 7;
    const bool isForward = to.left() > from.right();
    const QPointF start =
        isForward ? QPointF(from.right(), from.center().y()) : QPointF(from.left() + 24, from.bottom());
    const QPointF end = isForward ? QPointF(to.left(), to.center().y()) : QPointF(to.right() - 24, to.bottom());
    const QPointF outward = isForward ? QPointF(chainGapX / 2, 0) : QPointF(0, chainMargin);
    const QPointF inward = isForward ? QPointF(-1, 0) : QPointF(0, 1);
    QPainterPath path(start);
    path.cubicTo(start + outward, end + inward * (isForward ? chainGapX / 2 : chainMargin + head), end + inward * head);
    const QColor color = isForward ? theme().muted : theme().problem;
    painter.strokePath(path, QPen(color, 1.4));
    const QPointF aside = inward.transposed() * head / 2;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF({end, end + inward * head + aside, end + inward * head - aside}));
}

} // namespace

WaitChain::WaitChain()
    : StandingCanvas(tr("Who waits for whom"))
{
}

void WaitChain::setChain(const TablePtr& standings, const Table& links)
{
    m_links.clear();
    for (const TableRow& link : links.rows())
        m_links.emplace_back(link.integer(tables::hangChain.standing), link.integer(tables::hangChain.awaited));
    m_byDistance.clear();
    for (const TableRow& row : standings->rows()) {
        if (const auto distance = row[ofLinked.distance].integer()) {
            m_byDistance.resize(std::max(m_byDistance.size(), static_cast<std::size_t>(*distance) + 1));
            m_byDistance[static_cast<std::size_t>(*distance)].push_back(row.index());
        }
    }
    // Each stands as near as it can to what it waits for, so that few arrows cross.
    std::map<std::uint32_t, std::size_t> places;
    for (std::vector<std::uint32_t>& column : m_byDistance) {
        std::ranges::stable_sort(column, {}, [&](std::uint32_t standing) {
            const auto awaited =
                places.find(static_cast<std::uint32_t>((*standings)[standing].integer(ofLinked.counterpart)));
            return awaited == places.end() ? 0 : awaited->second;
        });
        for (const std::uint32_t standing : column)
            places.emplace(standing, places.size());
    }
    m_hasSites = hasFigures(*standings, ofLinked.call.site);
    setTable(standings);
}

WaitChain::Columns WaitChain::columnsIn(int width) const
{
    constexpr double narrowestBox = 170;
    constexpr std::size_t mostBoxes = 6;
    const auto fitting = static_cast<std::size_t>(std::max(2.0, (width + chainGapX) / (narrowestBox + chainGapX)));
    Columns columns(std::min(fitting, m_byDistance.size()));
    for (std::size_t distance = 0; distance < m_byDistance.size(); ++distance) {
        auto& column = columns[std::min(distance, columns.size() - 1)];
        for (const std::uint32_t standing : m_byDistance[distance]) {
            const bool isNew =
                column.size() < mostBoxes && (distance < columns.size() || standing == m_byDistance[columns.size()][0]);
            (isNew ? column.emplace_back() : column.back()).push_back(standing);
        }
    }
    return columns;
}

double WaitChain::boxHeight() const
{
    return (m_hasSites ? 3 : 2) * fontMetrics().height() + 10;
}

int WaitChain::pictureHeight(int width) const
{
    std::size_t most = 0;
    for (const auto& column : columnsIn(width))
        most = std::max(most, column.size());
    return most == 0 ? 0 : qRound(static_cast<double>(most) * (boxHeight() + chainGapY) + chainMargin);
}

std::vector<StandingCanvas::Box> WaitChain::boxes(QSize size) const
{
    return boxesOf(columnsIn(size.width()), size);
}

std::vector<StandingCanvas::Box> WaitChain::boxesOf(const Columns& columns, QSize size) const
{
    constexpr double widestBox = 330;
    const auto count = static_cast<double>(columns.size());
    const double width = std::min(widestBox, (size.width() - 2 + chainGapX) / count - chainGapX);
    std::vector<Box> all;
    double x = 1 + (count - 1) * (width + chainGapX);
    for (const auto& column : columns) {
        const double share = (size.height() - chainMargin) / static_cast<double>(column.size());
        const double height = std::min(boxHeight(), share - 2);
        double y = (share - height) / 2;
        for (const std::vector<std::uint32_t>& standings : column) {
            all.push_back({{x, y, width, height}, standings.size() == 1 ? std::optional(standings[0]) : std::nullopt});
            y += share;
        }
        x -= width + chainGapX;
    }
    return all;
}

void WaitChain::paintPicture(QPainter& painter, QSize size) const
{
    const Columns columns = columnsIn(size.width());
    const std::vector<Box> all = boxesOf(columns, size);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<const std::vector<std::uint32_t>*> contents;
    std::map<std::uint32_t, std::size_t> boxOfStanding;
    for (const auto& column : columns) {
        for (const std::vector<std::uint32_t>& standings : column) {
            for (const std::uint32_t standing : standings)
                boxOfStanding[standing] = contents.size();
            contents.push_back(&standings);
        }
    }
    std::set<std::pair<std::size_t, std::size_t>> drawn;
    for (const auto& [waiting, awaited] : m_links) {
        const std::size_t from = boxOfStanding[waiting];
        const std::size_t to = boxOfStanding[awaited];
        // Of the waits that lead no nearer to a culprit, only those of a cycle tell something.
        const bool isTelling =
            all[to].rect.left() > all[from].rect.right()
            || ((*table())[waiting].flag(ofLinked.culprit) && (*table())[awaited].flag(ofLinked.culprit));
        if (from != to && isTelling && drawn.emplace(from, to).second)
            paintWaitArrow(painter, all[from].rect, all[to].rect);
    }
    for (std::size_t index = 0; index < all.size(); ++index)
        paintBox(painter, all[index].rect, *contents[index]);
}

void WaitChain::paintBox(QPainter& painter, const QRectF& rect, const std::vector<std::uint32_t>& standings) const
{
    const TableRow row = (*table())[standings[0]];
    const bool isCulprit = row.flag(ofLinked.culprit);
    QStringList lines;
    if (standings.size() > 1) {
        qint64 ranks = 0;
        for (const std::uint32_t standing : standings)
            ranks += (*table())[standing].integer(ofLinked.count);
        lines = {tr("%1 more ranks").arg(ranks), tr("The table lists them")};
    } else {
        const QString title = ranksTitleOf(row.text(ofLinked.ranks));
        const QString call = briefCallOf(row, ofLinked.call);
        const QString group = row.text(row.has(ofLinked.call.purpose) ? ofLinked.call.purpose : ofLinked.call.group);
        const QString where = group.isEmpty() ? call : call + " · " + group;
        lines = {row.integer(ofLinked.distance) == 0 ? tr("%1: %2").arg(title, row.shown(ofLinked.state)) : title,
                 row.flag(ofLinked.isOpen) || call.isEmpty() ? where : tr("Last: %1").arg(where),
                 row.text(ofLinked.call.site)};
    }
    const bool isMarked = standings.size() == 1 && isChosen(row);
    painter.setPen(QPen(isMarked ? theme().text : isCulprit ? theme().problem : theme().border, isMarked ? 2 : 1));
    painter.setBrush(isCulprit ? blend(theme().problem, theme().surface, 0.14) : theme().window);
    painter.drawRoundedRect(rect, 5, 5);

    const int line = fontMetrics().height();
    QRectF place(rect.left() + 9, rect.top() + 5, rect.width() - 18, line);
    for (qsizetype index = 0; index < lines.size() && place.bottom() <= rect.bottom();
         ++index, place.translate(0, line)) {
        QFont face = font();
        face.setWeight(index == 0 ? QFont::DemiBold : QFont::Normal);
        painter.setFont(face);
        painter.setPen(index == 0 ? theme().text : theme().muted);
        painter.drawText(place, Qt::AlignVCenter | Qt::TextSingleLine,
                         QFontMetrics(face).elidedText(lines[index].left(300), Qt::ElideRight, qRound(place.width())));
    }
}

QString WaitChain::describe(const TableRow& row) const
{
    const tables::FlightCall& of = ofLinked.call;
    return linesOf(
        row, {ofLinked.ranks, ofLinked.state, of.collective, of.sequence, of.purpose, of.group, of.site, of.sizes});
}

} // namespace oplens
