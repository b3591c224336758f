#include "ui/kit/charts/drawing.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>
#include <span>

namespace oplens {
namespace {

class RecordingEngine final : public QPaintEngine {
public:
    explicit RecordingEngine(Drawing& drawing)
        : QPaintEngine(PrimitiveTransform | PixmapTransform | PainterPaths | AlphaBlend | Antialiasing
                       | ConstantOpacity)
        , m_drawing(drawing)
    {
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override { } // Each item asks the painter.

    using QPaintEngine::drawPolygon;
    using QPaintEngine::drawRects;

    void drawRects(const QRectF* rects, int count) override
    {
        const QTransform transform = painter()->combinedTransform();
        if (painter()->pen().style() != Qt::NoPen || transform.isRotating())
            return QPaintEngine::drawRects(rects, count);
        for (const QRectF& rect : std::span(rects, count)) {
            if (const QRectF shown = transform.mapRect(rect) & clip(); !shown.isEmpty() && fill().isValid())
                m_drawing.items.push_back({Drawing::Box{shown, fill()}, {}, {}});
        }
    }

    void drawPath(const QPainterPath& path) override { addShape(path, fill()); }

    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList(points, points + count));
        path.setFillRule(mode == WindingMode ? Qt::WindingFill : Qt::OddEvenFill);
        if (mode != PolylineMode)
            path.closeSubpath();
        addShape(path, mode == PolylineMode ? QColor() : fill());
    }

    void drawPixmap(const QRectF& target, const QPixmap& pixmap, const QRectF& source) override
    {
        drawImage(target, pixmap.toImage(), source, {});
    }

    void drawImage(const QRectF& target, const QImage& image, const QRectF& source,
                   Qt::ImageConversionFlags /*flags*/) override
    {
        add(Drawing::Image{target, image.copy(source.toRect())}, target);
    }

    void drawTextItem(const QPointF& start, const QTextItem& item) override
    {
        const QFont font = item.font();
        const QFontInfo used(font);
        const Drawing::Text text{item.text(),
                                 start,
                                 item.width(),
                                 {used.family(), used.pixelSize(), font.weight() >= QFont::DemiBold, font.italic()},
                                 withOpacity(painter()->pen().color())};
        if (Drawing::Text* last = textContinuedBy(text)) {
            last->text += text.text;
            last->width += text.width;
        } else {
            add(text, {start.x(), start.y() - item.ascent(), item.width(), item.ascent() + item.descent()});
        }
    }

private:
    QColor withOpacity(QColor color) const
    {
        color.setAlphaF(color.alphaF() * static_cast<float>(painter()->opacity()));
        return color;
    }

    QColor fill() const
    {
        return painter()->brush().style() == Qt::NoBrush ? QColor() : withOpacity(painter()->brush().color());
    }

    QRectF clip() const
    {
        const QRectF all({}, m_drawing.size);
        return painter()->hasClipping() ? painter()->combinedTransform().mapRect(painter()->clipBoundingRect()) & all
                                        : all;
    }

    void addShape(const QPainterPath& path, const QColor& color)
    {
        QPen pen = painter()->pen();
        pen.setColor(withOpacity(pen.color()));
        if (pen.isCosmetic()) { // It must grow with the picture's scale like everything else.
            const double zoom = std::sqrt(std::abs(painter()->combinedTransform().determinant()));
            pen.setWidthF(std::max(pen.widthF(), 1.0) / zoom);
            pen.setCosmetic(false);
        }
        add(Drawing::Shape{path, color, pen}, path.controlPointRect().adjusted(-0.01, -0.01, 0.01, 0.01));
    }

    template <typename Content>
    void add(Content content, const QRectF& bounds)
    {
        const QTransform transform = painter()->combinedTransform();
        const QRectF room = clip();
        if (const QRectF taken = transform.mapRect(bounds); room.intersects(taken))
            m_drawing.items.push_back(
                {std::move(content), transform,
                 room.adjusted(-1, -1, 1, 1).contains(taken) ? std::nullopt : std::optional(room)});
    }

    /// Qt cuts a name where its script changes. Joined again, it can be searched for.
    Drawing::Text* textContinuedBy(const Drawing::Text& next)
    {
        if (m_drawing.items.empty() || m_drawing.items.back().transform != painter()->combinedTransform())
            return nullptr;
        auto* last = std::get_if<Drawing::Text>(&m_drawing.items.back().content);
        const bool continues = last && last->font == next.font && last->color == next.color
                            && (last->start + QPointF(last->width, 0) - next.start).manhattanLength() < 0.1
                            && !last->text.isRightToLeft() && !next.text.isRightToLeft()
                            && clip().contains(painter()->combinedTransform().map(next.start + QPointF(next.width, 0)));
        return continues ? last : nullptr;
    }

    Drawing& m_drawing;
};

class RecordingDevice final : public QPaintDevice {
public:
    explicit RecordingDevice(Drawing& drawing)
        : m_size(drawing.size)
        , m_engine(drawing)
    {
    }

    QPaintEngine* paintEngine() const override { return &m_engine; }

private:
    int metric(PaintDeviceMetric metric) const override
    {
        // An image has the screen's resolution, so fonts measure as they do in a widget.
        static const int dotsPerInch = QImage(1, 1, QImage::Format_Mono).logicalDpiY();
        switch (metric) {
        case PdmWidth:
            return m_size.width();
        case PdmHeight:
            return m_size.height();
        case PdmDepth:
            return 32;
        case PdmDevicePixelRatio:
            return 1;
        case PdmDevicePixelRatioScaled:
            return static_cast<int>(devicePixelRatioFScale());
        default:
            return dotsPerInch;
        }
    }

    QSize m_size;
    mutable RecordingEngine m_engine;
};

struct Replay {
    QPainter& painter;

    void operator()(const Drawing::Box& box) const { painter.fillRect(box.rect, box.fill); }
    void operator()(const Drawing::Image& image) const { painter.drawImage(image.rect, image.pixels); }

    void operator()(const Drawing::Shape& shape) const
    {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(shape.pen);
        painter.setBrush(shape.fill.isValid() ? QBrush(shape.fill) : QBrush());
        painter.drawPath(shape.path);
    }

    void operator()(const Drawing::Text& text) const
    {
        QFont font(text.font.family, -1, text.font.isBold ? QFont::Bold : QFont::Normal, text.font.isItalic);
        font.setPixelSize(text.font.pixelSize);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        painter.setFont(font);
        painter.setPen(text.color);
        painter.translate(text.start);
        if (const double natural = QFontMetricsF(font).horizontalAdvance(text.text); natural > text.width + 0.5)
            painter.scale(text.width / natural, 1);
        painter.drawText(QPointF(), text.text);
    }
};

} // namespace

Drawing Drawing::record(QSize size, const std::function<void(QPainter&)>& paint)
{
    Drawing drawing{size};
    {
        RecordingDevice device(drawing);
        QPainter painter(&device);
        paint(painter);
    }
    return drawing;
}

void Drawing::place(const Drawing& other, QPointF at, double scale)
{
    const QTransform move(scale, 0, 0, scale, at.x(), at.y());
    for (const Item& item : other.items)
        items.push_back(
            {item.content, item.transform * move, item.clip ? std::optional(move.mapRect(*item.clip)) : std::nullopt});
}

void Drawing::append(const Drawing& other, int gap)
{
    place(other, QPointF(0, size.height() + gap));
    size.rheight() += gap + other.size.height();
}

void Drawing::paint(QPainter& painter) const
{
    for (const Item& item : items) {
        painter.save();
        if (item.clip)
            painter.setClipRect(*item.clip);
        painter.setTransform(item.transform, true);
        std::visit(Replay{painter}, item.content);
        painter.restore();
    }
}

} // namespace oplens
