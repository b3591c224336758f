#include "tests/support/testing.h"

#include <QJsonDocument>
#include <QProcess>

namespace oplens::test {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

QString fixture(const QString& name)
{
    return OPLENS_SOURCE_DIR "/tests/data/" + name;
}

void skip(const QString& reason, const char* file, int line)
{
    if (qEnvironmentVariableIsEmpty("CI"))
        QTest::qSkip(qUtf8Printable(reason), file, line);
    else
        QTest::qFail(qUtf8Printable(reason), file, line);
}

void skipProgram(const QString& reason)
{
    constexpr int skipped = 77;
    std::fprintf(stderr, "%s\n", qPrintable("SKIP   : " + reason));
    std::_Exit(qEnvironmentVariableIsEmpty("CI") ? skipped : 1);
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QJsonObject readJson(const QString& path)
{
    return QJsonDocument::fromJson(readFile(path)).object();
}

bool runTool(const QString& program, const QStringList& arguments, const QString& folder)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    return process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
}

QByteArray slice(const QByteArray& category, const QByteArray& name, const QByteArray& start,
                 const QByteArray& duration, const QByteArray& args, int pid, int tid)
{
    return R"({"ph": "X", "cat": ")" + category + R"(", "name": ")" + name + R"(", "pid": )" + QByteArray::number(pid)
         + R"(, "tid": )" + QByteArray::number(tid) + R"(, "ts": )" + start + R"(, "dur": )" + duration
         + R"(, "args": {)" + args + "}}";
}

QByteArray slice(const QByteArray& category, const QByteArray& name, int start, int duration, const QByteArray& args,
                 int pid, int tid)
{
    return slice(category, name, QByteArray::number(start), QByteArray::number(duration), args, pid, tid);
}

QByteArray traceOf(const QByteArrayList& events, const QByteArray& moreKeys)
{
    return "{\"traceEvents\": [\n" + events.join(",\n") + "\n]" + (moreKeys.isEmpty() ? "" : ", " + moreKeys) + "}";
}

QByteArray threeSteps(const QByteArray& moreKeys)
{
    QByteArrayList events{slice("cpu_op", "aten::relu", 2500, 40)};
    for (int step = 1; step <= 3; ++step) {
        const int start = step * 1000;
        const QByteArray number = QByteArray::number(step);
        const auto flow = [&](const QByteArray& phase, int tid, int time) {
            return R"({"ph": ")" + phase + R"(", "cat": "fwdbwd", "name": "fwdbwd", "bp": "e", "pid": 1, "id": )"
                 + number + R"(, "tid": )" + QByteArray::number(tid) + R"(, "ts": )" + QByteArray::number(time) + '}';
        };
        events << slice("user_annotation", "ProfilerStep#" + number, start, 1000)
               << slice("cpu_op", "aten::mm", start + 100, step * 100,
                        R"("Input Dims": [[2, 3], [3, )" + QByteArray(step == 3 ? "8" : "4")
                            + R"(]], "Input type": ["float", "float"])")
               << slice("cuda_runtime", "cudaLaunchKernel", start + 120, 50, R"("correlation": )" + number)
               << slice("kernel", "gemm", start + 200, 60 * step, R"("grid": [4, 1, 1], "correlation": )" + number, 0,
                        7)
               << slice("cpu_op", "autograd::engine::evaluate_function: MmBackward0", start + 600, 250, {}, 1, 2)
               << flow("s", 1, start + 100) << flow("f", 2, start + 600);
    }
    return traceOf(events, moreKeys);
}

Sandbox::Sandbox()
    : m_root(QFileInfo(m_folder.path()).canonicalFilePath())
    , m_services(std::make_unique<Services>(configFolder()))
{
    QDir().mkpath(path());
    qputenv("XDG_CONFIG_HOME", (m_root + "/config").toUtf8());
    qputenv("XDG_CACHE_HOME", (m_root + "/cache").toUtf8());
    qputenv("XDG_STATE_HOME", (m_root + "/state").toUtf8());
}

QString Sandbox::write(const QString& name, const QByteArray& content) const
{
    QFileInfo(path(name)).dir().mkpath(".");
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(name));
    return path(name);
}

Result<ProfilePtr> Sandbox::open(const QString& place)
{
    Task task;
    OPLENS_LET(run, m_services->opener.findOne(place, m_services->config.effective(), task));
    const Settings settings = m_services->config.effective(run.location);
    return Opener::open(std::move(run), settings, task);
}

Result<Answer> Sandbox::ask(const QString& place, const QString& analyser, const Query& query, const Scope& scope)
{
    Task task;
    OPLENS_LET(profile, open(place));
    return m_services->analysers.run(*profile, {analyser, query, scope, m_services->settingsOf(profile->run())}, task);
}

Value cellOf(const Table& table, std::size_t row, QStringView column)
{
    if (const auto index = table.find(column))
        return table.at(row, *index);
    QTest::qFail(qUtf8Printable("The table has no column " + column.toString()), __FILE__, __LINE__);
    return {};
}

QString rowsOf(const Answer& answer, const QString& columns)
{
    QStringList rows;
    for (const std::uint32_t row : answer.selection.rows) {
        QStringList cells;
        for (const QString& name : columns.split(',')) {
            const std::size_t column = answer.table->find(name).value();
            const Value value = answer.table->at(row, column);
            cells << (value.isNull() ? "-" : toQString(exactText(value, answer.table->columns()[column].quantity)));
        }
        rows << cells.join(' ');
    }
    return rows.join(" | ");
}

QString Sandbox::rows(const QString& place, const QString& analyser, const QString& columns, const Query& query,
                      const Scope& scope)
{
    const auto answer = ask(place, analyser, query, scope);
    return answer ? rowsOf(*answer, columns) : QString(answer.error().message);
}

QString Sandbox::warnings(const QString& place)
{
    const auto answer = ask(place, "summary");
    if (!answer)
        return answer.error().message;
    QStringList found;
    for (const Warning& warning : answer->warnings.all())
        found << QString("%1×%2").arg(warning.code()).arg(warning.count);
    return found.join(' ');
}

} // namespace oplens::test
