#pragma once

#include <QImage>
#include <QPainterPath>
#include <QPen>
#include <QTransform>

#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace oplens {

/// What a QPainter painted, as plain data. A chart is recorded on the GUI thread, and a worker makes any format of it.
struct Drawing {
    struct Box {
        QRectF rect;
        QColor fill;

        bool operator==(const Box&) const = default;
    };
    struct Shape {
        QPainterPath path;
        QColor fill; ///< Invalid for none.
        QPen pen;

        bool operator==(const Shape&) const = default;
    };
    struct Font {
        QString family;
        int pixelSize = 0;
        bool isBold = false;
        bool isItalic = false;

        bool operator==(const Font&) const = default;
    };
    struct Text {
        QString text;
        QPointF start; ///< On the baseline.
        double width = 0; ///< It is held to this, so that the layout survives another font or hinting.
        Font font;
        QColor color;

        bool operator==(const Text&) const = default;
    };
    struct Image {
        QRectF rect;
        QImage pixels;

        bool operator==(const Image&) const = default;
    };
    struct Item {
        std::variant<Box, Shape, Text, Image> content;
        QTransform transform;
        std::optional<QRectF> clip; ///< After the transform, and only if it cuts the item.

        bool operator==(const Item&) const = default;
    };

    QSize size;
    std::vector<Item> items = {};

    /// Gradients and patterns become images, and a clip becomes its bounding rectangle.
    static Drawing record(QSize size, const std::function<void(QPainter&)>& paint);

    void place(const Drawing& other, QPointF at, double scale = 1);
    /// Grows by `gap` and the other's height, and places it there.
    void append(const Drawing& other, int gap = 0);
    void paint(QPainter& painter) const;

    bool operator==(const Drawing&) const = default;
};

} // namespace oplens
