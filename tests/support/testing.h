#pragma once

#include "core/services/services.h"

#include <QJsonArray>
#include <QTemporaryDir>
#include <QTest>

namespace oplens::test {

/// `static const Suite<FooTest> fooSuite;` makes a class run as `oplens_tests footest`.
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();
template <typename Class>
struct Suite {
    Suite()
    {
        suites()[QString(Class::staticMetaObject.className()).section(':', -1).toLower()] = [] {
            return std::make_unique<Class>();
        };
    }
};

QString fixture(const QString& name);
/// Marks the current test or data row as skipped. CI must run everything, so there it fails.
void skip(const QString& reason, const char* file, int line);
/// The same for a whole test class. It ends the program.
[[noreturn]] void skipProgram(const QString& reason);

QByteArray readFile(const QString& path);
QJsonObject readJson(const QString& path);
/// Runs a program in `folder`, and returns whether it succeeded.
bool runTool(const QString& program, const QStringList& arguments, const QString& folder = {});

/// One complete event. Times are microseconds, as text so that they keep their digits.
QByteArray slice(const QByteArray& category, const QByteArray& name, const QByteArray& start,
                 const QByteArray& duration, const QByteArray& args = {}, int pid = 1, int tid = 1);
QByteArray slice(const QByteArray& category, const QByteArray& name, int start, int duration,
                 const QByteArray& args = {}, int pid = 1, int tid = 1);
QByteArray traceOf(const QByteArrayList& events, const QByteArray& moreKeys = {});

/// Three steps of 1 ms from 1 ms on. Step n has one aten::mm of n * 100 µs, whose launch starts a kernel, and one
/// backward operator with a flow from it. Only step 2 has an aten::relu.
QByteArray threeSteps(const QByteArray& moreKeys = {});

/// A temporary folder with its own settings, and the services on top.
class Sandbox {
public:
    Sandbox();

    QString path(const QString& name = {}) const { return QDir::cleanPath(m_root + "/files/" + name); }
    QString configFolder() const { return m_root + "/config/oplens"; }
    QString write(const QString& name, const QByteArray& content) const;
    Services& services() { return *m_services; }
    /// New services, which read the settings again.
    void restart() { m_services = std::make_unique<Services>(configFolder()); }

    Result<ProfilePtr> open(const QString& place);
    Result<Answer> ask(const QString& place, const QString& analyser, const Query& query = {}, const Scope& scope = {});
    /// The `columns` of each row in exact values: "a 1 | b 2". A null is "-", and an error is its message.
    QString rows(const QString& place, const QString& analyser, const QString& columns, const Query& query = {},
                 const Scope& scope = {});
    /// Each as "code×count".
    QString warnings(const QString& place);

private:
    QTemporaryDir m_folder;
    QString m_root;
    std::unique_ptr<Services> m_services;
};

/// Reads a cell by its column's public name. An unknown name fails the test.
Value cellOf(const Table& table, std::size_t row, QStringView column);
QString rowsOf(const Answer& answer, const QString& columns);

inline Scope ofSteps(std::int64_t first, std::int64_t last)
{
    return {{}, StepRange{first, last}, {}, {}};
}

inline Scope ofRank(int rank)
{
    return {{rank}, {}, {}, {}};
}

template <typename Part>
bool verifyContains(const QString& text, const Part& part, const char* statement, const char* file, int line)
{
    return QTest::qVerify(text.contains(part), statement, qUtf8Printable(text), file, line);
}

} // namespace oplens::test

/// Leaves the test or its data row as skipped unless the condition holds.
#define NEED(condition, reason)                                                                                        \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            oplens::test::skip((reason), __FILE__, __LINE__);                                                          \
            return;                                                                                                    \
        }                                                                                                              \
    } while (false)

// One call, so that a temporary which owns the text lives through the check.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        if (!oplens::test::verifyContains((text), (part), "contains(" #part ")", __FILE__, __LINE__))                  \
            return;                                                                                                    \
    } while (false)
