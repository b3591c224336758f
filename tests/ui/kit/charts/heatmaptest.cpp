#include "ui/kit/charts/heatmap.h"
#include "tests/support/window.h"
#include "ui/kit/theme/theme.h"

#include <QApplication>
#include <QHelpEvent>
#include <QSignalSpy>
#include <QToolTip>

namespace oplens::test {

class HeatMapTest : public QObject {
    Q_OBJECT

    static HeatMapData ranksBySteps(int ranks, int steps)
    {
        HeatMapData data;
        data.rowTitle = "Rank";
        data.columnTitle = "Step";
        data.valueTitle = "Time";
        for (int rank = 0; rank < ranks; ++rank)
            data.rows << QString::number(rank);
        for (int step = 1; step <= steps; ++step)
            data.columns << QString::number(step);
        data.clearValues();
        return data;
    }

    static void show(HeatMap& map, HeatMapData data)
    {
        map.setData(std::move(data));
        map.resize(600, 300);
        map.show();
        QVERIFY(QTest::qWaitForWindowActive(&map));
    }

    static QString toolTipAt(HeatMap& map, QPoint at)
    {
        QHelpEvent event(QEvent::ToolTip, at, map.mapToGlobal(at));
        QApplication::sendEvent(&map, &event);
        return QToolTip::text();
    }

private slots:
    void choosesByMouseAndKeys()
    {
        HeatMapData data = ranksBySteps(2, 2);
        data.values = {1000, 2000, 9000, HeatMapData::none};
        data.details = [](HeatCell cell) { return QString("<b>%1").arg(cell.row); };
        HeatMap map("Map");
        show(map, data);
        QSignalSpy clicked(&map, &HeatMap::clicked);
        QSignalSpy activated(&map, &HeatMap::activated);

        Window::press(Qt::Key_Right);
        QCOMPARE(map.chosenCell(), (HeatCell{1, 0}));
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Up, Qt::Key_End, Qt::Key_Return})
            Window::press(key);
        QCOMPARE(activated.takeFirst(), (QVariantList{0, 1}));
        QVERIFY(clicked.isEmpty());

        const QPoint empty = map.boxOf({1, 1}).center().toPoint();
        QTest::mouseClick(&map, Qt::LeftButton, {}, empty);
        QTest::mouseClick(&map, Qt::LeftButton, {}, {599, 299});
        QCOMPARE(clicked.size(), 1);
        QTest::mouseDClick(&map, Qt::LeftButton, {}, empty);
        QCOMPARE(activated.takeFirst(), (QVariantList{1, 1}));
        VERIFY_CONTAINS(toolTipAt(map, empty), "Rank 1 · Step 2\nTime: not recorded\n&lt;b&gt;1");
        QToolTip::hideText();
    }

    void oneBadCellAmongAMillionShowsAndCanBeClicked()
    {
        HeatMapData data = ranksBySteps(1024, 1000);
        std::ranges::fill(data.values, 50);
        data.at({777, 333}) = 5;
        data.isLowWorse = true;
        HeatMap map("Map");
        show(map, data);

        const QImage picture = map.grab().toImage().scaled(map.size());
        const QPoint centre = map.boxOf({777, 333}).center().toPoint();
        std::optional<QPoint> dot;
        for (int place = 0; place < 25 && !dot; ++place) {
            const QPoint at = centre + QPoint(place % 5 - 2, place / 5 - 2);
            if (picture.pixelColor(at) == HeatScale(data).colorOf(5))
                dot = at + QPoint(1, 1);
        }
        QVERIFY(dot);
        QTest::mouseClick(&map, Qt::LeftButton, {}, *dot);
        QCOMPARE(map.chosenCell(), (HeatCell{777, 333}));
    }

    void lightnessAloneOrdersTheScale()
    {
        HeatMapData data = ranksBySteps(1, 2);
        data.values = {0, 20};
        const HeatScale scale(data);
        for (const bool dark : {false, true}) {
            const TemporaryTheme colors(dark);
            const auto contrastOf = [&](int value) {
                return std::abs(qGray(scale.colorOf(value).rgb()) - qGray(theme().surface.rgb()));
            };
            for (int value = 0; value < 20; ++value)
                QVERIFY(contrastOf(value + 1) > contrastOf(value));
        }
    }

    void staysBlankWithoutCells()
    {
        HeatMap map("Map");
        show(map, ranksBySteps(3, 0));
        QTest::mouseClick(&map, Qt::LeftButton);
        Window::press(Qt::Key_Down);
        QVERIFY(!map.chosenCell());
        QCOMPARE(map.pictureHeight(600), 0);
    }
};

static const Suite<HeatMapTest> heatMapSuite;

} // namespace oplens::test

#include "heatmaptest.moc"
