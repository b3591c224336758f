#include "ui/export/svg.h"

#include "core/base/escaping.h"

#include <QBuffer>
#include <QRegularExpression>

#include <cmath>
#include <span>

namespace oplens {
namespace {

QString svgNumber(double value)
{
    return QString::number(std::round(value * 100) / 100, 'g', 9);
}

QString svgArea(const QRectF& rect)
{
    return QString(R"( x="%1" y="%2" width="%3" height="%4")")
        .arg(svgNumber(rect.x()), svgNumber(rect.y()), svgNumber(rect.width()), svgNumber(rect.height()));
}

/// `role` is "fill" or "stroke".
QString svgPaint(const QString& role, const QColor& color)
{
    const QString paint = QString(R"( %1="%2")").arg(role, color.isValid() ? color.name() : "none");
    return !color.isValid() || color.alpha() == 255
             ? paint
             : paint + QString(R"( %1-opacity="%2")").arg(role, svgNumber(color.alphaF()));
}

QString svgStroke(const QPen& pen)
{
    if (pen.style() == Qt::NoPen)
        return {};
    QString stroke = svgPaint("stroke", pen.color())
                   + QString(R"( stroke-width="%1" stroke-linejoin="round")").arg(svgNumber(pen.widthF()));
    QStringList dashes;
    for (const double length : pen.dashPattern())
        dashes << svgNumber(length * pen.widthF());
    if (!dashes.isEmpty())
        stroke += QString(R"( stroke-dasharray="%1")").arg(dashes.join(' '));
    if (pen.capStyle() != Qt::FlatCap)
        stroke += QString(R"( stroke-linecap="%1")").arg(pen.capStyle() == Qt::RoundCap ? "round" : "square");
    return stroke;
}

QString svgElement(const Drawing::Box& box)
{
    return "<rect" + svgArea(box.rect) + svgPaint("fill", box.fill) + "/>";
}

QString svgElement(const Drawing::Shape& shape)
{
    QString steps;
    for (int index = 0; index < shape.path.elementCount(); ++index) {
        const QPainterPath::Element step = shape.path.elementAt(index);
        steps += "MLC "[step.type] + svgNumber(step.x) + ' ' + svgNumber(step.y);
    }
    return "<path d=\"" + steps + '"' + svgPaint("fill", shape.fill)
         + (shape.path.fillRule() == Qt::OddEvenFill ? R"( fill-rule="evenodd")" : "") + svgStroke(shape.pen) + "/>";
}

QString svgElement(const Drawing::Text& text)
{
    const Drawing::Font& font = text.font;
    return QString(R"(<text x="%1" y="%2" textLength="%3" lengthAdjust="spacingAndGlyphs" )"
                   R"(font-family="'%4', sans-serif" font-size="%5"%6>%7</text>)")
        .arg(svgNumber(text.start.x()), svgNumber(text.start.y()), svgNumber(text.width), markupText(font.family),
             svgNumber(font.pixelSize),
             svgPaint("fill", text.color) + (font.isBold ? R"( font-weight="bold")" : "")
                 + (font.isItalic ? R"( font-style="italic")" : ""),
             markupText(text.text));
}

QString svgElement(const Drawing::Image& image)
{
    QBuffer png;
    image.pixels.save(&png, "PNG");
    return "<image" + svgArea(image.rect)
         + R"( preserveAspectRatio="none" style="image-rendering:pixelated" xlink:href="data:image/png;base64,)"
         + png.data().toBase64() + "\"/>";
}

} // namespace

QString markupText(const QString& text)
{
    static const QRegularExpression notXml(R"([\x{fffe}\x{ffff}])");
    // The way through UTF-8 replaces half a surrogate pair, which shortening a name can leave.
    QStringList lines = QString::fromUtf8(text.toUtf8()).remove(notXml).split('\n');
    std::ranges::transform(lines, lines.begin(), printable);
    return lines.join('\n').toHtmlEscaped();
}

QString svgOf(const Drawing& drawing, const QString& title, const QString& idPrefix)
{
    QString svg = QString(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                          R"(width="%1" height="%2" viewBox="0 0 %1 %2" role="img" xml:space="preserve">)"
                          "<title>%3</title>\n")
                      .arg(svgNumber(drawing.size.width()), svgNumber(drawing.size.height()), markupText(title));
    const auto& items = drawing.items;
    for (auto first = items.begin(); first != items.end();) {
        const auto end = std::find_if(first, items.end(), [&](const Drawing::Item& item) {
            return item.transform != first->transform || item.clip != first->clip;
        });
        if (first->clip)
            svg += QString(R"svg(<clipPath id="%1"><rect%2/></clipPath><g clip-path="url(#%1)">)svg")
                       .arg(idPrefix + QString::number(first - items.begin()), svgArea(*first->clip));
        const QTransform& move = first->transform;
        svg += QString::asprintf("<g transform=\"matrix(%g %g %g %g %g %g)\">\n", move.m11(), move.m12(), move.m21(),
                                 move.m22(), move.dx(), move.dy());
        for (const Drawing::Item& item : std::span(first, end))
            svg += std::visit([](const auto& content) { return svgElement(content); }, item.content) + '\n';
        svg += first->clip ? "</g></g>" : "</g>";
        first = end;
    }
    return svg + "</svg>\n";
}

} // namespace oplens
