#pragma once

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/exportable.h"

namespace oplens {

/// One bar that divides a whole, with the words for each part beneath it.
class Strip : public Canvas {
    Q_OBJECT

public:
    struct Piece {
        QString text;
        Hue hue = Hue::Compute;
        double size = 0;
    };

    explicit Strip(const QString& accessibleName);

    void setPieces(std::vector<Piece> pieces);
    QString text() const { return accessibleDescription(); }

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return pictureHeight(width); }

private:
    /// Where each piece's words begin.
    std::vector<QPoint> placesOfWords(int width) const;

    std::vector<Piece> m_pieces;
};

} // namespace oplens
