#include "ui/views/timeline/lanepainter.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"

#include <QPaintEngine>

namespace oplens {

void LanePainter::begin(QPainter& painter, const Viewport& viewport, const QRectF& target)
{
    m_painter = &painter;
    m_viewport = viewport;
    m_target = target;
    if (const int width = std::max(1, qRound(viewport.width * painter.device()->devicePixelRatioF()));
        pixels() != width)
        m_line = QImage(width, 1, QImage::Format_RGB32);
    m_line.fill(theme().surface.rgb());
}

bool LanePainter::isRaster() const
{
    return m_painter->paintEngine()->type() == QPaintEngine::Raster;
}

void LanePainter::paintLine() const
{
    if (isRaster())
        return m_painter->drawImage(m_target, m_line);
    // An export gets a rectangle for each run of one colour.
    const std::span line(reinterpret_cast<const QRgb*>(m_line.constBits()), static_cast<std::size_t>(pixels()));
    const double pixel = m_target.width() / pixels();
    for (auto first = line.begin(); first != line.end();) {
        const auto end = std::find_if(first, line.end(), [&](QRgb color) { return color != *first; });
        if (*first != theme().surface.rgb())
            m_painter->fillRect(QRectF(m_target.left() + pixel * static_cast<double>(first - line.begin()),
                                       m_target.top(), pixel * static_cast<double>(end - first), m_target.height()),
                                QColor(*first));
        first = end;
    }
}

void LanePainter::paintColumns(std::span<const Column> columns, const std::array<QRgb, 3>& colors)
{
    const int height = std::max(1, qRound(m_target.height()));
    const auto topsAt = [&](int x) {
        std::array<int, 3> tops{};
        std::ranges::transform(columns[x], tops.begin(), [height](float top) {
            return std::clamp(qRound(top * static_cast<float>(height)), 0, height);
        });
        return tops;
    };
    if (m_columns.size() != QSize(pixels(), height))
        m_columns = QImage(pixels(), height, QImage::Format_RGB32);
    m_columns.fill(theme().surface.rgb());
    auto* image = isRaster() ? reinterpret_cast<QRgb*>(m_columns.bits()) : nullptr;
    const double pixel = m_target.width() / pixels();
    for (int first = 0, end = 0; first < pixels(); first = end) {
        const auto tops = topsAt(first);
        for (end = first + 1; end < pixels() && topsAt(end) == tops;)
            ++end;
        for (int part = 0, bottom = 0; part < std::ssize(tops); bottom = std::max(bottom, tops[part++])) {
            for (std::ptrdiff_t y = height - tops[part]; image && y < height - bottom; ++y)
                std::fill_n(image + y * pixels() + first, end - first, colors[part]);
            if (!image && tops[part] > bottom)
                m_painter->fillRect(QRectF(m_target.left() + pixel * first, m_target.bottom() - tops[part],
                                           pixel * (end - first), tops[part] - bottom),
                                    QColor(colors[part]));
        }
    }
    if (image)
        m_painter->drawImage(m_target, m_columns);
}

QColor LanePainter::textColorOn(QRgb bar)
{
    constexpr int darkestUnderDarkText = 128;
    return qGray(bar) >= darkestUnderDarkText ? textOnTint : QColor(0xf4f6f8);
}

void LanePainter::paintName(std::string_view name, const QRectF& box, const QColor& color)
{
    m_painter->setPen(color);
    m_painter->drawStaticText(
        QPointF(std::round(box.left()) + 3, std::round(box.center().y() - m_painter->fontMetrics().height() / 2.0)),
        textFor(name, static_cast<int>(box.width()) - 5));
}

const QStaticText& LanePainter::textFor(std::string_view name, int width)
{
    constexpr std::size_t mostTexts = 20'000;
    if (m_texts.size() > mostTexts)
        forgetTexts();
    // Widths come in steps, so that zooming finds most texts laid out already.
    const auto lookUp = [&](int room) -> const QStaticText& {
        const auto [entry, isNew] = m_texts.try_emplace({name.data(), room});
        if (isNew) {
            entry->second.setTextFormat(Qt::PlainText);
            entry->second.setText(
                elidedName(m_painter->fontMetrics(), toQString(name.substr(0, 600)).simplified(), room));
            entry->second.prepare({}, m_painter->font());
        }
        return entry->second;
    };
    // Each step has a name of its own. Where there is no room for the number anyway, they share one layout.
    if (const std::string_view number = afterLast(name, '#');
        number.size() < name.size() && std::ranges::all_of(number, isDigit)) {
        const std::string_view numbered =
            std::exchange(name, *m_stems.emplace(name.substr(0, name.size() - number.size())).first);
        name = lookUp(4000).size().width() > width ? name : numbered;
    }
    const QStaticText& whole = lookUp(4000);
    return whole.size().width() <= width ? whole : lookUp(width - width % (width < 100 ? 8 : 24));
}

} // namespace oplens
