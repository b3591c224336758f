#pragma once

#include "core/export/output.h"
#include "ui/export/viewrequest.h"

namespace oplens {

enum class PictureFormat { Png, Svg, Pdf };

std::optional<PictureFormat> pictureFormatOf(const QString& suffix);

struct PictureOptions {
    static constexpr int leastSide = 200;
    static constexpr int mostSide = 10'000;
    static constexpr double mostScale = 8;

    int width = 1200;
    std::optional<int> height = {}; ///< By default, what the content needs.
    double scale = 1; ///< Pixels of a PNG for each of the above.
    bool isDark = false;
};

/// A finished picture, which no longer depends on any widget.
struct Poster {
    QString title;
    Drawing drawing;
    double scale = 1;

    /// Of what the view shows, or of one `chart` in it, under a title with the profile's name and the scope. Fails if
    /// there is nothing to show.
    static Result<Poster> of(const ViewContent& view, const QString& viewTitle, const Session& session,
                             const PictureOptions& options, const QWidget* chart = nullptr);

    Result<QImage> image() const;
    Status write(PictureFormat format, QIODevice& device, Task& task) const;
};

/// A chart with its legend, in the colours of theme(). `height` is that of the chart alone.
Drawing drawChart(const Part& part, QSize size);

/// Writes pages of one size as a PDF, each `points` large.
Status writePdf(const std::vector<Drawing>& pages, QSizeF points, const QString& title, QIODevice& device, Task& task);

} // namespace oplens
