#include "core/import/sources/mirror.h"
#include "tests/support/processes.h"
#include "tests/support/window.h"

#include <QDirIterator>
#include <QListWidget>

namespace oplens::test {

/// Runs the system's ssh against an sshd of the test's own, on loopback.
class RemoteTest : public QObject {
    Q_OBJECT

    static QStringList cachedFiles()
    {
        QStringList names;
        for (QDirIterator file(cacheFolder() + "/remote", QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
            names << file.nextFileInfo().fileName();
        names.sort();
        return names;
    }

    std::optional<SshServer> m_server;

private slots:
    void initTestCase()
    {
        if (!SshServer::isInstalled())
            skipProgram("OpenSSH's client and server are not installed.");
        m_server.emplace();
    }

    void onlyTheChosenRankIsCopied()
    {
        Sandbox sandbox;
        const QString folder = "it's a $(job)";
        for (const int rank : {0, 1, 2})
            sandbox.write(folder + QString("/worker %1.json").arg(rank),
                          threeSteps().insert(1, R"("distributedInfo": {"rank": )" + QByteArray::number(rank) + "}, "));
        const QString place = "box:" + sandbox.path(folder);
        QCOMPARE(sandbox.open(place).value()->rankIds(), std::vector({0, 1, 2}));
        QCOMPARE(cachedFiles(), QStringList());
        QCOMPARE(sandbox.rows(place, "kernels", "name,total_ns", {}, ofRank(1)), "gemm 360000");
        QCOMPARE(cachedFiles(), QStringList("worker 1.json"));
        QCOMPARE(sandbox.rows(place + "/worker 2.json", "summary", "rank"), "2");
        QCOMPARE(sandbox.rows("box:" + fixture("mindspore/ascend"), "aicore_type", "kernel_type", {.limit = 1}),
                 "ApplyMomentum");
        VERIFY_CONTAINS(sandbox.warnings("box:" + sandbox.path("gone")), "there is no such file or folder");
    }

    void theCacheIsBoundedAndNeverStale()
    {
        Sandbox sandbox;
        const auto padded = [](const QByteArray& name, int kib) {
            return traceOf({slice("c", name, 1, 1)}) + QByteArray(kib << 10, ' ');
        };
        const auto nameIn = [&](const QString& file) {
            return sandbox.rows("box:" + sandbox.path(file), "slices", "name");
        };
        QVERIFY(sandbox.services().config.set("remote.cache_mib", "1"));
        sandbox.write("a.json", padded("old", 600));
        sandbox.write("b.json", padded("b", 600));
        sandbox.write("c.json", padded("c", 1100));
        QCOMPARE(nameIn("a.json"), "old");
        sandbox.write("a.json", padded("new", 600));
        QCOMPARE(nameIn("a.json"), "new");
        QCOMPARE(nameIn("b.json"), "b");
        QCOMPARE(cachedFiles(), QStringList("b.json"));
        VERIFY_CONTAINS(nameIn("c.json"), "Raise the setting remote.cache_mib");
    }

    void theWindowListsRanksToChooseFrom()
    {
        Sandbox sandbox;
        for (const int rank : {0, 1, 2})
            sandbox.write(QString("rank%1.json").arg(rank), threeSteps());
        Window window(sandbox, "box:" + sandbox.path());
        auto& ranks = window.get<QListWidget>("choices");
        QCOMPARE(ranks.count(), 3);
        for (const int row : {0, 2}) // The first is chosen at first.
            QTest::mouseClick(ranks.viewport(), Qt::LeftButton, {}, ranks.visualItemRect(ranks.item(row)).center());
        window.click("proceed");
        QCOMPARE(window.session().profile()->rankIds(), std::vector{2});
        QCOMPARE(cachedFiles(), QStringList("rank2.json"));
    }
};

static const Suite<RemoteTest> remoteSuite;

} // namespace oplens::test

#include "remotetest.moc"
