#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/widgets/exportable.h"

namespace oplens {

/// A bar for each row of `device_time` by step.
ChartData deviceTimeChart(const TablePtr& steps);
/// These take its table `total`.
QString deviceTimeSentence(const Table& total);
/// What the shares are of: "Of 56.5 ms in all", or "Of 2 s, with warm-up".
QString deviceTimeBasis(const Table& total, const QString& besides);

/// One strip that divides that total, with each part's share beneath it.
class DeviceTimeStrip : public Canvas {
    Q_OBJECT

public:
    DeviceTimeStrip();

    void setTable(const Table& total);
    QString text() const { return accessibleDescription(); }

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int /*width*/) const override { return m_parts.empty() ? 0 : minimumHeight(); }

private:
    struct Part {
        QString text;
        Hue hue = Hue::Compute;
        double share = 0;
    };

    std::vector<Part> m_parts;
};

} // namespace oplens
