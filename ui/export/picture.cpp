#include "ui/export/picture.h"

#include "core/base/system.h"
#include "ui/export/svg.h"
#include "ui/export/typesetter.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace oplens {
namespace {

constexpr int posterMargin = 20;
constexpr int posterGap = 18;

/// Stacks the parts of a view under a title. Charts that stand side by side on screen do so here too.
class PosterLayout {
public:
    PosterLayout(const std::vector<Part>& parts, QString title, QString subtitle, int width)
        : m_title(std::move(title))
        , m_subtitle(std::move(subtitle))
        , m_width(width)
    {
        constexpr int narrowestChart = 380;
        for (const Part& part : parts) {
            const bool joins = part.isBesideLast && !m_rows.empty() && m_rows.back().chartHeight > 0
                            && m_width / (std::ssize(m_rows.back().parts) + 1) >= narrowestChart;
            Row& row = joins ? m_rows.back() : m_rows.emplace_back();
            row.parts.push_back(&part);
            if (const auto* picture = part.as<const Picture*>())
                row.chartHeight = std::clamp((*picture)->pictureHeight(widthIn(row)), row.chartHeight, tallestChart);
        }
    }

    /// Charts take up the difference, down to a height at which they can still be read.
    void fitInto(int height)
    {
        constexpr int lowestChart = 160;
        int wanted = 0;
        for (const Row& row : m_rows)
            wanted += row.chartHeight;
        const int room = height - (draw(false).size.height() - wanted);
        for (Row& row : m_rows) {
            if (row.chartHeight > 0)
                row.chartHeight = std::max(row.chartHeight * room / wanted, std::min(row.chartHeight, lowestChart));
        }
    }

    Drawing draw(bool paintsCharts = true) const
    {
        const Typesetter setter(m_width, theme());
        Drawing all = setter.text(m_title, Typesetter::Chapter);
        all.append(setter.text(m_subtitle, Typesetter::Muted));
        all.append(setter.rule(), 6);
        for (const Row& row : m_rows) {
            Drawing line = setter.blank();
            for (int left = 0; const Part* part : row.parts) {
                const Drawing cell = drawPart(*part, {widthIn(row), row.chartHeight}, paintsCharts);
                line.place(cell, QPointF(left, 0));
                line.size.setHeight(std::max(line.size.height(), cell.size.height()));
                left += widthIn(row) + 2 * posterGap;
            }
            all.append(line, &row == m_rows.data() ? 10 : posterGap);
        }
        return all;
    }

private:
    struct Row {
        std::vector<const Part*> parts;
        int chartHeight = 0;
    };

    static constexpr int tallestChart = 4000;
    static constexpr std::size_t mostRows = 25;

    int widthIn(const Row& row) const
    {
        return (m_width + 2 * posterGap) / static_cast<int>(row.parts.size()) - 2 * posterGap;
    }

    static Drawing drawPart(const Part& part, QSize chartSize, bool paintsChart)
    {
        const Typesetter setter(chartSize.width(), theme());
        Drawing all = setter.introduction(part);
        all.size.rheight() += all.size.height() > 0 ? 6 : 0;
        std::vector<Drawing> lines;
        if (const auto* picture = part.as<const Picture*>(); picture && !paintsChart) {
            lines = {drawChart(part, {chartSize.width(), 0}), setter.blank(chartSize.height())};
        } else if (picture) {
            lines = {drawChart(part, chartSize)};
        } else if (const auto* figures = part.as<Part::Figures>()) {
            lines = {setter.figures(*figures)};
        } else if (const auto* facts = part.as<FactList::Facts>()) {
            lines = setter.facts(*facts);
        } else if (const auto* shown = part.as<ShownTable>()) {
            const TableText table(*shown, mostRows);
            lines = setter.table(table);
            lines.push_back(setter.line({}, table.limitNote(), Typesetter::Muted));
        }
        for (const Drawing& line : lines)
            all.append(line);
        return all;
    }

    QString m_title;
    QString m_subtitle;
    int m_width;
    std::vector<Row> m_rows;
};

/// A view's tables have files of their own, and are pictured only where it has no chart.
std::vector<Part> picturedParts(const ViewContent& view, const QWidget* chart)
{
    std::vector<Part> parts = chart ? view.parts : view.mainParts();
    const bool hasChart = std::ranges::any_of(parts, &Part::as<const Picture*>);
    std::erase_if(parts,
                  [&](const Part& part) { return chart ? part.widget != chart : hasChart && part.as<ShownTable>(); });
    return parts;
}

} // namespace

std::optional<PictureFormat> pictureFormatOf(const QString& suffix)
{
    using enum PictureFormat;
    static const QMap<QString, PictureFormat> formats{{"png", Png}, {"svg", Svg}, {"pdf", Pdf}};
    return formats.contains(suffix) ? std::optional(formats[suffix]) : std::nullopt;
}

Drawing drawChart(const Part& part, QSize size)
{
    const Picture& picture = **part.as<const Picture*>();
    Drawing chart = size.isEmpty() ? Drawing{size} : Drawing::record(size, [&](QPainter& painter) {
        painter.setFont(part.widget->font());
        painter.setPen(theme().text);
        picture.paintPicture(painter, size);
    });
    if (const auto entries = picture.legend(); !entries.isEmpty())
        chart.append(Typesetter(size.width(), theme()).legend(entries), 8);
    return chart;
}

Result<Poster> Poster::of(const ViewContent& view, const QString& viewTitle, const Session& session,
                          const PictureOptions& options, const QWidget* chart)
{
    std::vector<Part> parts = picturedParts(view, chart);
    if (std::ranges::all_of(parts, &Part::isBlank))
        return fail(ErrorCode::MissingData,
                    Tr::tr("%1 has nothing to show. %2").arg(viewTitle, textOf(parts)).trimmed());

    // A lone chart lends the picture its title.
    const QString title =
        parts.size() == 1 && !parts[0].title.isEmpty() ? std::exchange(parts[0].title, {}) : viewTitle;
    QStringList about{session.profile()->run().name, scopeOf(session)};
    for (const Segments::Choice& choice : view.choices) {
        if (choice.isCurrent)
            about << choice.title;
    }

    const TemporaryTheme colors(options.isDark);
    const auto layOut = [&](double zoom) {
        PosterLayout layout(parts, title, about.join(" · "), qRound((options.width - 2 * posterMargin) / zoom));
        if (options.height)
            layout.fitInto(qRound((*options.height - 2 * posterMargin) / zoom));
        return layout.draw();
    };
    Drawing content = layOut(1);
    const QSize size(options.width, options.height.value_or(content.size.height() + 2 * posterMargin));
    const double room = size.height() - 2 * posterMargin;
    // What is too tall is laid out for a larger picture, and then reduced.
    const double zoom = std::min(1.0, room / content.size.height());
    if (zoom < 1)
        content = layOut(zoom);
    const double shrink = std::min(zoom, room / content.size.height());
    Drawing all{size, {{Drawing::Box{QRectF({}, size), theme().surface}, {}, {}}}};
    all.place(content, {(size.width() - content.size.width() * shrink) / 2, posterMargin}, shrink);
    return Poster{title, std::move(all), options.scale};
}

Result<QImage> Poster::image() const
{
    constexpr int longestSide = 32'000; // QPainter draws no further.
    constexpr double dotsPerMetre = 96 / 0.0254;
    const QSize pixels = drawing.size * scale;
    const QString advice = Tr::tr("Choose a smaller size or scale, or SVG.");
    const QString subject = Tr::tr("A picture of %1 × %2 pixels").arg(pixels.width()).arg(pixels.height());
    OPLENS_TRY(checkRoomFor(std::int64_t(4) * pixels.width() * pixels.height(), subject, advice));
    QImage result(std::max(pixels.width(), pixels.height()) > longestSide ? QSize() : pixels, QImage::Format_RGB32);
    if (result.isNull())
        return fail(ErrorCode::WrongCall, Tr::tr("%1 is too large. %2").arg(subject, advice));
    result.fill(Qt::white);
    {
        QPainter painter(&result);
        painter.scale(scale, scale);
        drawing.paint(painter);
    }
    result.setDotsPerMeterX(qRound(dotsPerMetre * scale));
    result.setDotsPerMeterY(qRound(dotsPerMetre * scale));
    return result;
}

Status Poster::write(PictureFormat format, QIODevice& device, Task& task) const
{
    constexpr double pointsPerPixel = 0.75;
    if (format == PictureFormat::Pdf)
        return writePdf({drawing}, QSizeF(drawing.size) * pointsPerPixel, title, device, task);
    if (format == PictureFormat::Svg)
        return writeAll(device, ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + svgOf(drawing, title)).toUtf8());
    OPLENS_LET(pixels, image());
    QBuffer png; // Qt's PNG writer leaks when a write fails.
    return pixels.save(&png, "PNG") ? writeAll(device, png.data()) : cannotWrite(device, qt_error_string(ENOMEM));
}

Status writePdf(const std::vector<Drawing>& pages, QSizeF points, const QString& title, QIODevice& device, Task& task)
{
    QBuffer pdf; // QPdfWriter does not notice a failed write.
    pdf.open(QIODevice::WriteOnly);
    {
        QPdfWriter writer(&pdf);
        writer.setTitle(title);
        writer.setCreator("Oplens");
        writer.setResolution(96);
        writer.setPageSize(QPageSize(points, QPageSize::Point, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        QPainter painter(&writer);
        task.expect(std::ssize(pages));
        for (const Drawing& page : pages) {
            OPLENS_TRY(task.check());
            if (&page != pages.data())
                writer.newPage();
            const double scale = static_cast<double>(writer.width()) / page.size.width();
            painter.setTransform(QTransform::fromScale(scale, scale));
            page.paint(painter);
            task.advance(1);
        }
    }
    return writeAll(device, pdf.data());
}

} // namespace oplens
