#include "tests/support/testing.h"

#include <QSignalSpy>

namespace oplens::test {

class ConfigTest : public QObject {
    Q_OBJECT

private slots:
    void valuesAreCheckedObservedAndKept()
    {
        Sandbox sandbox;
        ConfigManager& config = sandbox.services().config;
        const QSignalSpy changes(&config, &ConfigManager::changed);
        QVERIFY(config.set("theme", "Dark"));
        VERIFY_CONTAINS(config.set("theme", "blue").error().message, "system, light, dark");
        VERIFY_CONTAINS(config.set("them", "dark").error().message, "Did you mean: theme");
        VERIFY_CONTAINS(config.set("batch_size", "8").error().message, "--profile");
        QVERIFY(!config.set("iter_num", "0", "/run"));
        QVERIFY(!config.set("step_pattern", "(", "/run"));
        QCOMPARE(changes.count(), 1);
        QCOMPARE(ConfigManager(sandbox.configFolder()).effective().text("theme"), "dark");
    }

    void percentagesTakeFractions()
    {
        Sandbox sandbox;
        ConfigManager& config = sandbox.services().config;
        for (const Setting& setting : Setting::all()) {
            if (!setting.key.endsWith("_percent"))
                continue;
            QVERIFY(config.set(setting.key, " 2.50"));
            QCOMPARE(config.effective().text(setting.key), "2.5");
            QCOMPARE(config.effective().number(setting.key), 2.5);
        }
        for (const char* wrong : {"", "2,5", "-0.5", "nan", "inf", "1e300"})
            VERIFY_CONTAINS(config.set("advice.input_percent", wrong).error().message, "takes a number");
        VERIFY_CONTAINS(config.set("advice.spike_us", "2.5").error().message, "whole number");
    }

    void overridesBeatStoredValuesWhichBeatRecordedOnes()
    {
        Sandbox sandbox;
        ConfigManager& config = sandbox.services().config;
        const auto batchOf = [&](const QString& run) {
            return config.effective(run, {{"batch_size", "2"}}).integer("batch_size");
        };
        QVERIFY(config.set("batch_size", "4", "/a"));
        QCOMPARE(batchOf("/a"), 4);
        QCOMPARE(batchOf("/b"), 2);
        QVERIFY(config.override("batch_size", "8"));
        QCOMPARE(batchOf("/a"), 8);
        QCOMPARE(config.stored("/a")["batch_size"], "4");
    }

    void iterationsFollowModeQueueAndDevice()
    {
        Sandbox sandbox;
        ConfigManager& config = sandbox.services().config;
        const auto on = [&](DeviceType device) { return config.effective("/a").iterationsPerStep(device); };
        QVERIFY(config.set("iter_num", "5", "/a") && config.set("iter_num.q", "7", "/a")
                && config.set("gpu_loop_sink_size", "3", "/a"));
        QCOMPARE(on(DeviceType::Gpu), 1);
        QCOMPARE(config.effective("/a").text("iter_num"), "1");
        QVERIFY(config.set("dataset_mode", "sink", "/a"));
        QCOMPARE(on(DeviceType::Gpu), 5);
        QVERIFY(config.set("dataset.queue_name", "q", "/a"));
        QCOMPARE(on(DeviceType::Gpu), 7);
        QVERIFY(config.reset("iter_num.q", "/a") && config.reset("iter_num", "/a"));
        QCOMPARE(on(DeviceType::Gpu), 3);
        QCOMPARE(on(DeviceType::Ascend), 1);
        QVERIFY(config.reset({}, "/a"));
        QVERIFY(config.stored("/a").isEmpty());
    }

    void corruptFilesAreSetAside()
    {
        const Sandbox sandbox;
        for (const QByteArray content : {"{\"schema_version\": 1, \"appl", "[]"}) {
            sandbox.write("settings.json", content);
            ConfigManager config(sandbox.path());
            VERIFY_CONTAINS(config.takeNotices().join(' '), "was renamed");
            QVERIFY(config.set("theme", "dark"));
        }
        QCOMPARE(readFile(sandbox.path("settings.json.corrupt")), "{\"schema_version\": 1, \"appl");
        QCOMPARE(readFile(sandbox.path("settings.json.corrupt-2")), "[]");
    }

    void laterVersionsAndUnknownKeysSurvive()
    {
        const Sandbox sandbox;
        const QByteArray later = R"({"schema_version": 2, "application": {"theme": "dark"}})";
        sandbox.write("settings.json", later);
        VERIFY_CONTAINS(ConfigManager(sandbox.path()).set("theme", "light").error().message, "later version");
        QCOMPARE(readFile(sandbox.path("settings.json")), later);

        sandbox.write("settings.json",
                      R"({"schema_version": 1, "application": {"future": "x", "load.threads": "many"}})");
        ConfigManager config(sandbox.path());
        VERIFY_CONTAINS(config.takeNotices().join(' '), "load.threads");
        QVERIFY(config.set("theme", "light"));
        VERIFY_CONTAINS(readFile(sandbox.path("settings.json")), "future");
    }

    void versionOneOpensWhole()
    {
        const Sandbox sandbox;
        sandbox.write("settings.json", readFile(fixture("formats/settings-1.json")));
        sandbox.write("state.json", readFile(fixture("formats/state-1.json")));
        const ConfigManager config(sandbox.path());
        const QMap<QString, QString> expected{{"theme", "dark"},    {"steps.outlier_percent", "40"},
                                              {"batch_size", "32"}, {"dataset_mode", "sink"},
                                              {"iter_num", "4"},    {"ge_options.level", "O2"}};
        QCOMPARE(config.effective("/runs/a").chosen(), expected);
        QCOMPARE(config.remembered("recent"), QJsonArray({"/runs/a", "/runs/b"}));
    }
};

static const Suite<ConfigTest> configSuite;

} // namespace oplens::test

#include "configtest.moc"
