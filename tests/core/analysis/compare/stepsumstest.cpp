#include "tests/support/smallmodel.h"

namespace oplens::test {

/// The figures follow from how smallModel() is built.
class StepSumsTest : public QObject {
    Q_OBJECT

    QString rows(const QString& grouping, const QString& columns, const QString& filter = "device_ns>0")
    {
        const Query query{.groupBy = grouping, .filters = {Filter::parse(filter).value()}};
        return m_sandbox.rows(m_trace, "step_sums", columns, query);
    }

    Sandbox m_sandbox;
    QString m_trace = m_sandbox.write("model.json", smallModel());

private slots:
    void anOperatorHasARowForEachStep()
    {
        QCOMPARE(rows("name", "step,count,total_ns,self_ns,device_ns,flops", "name=aten::addmm"),
                 "1 1 160000 140000 100000 12000000000 | 2 1 160000 140000 100000 12000000000");
    }

    void kernelsAreSummedByName()
    {
        QCOMPARE(rows("kernel", "name,count,total_ns,min_ns,max_ns,kernel_class", "step=2"),
                 "elementwise 1 20000 20000 20000 elementwise | gemm 2 250000 100000 150000 gemm");
    }

    void backwardWorkJoinsItsForwardGroup_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("class") << "elementwise 1 20000 | elementwise 2 20000 | matmul 1 250000 | matmul 2 250000";
        QTest::newRow("module")
            << "Net_0/Linear_0 1 250000 | Net_0/Linear_0 2 250000 | Net_0/ReLU_0 1 20000 | Net_0/ReLU_0 2 20000";
        QTest::newRow("annotation")
            << "(no annotation) 1 20000 | (no annotation) 2 20000 | encoder 1 250000 | encoder 2 250000";
    }
    void backwardWorkJoinsItsForwardGroup() { QTEST(rows(QTest::currentDataTag(), "name,step,device_ns"), "expected"); }
};

static const Suite<StepSumsTest> stepSumsSuite;

} // namespace oplens::test

#include "stepsumstest.moc"
