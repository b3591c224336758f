#include "core/sql/sql.h"
#include "core/sql/examples.h"
#include "core/sql/schema.h"
#include "tests/support/ownprofiles.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedjob.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <rapidcheck.h>

#include <future>

namespace oplens::test {

class SqlTest : public QObject {
    Q_OBJECT

    Result<Answer> answerTo(const ProfilePtr& profile, sql::Call call)
    {
        Task task;
        call.settings = m_sandbox.services().settingsOf(profile->run());
        return sql::run(m_sandbox.services().analysers, *profile, call, task);
    }

    /// As Sandbox::rows(), with all columns.
    QString select(const ProfilePtr& profile, const QString& text, const Scope& scope = {})
    {
        const auto answer = answerTo(profile, {text, scope});
        if (!answer)
            return answer.error().message;
        QStringList rows;
        for (const TableRow& row : answer->table->rows()) {
            QStringList cells;
            for (const Column& column : answer->table->columns()) {
                const Value value = answer->table->at(row.index(), cells.size());
                cells << (value.isNull() ? "-" : toQString(exactText(value, column.quantity)));
            }
            rows << cells.join(' ');
        }
        return rows.join(" | ");
    }
    QString select(const QString& text, const Scope& scope = {}) { return select(m_steps, text, scope); }

    ProgramOutcome command(const QString& text, const QString& options = {}, const QString& path = "t.json") const
    {
        return runProgram(m_sandbox, QString("sql %1 \"%2\" %3").arg(path, text, options));
    }

    Sandbox m_sandbox;
    ProfilePtr m_steps;
    ProfilePtr m_job;
    const QString m_endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) ";

private slots:
    void initTestCase()
    {
        m_steps = m_sandbox.open(m_sandbox.write("t.json", threeSteps())).value();
        for (const QByteArray& rank : QByteArrayList{"0", "1"})
            m_sandbox.write("job/rank" + rank + ".json",
                            threeSteps(R"("distributedInfo": {"rank": )" + rank + R"(, "world_size": 2})"));
        m_job = m_sandbox.open(m_sandbox.path("job")).value();
    }

    void slicesHaveTheirTimesStepsAndLinks()
    {
        QCOMPARE(select("SELECT kind, category, start_ns, duration_ns, self_ns, end_ns, step FROM slices "
                        "WHERE name = 'aten::mm' AND step = 2"),
                 "operator cpu_op 2100000 200000 150000 2300000 2");
        QCOMPARE(
            select("SELECT w.duration_ns, l.name, o.shape, p.name FROM slices w JOIN slices l ON l.slice = w.launch "
                   "JOIN slices o ON o.slice = w.operator JOIN slices p ON p.slice = o.parent WHERE w.step = 3"),
            "180000 cudaLaunchKernel [[2, 3], [3, 8]] ProfilerStep#3");
        QCOMPARE(select("SELECT count(*) FROM slices JOIN tracks USING (track_id, track) GROUP BY track_id ORDER BY 1"),
                 "3 | 3 | 10");
        QCOMPARE(select("SELECT t.step, sum(s.duration_ns) FROM slices s JOIN step_trace t USING (step) "
                        "WHERE s.kind = 'kernel' GROUP BY 1"),
                 "1 60000 | 2 120000 | 3 180000");
        QCOMPARE(
            select(
                "SELECT DISTINCT name, short_name('void at::fill<int>(int)') FROM slices WHERE name REGEXP '^g.m+$'"),
            "gemm fill");
    }

    void otherEventsAreTables()
    {
        const QByteArray content = traceOf(
            {slice("cpu_op", "op", 1, 9), R"({"ph": "i", "name": "mark", "cat": "c", "pid": 1, "tid": 1, "ts": 2})",
             R"({"ph": "C", "name": "load", "pid": 1, "ts": 3, "args": {"load": 1.5}})",
             R"({"ph": "i", "name": "[memory]", "cat": "cpu_instant_event", "pid": 1, "tid": 1, "ts": 4, "args": )"
             R"({"Bytes": 512, "Addr": 64, "Total Allocated": 512, "Device Type": 1, "Device Id": 0}})"});
        const ProfilePtr profile = m_sandbox.open(m_sandbox.write("events.json", content)).value();
        QCOMPARE(select(profile, "SELECT category, time_ns FROM instants WHERE name = 'mark'"), "c 2000");
        QCOMPARE(select(profile, "SELECT time_ns, value FROM counter_samples WHERE name LIKE 'load%'"), "3000 1.5");
        QCOMPARE(select(profile, "SELECT time_ns, bytes, address FROM allocations"), "4000 512 64");
        QCOMPARE(select("SELECT unit FROM columns WHERE table_name = 'kernels' AND name = 'total_ns'"), "ns");
        QCOMPARE(select("SELECT name FROM tables WHERE name IN ('operators_by_shape', 'aicore_type')"),
                 "operators_by_shape");
    }

    void selfTimesAreThoseOfTheExpectedFile()
    {
        const QJsonValue file = readJson(sample("pytorch/expected/train_cnn.json"));
        QMap<QString, QJsonValue> expected;
        for (const QJsonValue row : file["traces"][0]["exact"]["operators"].toArray())
            expected[row["name"].toString()] = row;
        const ProfilePtr profile = m_sandbox.open(sample("pytorch/train_cnn.pt.trace.json.gz")).value();
        const auto answer = answerTo(profile, {"SELECT name, sum(self_ns) AS own "
                                               "FROM slices GROUP BY name HAVING name LIKE 'aten::%'"});
        QVERIFY(answer && answer->table->rowCount() > 20);
        for (std::size_t row = 0; row < answer->table->rowCount(); ++row) {
            const QJsonValue wanted = expected[toQString(cellOf(*answer->table, row, u"name").text())];
            QCOMPARE(cellOf(*answer->table, row, u"own").integer(), wanted["cpu_self_ns"].toInteger());
        }
    }

    void theScopeAndTheRanksApply()
    {
        const QString calls = "SELECT count(*) FROM slices WHERE name = 'gemm'";
        QCOMPARE(select(calls, ofSteps(2, 3)), "2");
        QCOMPARE(select("SELECT count FROM kernels", ofSteps(2, 3)), "2");
        QCOMPARE(select("SELECT DISTINCT name FROM slices", {.search = {"RELU"}}), "aten::relu");
        QCOMPARE(select(m_job, calls), "3");
        QCOMPARE(select(m_job, "SELECT rank FROM summary"), "0 | 1");
        QCOMPARE(select(m_job, "SELECT rank, count FROM kernels", ofRank(1)), "1 3");
        const Scope both{{0, 1}};
        QCOMPARE(select(m_job, "SELECT name, count(*) FROM slices GROUP BY name HAVING name = 'gemm'", both), "gemm 6");
        QCOMPARE(select(m_job, calls + " AND rank = 1", both), "3");
        QCOMPARE(select(m_job, calls + " AND rank = 5", both), "0");
        QCOMPARE(select(m_job, "SELECT count(*) FROM slices WHERE name = 'gemm' OR step = 1", both), "14");
        VERIFY_CONTAINS(answerTo(m_job, {"SELECT rank FROM slices"})->table->note(), "holds only rank 0");
    }

    void filtersUseIndexes()
    {
        for (const auto& [clause, index] : {std::pair("WHERE name = 'gemm'", ":name"),
                                            {"WHERE step IN (1, 2)", ":step"},
                                            {"WHERE track = 'x'", ":track"},
                                            {"WHERE track_id = 1 AND start_ns > 5", ":start_ns,track_id"},
                                            {"WHERE start_ns BETWEEN 1 AND 2", ":start_ns,start_ns"},
                                            {"GROUP BY name", ":by name"}}) {
            const QString plan = select(QString("EXPLAIN QUERY PLAN SELECT sum(self_ns) FROM slices ") + clause);
            QVERIFY2(plan.endsWith(index), qPrintable(plan));
        }
    }

    /// The reference is SQLite's own answer on a copy of the rows.
    void indexesChangeNoAnswer()
    {
        const std::vector<std::string> names{"name",  "category", "kind",     "track",  "track_id", "step",
                                             "slice", "parent",   "operator", "launch", "start_ns", "start_ns"};
        const std::vector<std::string> values{"'gemm'",
                                              "'GEMM' COLLATE NOCASE",
                                              "'cpu_op'",
                                              "'kernel'",
                                              "''",
                                              "NULL",
                                              "0",
                                              "2",
                                              "2.0",
                                              "2.5",
                                              "'2'",
                                              "-1",
                                              "4294967298",
                                              "2100000",
                                              "2100000.5",
                                              "'2100000'",
                                              "1e30",
                                              "x'00'",
                                              "(SELECT min(track) FROM tracks)"};
        const std::vector<std::string> tests{" = ", " = ", " < ", " >= ", " > ", " <= ", " IS "};
        QVERIFY(rc::check([&] {
            std::string clause;
            for (int count = *rc::gen::inRange(0, 4); count > 0; --count)
                clause += (clause.empty() ? " WHERE " : *rc::gen::element<std::string>(" AND ", " OR "))
                        + *rc::gen::elementOf(names) + *rc::gen::elementOf(tests) + *rc::gen::elementOf(values);
            const QString text =
                QString::fromStdString("SELECT " + *rc::gen::elementOf(names) + ", count(*), sum(slice) FROM %1"
                                       + clause + " GROUP BY 1 ORDER BY 1");
            const Scope scope = *rc::gen::element(Scope(), Scope{{0, 1}}, ofSteps(2, 3));
            const QString copied =
                select(m_job, "WITH copy AS MATERIALIZED (SELECT * FROM slices) " + text.arg("copy"), scope);
            RC_ASSERT_FALSE(copied.contains("query"));
            RC_ASSERT(select(m_job, text.arg("slices"), scope).toStdString() == copied.toStdString());
        }));
    }

    void indexesHoldAcrossSegments()
    {
        QByteArrayList events;
        for (int call = 0; call < 35'000; ++call)
            events << slice("cpu_op", "outer", 10 * call + 1, 8) << slice("cpu_op", "inner", 10 * call + 2, 3);
        const ProfilePtr profile = m_sandbox.open(m_sandbox.write("long.json", traceOf(events))).value();
        QCOMPARE(select(profile, "SELECT sum((SELECT c.start_ns - p.start_ns FROM slices c WHERE c.parent = p.slice)) "
                                 "FROM slices p WHERE name = 'outer'"),
                 "35000000");
    }

    void everyTableIsItsAnalysersAndEveryExampleRuns()
    {
        const AnalyserFactory& analysers = m_sandbox.services().analysers;
        QSet<QString> done;
        for (const auto& [name, path] : ownProfiles(m_sandbox)) {
            const ProfilePtr profile = m_sandbox.open(path).value();
            const Settings settings = m_sandbox.services().settingsOf(profile->run());
            Task task;
            const QStringList available = analysers.available(*profile, settings, task).value();
            for (const sql::TableInfo& table : sql::tablesOf(analysers, available)) {
                if (table.origin != sql::TableInfo::Analysis || done.contains(table.name))
                    continue;
                const auto expected = analysers.run(*profile, {table.analyser, table.query, {}, settings}, task);
                const auto answer = answerTo(profile, {"SELECT * FROM " + table.name});
                QVERIFY2(answer.has_value() == expected.has_value(), qPrintable(table.name + allCellsOf(answer)));
                if (!answer)
                    continue;
                QCOMPARE(allCellsOf(answer).replace("FLOPS_2", "FLOPS"), allCellsOf(expected));
                done << table.name;
            }
            for (const sql::Example& example : sql::examplesFor(available)) {
                const auto answer = answerTo(profile, {example.text});
                QVERIFY2(answer, qPrintable(name + (": " + allCellsOf(answer))));
            }
        }
        for (const AnalyserType& type : analysers.types())
            QVERIFY2(done.contains(type.name) || type.name == "slices", qPrintable(type.name));
    }

    void valuesStayExactAndGetUnits()
    {
        QCOMPARE(select("SELECT 9007199254740993 UNION ALL SELECT 0.5 UNION ALL SELECT NULL"),
                 "9007199254740993 | 0.5 | -");
        QCOMPARE(select("SELECT -9223372036854775808, 1e999, x'0aff', 'é'; -- The end."),
                 "-9223372036854775808 Inf 0aff é");
        const auto answer = answerTo(m_steps, {"SELECT name, name, sum(self_ns), max(self_ns) + 1 AS more_ns, "
                                               "duration_ns AS d, count(*), 1 AS start_ns FROM slices"});
        QStringList columns;
        for (const Column& column : answer->table->columns())
            columns << column.name + ':' + column.unit();
        QCOMPARE(columns.join(' '), "name: name_2: sum(self_ns):ns more_ns:ns d:ns count(*): start_ns:ns");
        QCOMPARE(answer->table->shown(0, 6, *answer->origin), "1 ns");
    }

    void onlyReads()
    {
        const QString file = m_sandbox.path("made.db");
        for (const QString& text : QStringList{
                 "DELETE FROM slices", "INSERT INTO tracks (name) VALUES ('x')", "UPDATE sqlite_master SET name = 'x'",
                 "CREATE TABLE a (b)", "CREATE TEMP VIEW v AS SELECT 1", "ATTACH '" + file + "' AS other",
                 "VACUUM INTO '" + file + "'", "PRAGMA query_only = OFF", "PRAGMA temp_store_directory = '/tmp'",
                 "BEGIN", "ANALYZE", "SELECT load_extension('" + file + "')"})
            VERIFY_CONTAINS(select(text), "can only read");
        VERIFY_CONTAINS(select("SELECT readfile('t.json')"), "no such function");
        VERIFY_CONTAINS(select("SELECT 1; ATTACH '" + file + "' AS other"), "one statement");
        QVERIFY(!QFile::exists(file));
    }

    void mistakesAreExplained()
    {
        VERIFY_CONTAINS(select("SELECT name,\n  duraton_ns FROM slices"),
                        QRegularExpression("line 2, column 3.*Did you mean: duration_ns"));
        VERIFY_CONTAINS(select("SELECT * FROM kernel"), "Did you mean: kernels");
        VERIFY_CONTAINS(select("SELECT * FROM slices WHERE name = \"gemm\""), "single quotes");
        VERIFY_CONTAINS(select(" -- nothing"), "empty");
        VERIFY_CONTAINS(select("SELECT ?"), "parameter");
        VERIFY_CONTAINS(select("SELECT 'a' REGEXP '('"), "REGEXP: missing closing parenthesis");
    }

    void runawayQueriesEnd()
    {
        VERIFY_CONTAINS(allCellsOf(answerTo(m_steps, {.text = m_endless + "SELECT x FROM n", .mostRows = 1000})),
                        "more than 1,000 rows");
        for (const char* greedy : {"SELECT hex(randomblob(500)) FROM n", "SELECT zeroblob(500) FROM n ORDER BY -x"})
            VERIFY_CONTAINS(allCellsOf(answerTo(m_steps, {.text = m_endless + greedy, .mostBytes = 8 << 20})),
                            "more than 8");

        Task task;
        auto outcome = std::async(std::launch::async, [&] {
            return sql::run(m_sandbox.services().analysers, *m_steps, {m_endless + "SELECT count(*) FROM n"}, task);
        });
        QCOMPARE(outcome.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
        task.cancel();
        QCOMPARE(outcome.get().error().code, ErrorCode::Cancelled);
    }

    void theCommandKeepsTheContract()
    {
        const QString totals =
            "SELECT name, sum(duration_ns) AS total_ns FROM slices WHERE kind = 'operator' GROUP BY 1";
        QCOMPARE(command(totals, "--format csv --steps 2-2 --filter name~aten --sort total_ns:asc").out,
                 "name,total_ns\naten::relu,40000\naten::mm,200000\n");
        VERIFY_CONTAINS(command(totals).out, "600 µs");
        const QJsonValue json =
            QJsonDocument::fromJson(command(totals, "--format json --limit 1").out.toUtf8()).object();
        QCOMPARE(json["row_count"], 3);
        QCOMPARE(json["rows"].toArray().size(), 1);
        QCOMPARE(json["columns"][1]["unit"], "ns");
        QCOMPARE(command("SELECT rank, count FROM kernels", "--rank all --format csv", "job").out,
                 "rank,count\n0,3\n1,3\n");
        QCOMPARE(command("SELEC 1").status, 2);
        QCOMPARE(command("DROP TABLE slices").status, 2);
        QCOMPARE(command("SELECT 1", "--rank 4").status, 2);
        QCOMPARE(command("SELECT * FROM aicore_type").status, 3);
        QCOMPARE(command("SELECT 1", {}, "absent.json").status, 3);
        QCOMPARE(command("SELECT 1", "-o t.json").status, 4);

        m_sandbox.write("cut.json", threeSteps().chopped(30));
        const ProgramOutcome cut =
            command("SELECT count(*) FROM slices, kernels, operators", "--format json", "cut.json");
        QCOMPARE(QJsonDocument::fromJson(cut.out.toUtf8())["warnings"][0]["count"], 1);
    }

    void theViewIsExported()
    {
        const QString call = "export t.json query --sql \"SELECT name, count FROM kernels\" ";
        QCOMPARE(runProgram(m_sandbox, call + "-o - --format csv").out, "name,count\ngemm,3\n");
        VERIFY_CONTAINS(runProgram(m_sandbox, "export t.json query -o - --format csv").out, "gemm,360000,3,180000");
        VERIFY_CONTAINS(
            runProgram(m_sandbox, "export t.json query --sql \"SELECT name, count FROM operators\" -o - --format svg")
                .out,
            "aten::relu");
        QCOMPARE(runProgram(m_sandbox, "export t.json query --sql nonsense -o q.png").status, 2);
    }
};

static const Suite<SqlTest> sqlSuite;

} // namespace oplens::test

#include "sqltest.moc"
