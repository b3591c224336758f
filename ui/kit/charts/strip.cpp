#include "ui/kit/charts/strip.h"

#include <QPainter>

namespace oplens {

constexpr int stripHeight = 18;

Strip::Strip(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setMinimumHeight(stripHeight + 6 + fontMetrics().height());
}

void Strip::setPieces(std::vector<Piece> pieces)
{
    m_pieces = std::move(pieces);
    QStringList texts;
    for (const Piece& piece : m_pieces)
        texts << piece.text;
    setAccessibleDescription(texts.join(", "));
    updateGeometry();
    update();
}

std::vector<QPoint> Strip::placesOfWords(int width) const
{
    std::vector<QPoint> places;
    for (QPoint next(0, stripHeight + 6); const Piece& piece : m_pieces) {
        const int room = fontMetrics().horizontalAdvance(piece.text) + 14;
        if (next.x() > 0 && next.x() + room > width)
            next = {0, next.y() + fontMetrics().height() + 2};
        places.push_back(next);
        next.rx() += room + 16;
    }
    return places;
}

int Strip::pictureHeight(int width) const
{
    return m_pieces.empty() ? 0 : placesOfWords(width).back().y() + fontMetrics().height();
}

void Strip::paintPicture(QPainter& painter, QSize size) const
{
    double whole = 0;
    for (const Piece& piece : m_pieces)
        whole += piece.size;
    const std::vector<QPoint> places = placesOfWords(size.width());
    double left = 0;
    painter.setPen(theme().muted);
    for (auto place = places.begin(); const auto& [text, hue, length] : m_pieces) {
        const double width = length / whole * size.width();
        painter.fillRect(QRectF(std::exchange(left, left + width), 0, width, stripHeight), colorOf(hue));
        painter.fillRect(QRectF(place->x(), place->y() + fontMetrics().height() / 2.0 - 4.5, 9, 9), colorOf(hue));
        painter.drawText(*place++ + QPoint(14, fontMetrics().ascent()), text);
    }
}

} // namespace oplens
