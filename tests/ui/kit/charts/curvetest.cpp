#include "tests/support/window.h"
#include "ui/kit/charts/curvewidget.h"

namespace oplens::test {

class CurveTest : public QObject {
    Q_OBJECT

private slots:
    void aDragAndTheKeysZoom()
    {
        CurveData data;
        data.series.push_back({"Bytes", Hue::Memory, {}});
        for (std::int64_t x = 0; x <= 100'000; x += 100)
            data.series[0].points.push_back({x, static_cast<double>(x % 700)});
        CurveWidget curve("Curve");
        curve.setData(data);
        curve.resize(1000, 300);
        curve.show();
        QVERIFY(QTest::qWaitForWindowExposed(&curve));
        QVERIFY(!curve.zoom());

        QTest::mousePress(&curve, Qt::LeftButton, {}, {500, 150});
        QTest::mouseMove(&curve, {750, 150});
        QTest::mouseRelease(&curve, Qt::LeftButton, {}, {750, 150});
        const Interval dragged = curve.zoom().value_or(Interval());
        QVERIFY(std::abs(dragged.begin - 50'000) < 5000 && std::abs(dragged.end - 75'000) < 5000);

        QTest::keyClick(&curve, Qt::Key_W);
        const Interval closer = curve.zoom().value_or(dragged);
        QVERIFY(closer.length() < dragged.length());
        QTest::keyClick(&curve, Qt::Key_D);
        QVERIFY(curve.zoom().value_or(closer).begin > closer.begin);
        QTest::keyClick(&curve, Qt::Key_Escape);
        QVERIFY(!curve.zoom());
    }
};

static const Suite<CurveTest> curveSuite;

} // namespace oplens::test

#include "curvetest.moc"
