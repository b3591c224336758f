#include "ui/kit/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

#include <array>
#include <map>

namespace oplens {
namespace {

const ThemeColors lightColors{0xf4f5f7, 0xffffff, 0xe9ecf0, 0xdcebf7, 0xd9dde3, 0x1b222b,
                              0x5a6573, 0xa3abb6, 0x0b69a8, 0xffffff, 0xb04a00};
const ThemeColors darkColors{0x16191e, 0x1f232a, 0x2b313a, 0x213d55, 0x373e49, 0xe6e9ee,
                             0x9ba6b4, 0x626c79, 0x56b4e9, 0x0d1b26, 0xf0a050};
const ThemeColors* currentColors = &lightColors;

QPalette paletteOf(const ThemeColors& colors)
{
    QPalette palette(colors.surface, colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.faint);
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::ToolTipBase, colors.surface);
    palette.setColor(QPalette::Highlight, colors.selection);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

QString styleSheetOf(const ThemeColors& c)
{
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
    const QMap<QString, QColor> named{{"window", c.window},       {"surface", c.surface}, {"hover", c.hover},
                                      {"selection", c.selection}, {"border", c.border},   {"text", c.text},
                                      {"muted", c.muted},         {"faint", c.faint},     {"accent", c.accent},
                                      {"onAccent", c.onAccent},   {"problem", c.problem}};
    for (const auto& [name, color] : named.asKeyValueRange())
        sheet.replace('@' + name, color.name());
    return sheet;
}

/// Draws an SVG at the size that is asked for, so icons are sharp at any scale and follow the theme.
class SvgIconEngine final : public QIconEngine {
public:
    explicit SvgIconEngine(QString name)
        : m_name(std::move(name))
    {
    }

    QIconEngine* clone() const override { return new SvgIconEngine(*this); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        if (QFile file(":/icons/" + m_name + ".svg"); file.open(QIODevice::ReadOnly))
            QSvgRenderer(file.readAll().replace("#000", colorOf(mode).toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        const QString key = QString("icon %1 %2 %3x%4").arg(m_name, colorOf(mode)).arg(size.width()).arg(size.height());
        QPixmap pixmap;
        if (QPixmapCache::find(key, &pixmap))
            return pixmap;
        pixmap = QPixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        painter.end();
        QPixmapCache::insert(key, pixmap);
        return pixmap;
    }

private:
    static QString colorOf(QIcon::Mode mode)
    {
        const ThemeColors& colors = theme();
        return (mode == QIcon::Disabled   ? colors.border
                : mode == QIcon::Selected ? colors.accent
                                          : colors.muted)
            .name();
    }

    QString m_name;
};

std::size_t stableHash(std::string_view name)
{
    return qChecksum(QByteArrayView(name));
}

} // namespace

const ThemeColors& theme()
{
    return *currentColors;
}

const ThemeColors& themeColors(bool dark)
{
    return dark ? darkColors : lightColors;
}

TemporaryTheme::TemporaryTheme(bool dark)
    : m_outer(std::exchange(currentColors, &themeColors(dark)))
{
}

TemporaryTheme::~TemporaryTheme()
{
    currentColors = m_outer;
}

void applyTheme(bool dark)
{
    const ThemeColors* wanted = &themeColors(dark);
    if (std::exchange(currentColors, wanted) == wanted && !qApp->styleSheet().isEmpty())
        return;
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

QColor colorOf(Hue hue)
{
    switch (hue) {
    case Hue::Input:
    case Hue::Convolution:
        return 0xe69f00;
    case Hue::Forward:
    case Hue::Host:
    case Hue::Elementwise:
        return 0x56b4e9;
    case Hue::Backward:
    case Hue::Compute:
        return 0x1a7fc1;
    case Hue::Optimizer:
    case Hue::Faster:
    case Hue::Attention:
        return 0x009e73;
    case Hue::Slower:
    case Hue::Reduction:
        return 0xd55e00;
    case Hue::Lookup:
        return 0x5d46a8;
    case Hue::Communication:
        return 0xcc79a7;
    case Hue::Memory:
        return 0xd9c72e;
    case Hue::Other:
        return theme().faint;
    case Hue::Idle:
        break;
    }
    return theme().border;
}

Hue hueOfClass(std::string_view name)
{
    static const std::map<std::string_view, Hue> hues{{"gemm", Hue::Compute},
                                                      {"matmul", Hue::Compute},
                                                      {"attention", Hue::Attention},
                                                      {"convolution", Hue::Convolution},
                                                      {"elementwise", Hue::Elementwise},
                                                      {"reduction", Hue::Reduction},
                                                      {"normalisation", Hue::Reduction},
                                                      {"pooling", Hue::Reduction},
                                                      {"loss", Hue::Reduction},
                                                      {"embedding", Hue::Lookup},
                                                      {"moe", Hue::Lookup},
                                                      {"optimizer", Hue::Lookup},
                                                      {"copy", Hue::Memory},
                                                      {"layout", Hue::Memory},
                                                      {"communication", Hue::Communication},
                                                      {"collective", Hue::Communication}};
    const auto known = hues.find(name);
    return known == hues.end() ? Hue::Other : known->second;
}

QColor tintOf(std::string_view name)
{
    static constexpr std::array<QRgb, 8> tints{0x9fd0ef, 0x8fd3bd, 0xf0cd85, 0xb3bdea,
                                               0xa9dbe0, 0xf0b898, 0xc4dca0, 0xc9d3df};
    return tints[stableHash(name) % tints.size()];
}

QColor tintOf(Hue hue, std::string_view name)
{
    const QColor base = hue == Hue::Other ? lightColors.faint : colorOf(hue);
    return blend(base, Qt::white, 0.45 + 0.07 * static_cast<double>(stableHash(name) % 4));
}

QColor blend(const QColor& front, const QColor& back, double share)
{
    const auto mix = [share](int a, int b) { return qRound(a * share + b * (1 - share)); };
    return {mix(front.red(), back.red()), mix(front.green(), back.green()), mix(front.blue(), back.blue())};
}

QIcon icon(const QString& name)
{
    return QIcon(new SvgIconEngine(name));
}

QIcon applicationIcon()
{
    return icon("oplens");
}

} // namespace oplens
