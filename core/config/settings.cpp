#include "core/config/settings.h"

#include "core/base/decimal.h"
#include "core/base/names.h"
#include "core/config/devicepeaks.h"

#include <QFileInfo>
#include <QLocale>
#include <QRegularExpression>

namespace oplens {

namespace {

using enum Setting::Owner;
using enum Setting::Type;

std::vector<Setting> applicationSettings()
{
    return {
        {"theme",
         Application,
         Choice,
         "system",
         Tr::tr("Theme"),
         Tr::tr("Light, dark, or as the system is set."),
         {"system", "light", "dark"}},
        {"language",
         Application,
         Choice,
         "system",
         Tr::tr("Language"),
         Tr::tr("It applies from the next start. The Chinese was translated by a language model."),
         {"system", "en", "zh_cn"}},
        {"steps.outlier_percent",
         Application,
         Number,
         "25",
         Tr::tr("Outlier threshold (%)"),
         Tr::tr("A step counts as an outlier or as warm-up if it is this much slower than the median, and outside the "
                "usual spread."),
         {},
         1},
        {"operators.rules_file", Application, Path, "", Tr::tr("Operator rules"),
         Tr::tr("A file that gives your own operators a type, a class and FLOPs.")},
        {"kernel_classes.", Application, Pattern, "", Tr::tr("Kernel classes"),
         Tr::tr("A class, and a regular expression for the names of its kernels. The Kernels view edits the whole "
                "table.")},
        {"device_peaks.", Application, Peaks, "", Tr::tr("Device peaks"),
         Tr::tr("A model of device, and its peaks. The Roofline view edits the whole table.")},
        {"compare.threshold_percent", Application, Number, "5", Tr::tr("Comparison threshold (%)"),
         Tr::tr("When two runs are compared, an operator's change below this counts as noise.")},
        {"load.threads", Application, Integer, "0", Tr::tr("Loading threads"), Tr::tr("0 uses every core.")},
        {"load.memory_mib", Application, Integer, "0", Tr::tr("Memory for a profile (MiB)"),
         Tr::tr("The most memory that one profile may take. 0 allows three quarters of the free memory.")},

        {"archive.unpacked_mib",
         Application,
         Integer,
         "65536",
         Tr::tr("Largest archive (MiB)"),
         Tr::tr("An archive that unpacks to more is refused."),
         {},
         1},
        {"remote.cache_mib",
         Application,
         Integer,
         "20480",
         Tr::tr("Remote cache (MiB)"),
         Tr::tr("Copies from other machines are kept up to this size; the oldest go first."),
         {},
         1},

        {"live.history_events",
         Application,
         Integer,
         "250000",
         Tr::tr("Live history (events)"),
         Tr::tr("The window keeps about this many of each live rank's newest events. A recording keeps all."),
         {},
         1000},
        {"live.armnn_users",
         Application,
         Choice,
         "own",
         Tr::tr("Arm NN jobs of"),
         Tr::tr("Any user's job can connect. With \"own\", the data of other users' jobs is discarded."),
         {"own", "any"}},
    };
}

std::vector<Setting> adviceSettings()
{
    const auto threshold = [](const QString& key, const char* value, const QString& title, const QString& help) {
        return Setting{key, Application, key.endsWith("_percent") ? Number : Integer, value, title, help};
    };
    return {
        threshold("advice.input_percent", "10", Tr::tr("Input wait (%)"),
                  Tr::tr("Report a finding if more than this share of a step waits for data.")),
        threshold("advice.straggler_percent", "5", Tr::tr("Straggler (%)"),
                  Tr::tr("Report a finding if a rank delays the others by more than this share of a step.")),
        threshold(
            "advice.launch_percent", "20", Tr::tr("Launch gaps (%)"),
            Tr::tr("Report a finding if the device idles between launches for more than this share of the time.")),
        threshold("advice.serving_percent", "5", Tr::tr("Serving (%)"),
                  Tr::tr("Report a finding if a server loses more than this share of its time to missing graphs, "
                         "padding or stalls.")),
        threshold(
            "advice.sync_percent", "5", Tr::tr("Synchronisation (%)"),
            Tr::tr(
                "Report a finding if the device idles after synchronisations for more than this share of the time.")),
        threshold(
            "advice.host_percent", "10", Tr::tr("Long gaps (%)"),
            Tr::tr("Report a finding if long idle gaps with no other cause take more than this share of the time.")),
        threshold("advice.side_work_percent", "20", Tr::tr("Work outside the model (%)"),
                  Tr::tr("Report a finding if one function or place in the loop, outside the model, takes more than "
                         "this share of a step.")),
        threshold("advice.optimizer_percent", "40", Tr::tr("Optimizer (%)"),
                  Tr::tr("Report a finding if the optimizer's update takes more than this share of a step.")),
        threshold(
            "advice.operator_percent", "30", Tr::tr("One simple operator (%)"),
            Tr::tr("Report a finding if an operator with little arithmetic takes more than this share of a step.")),
        threshold("advice.precision_percent", "25", Tr::tr("Float64 (%)"),
                  Tr::tr("Report a finding if operators in double precision take more than this share of a step.")),
        threshold("advice.kernel_percent", "15", Tr::tr("Slow kernels (%)"),
                  Tr::tr("Report a finding if unfused attention or inefficient matrix multiplications take more than "
                         "this share of a step.")),
        threshold("advice.elementwise_percent", "30", Tr::tr("Element-wise kernels (%)"),
                  Tr::tr("Report a finding if kernels that compiling would fuse take more than this share of a step.")),
        threshold(
            "advice.link_gb_per_s", "0", Tr::tr("Link between ranks (GB/s)"),
            Tr::tr("The bus bandwidth that large collectives should reach. With 0 it is guessed from the device.")),
        threshold("advice.long_gap_us", "1000", Tr::tr("Long gap (µs)"),
                  Tr::tr("An idle gap longer than this is put down to other host work, and not to launch overhead.")),
        threshold("advice.copy_percent", "5", Tr::tr("Copies (%)"),
                  Tr::tr("Report a finding if copies that do not overlap with computation take more than this share of "
                         "the time.")),
        threshold("advice.conversion_percent", "10", Tr::tr("Casts and layouts (%)"),
                  Tr::tr("Report a finding if casts and layout changes take more than this share of the time.")),
        threshold(
            "advice.fallback_percent", "5", Tr::tr("CPU fallback (%)"),
            Tr::tr("Report a finding if operators that fall back to the CPU take more than this share of the time.")),
        threshold(
            "advice.compile_percent", "1", Tr::tr("Recompilation (%)"),
            Tr::tr("Report a finding if compiling after the first steps takes more than this share of the time.")),
        threshold("advice.growth_kib", "64", Tr::tr("Memory growth (KiB)"),
                  Tr::tr("Report a finding if allocated memory grows by more than this in most steps.")),
        threshold("advice.spike_percent", "100", Tr::tr("Spike (%)"),
                  Tr::tr("A step counts as a spike if it is more than this much slower than the steps around it.")),
        threshold("advice.spike_us", "10000", Tr::tr("Smallest spike (µs)"),
                  Tr::tr("A delay shorter than this counts as noise of the operating system. A single spike must be "
                         "ten times as long.")),
        threshold("advice.spike_share_percent", "5", Tr::tr("All spikes (%)"),
                  Tr::tr("Report a finding if all spikes together take more than this share of the run.")),
        threshold("advice.drift_percent", "20", Tr::tr("Drift (%)"),
                  Tr::tr("Report a finding if the step time rises by more than this from the first third of the steps "
                         "to the last.")),
        threshold("advice.step_interval_us", "500", Tr::tr("Step interval (µs)"),
                  Tr::tr("Report a finding if the mean gap between steps is longer than this.")),
        threshold("advice.empty_queue_percent", "30", Tr::tr("Empty queue (%)"),
                  Tr::tr("Report the input pipeline as too slow if its last queue is empty for more than this share of "
                         "the batches.")),
        threshold("advice.busy_cpu_percent", "80", Tr::tr("Busy CPU (%)"),
                  Tr::tr("Report a finding if the host's CPUs are busier than this on average.")),
        threshold("advice.queue_drop_percent", "10", Tr::tr("Queue drop (%)"),
                  Tr::tr("An input operator counts as a bottleneck if its output queue is this much emptier than its "
                         "input queue.")),
        threshold(
            "advice.source_queue_percent", "60", Tr::tr("Source queue (%)"),
            Tr::tr("An operator that reads the dataset counts as a bottleneck if its queue is less full than this.")),
        threshold("advice.healthy_queue_percent", "80", Tr::tr("Healthy queues (%)"),
                  Tr::tr("A pipeline has no bottleneck if all of its queues are at least this full.")),
        threshold("advice.imbalance_percent", "20", Tr::tr("Imbalance (%)"),
                  Tr::tr("Report a finding if a rank, stage or link differs from the mean by more than this.")),
        threshold("advice.communication_percent", "10", Tr::tr("Communication (%)"),
                  Tr::tr("Report a finding if communication that does not overlap with computation takes more than "
                         "this share of the time.")),
    };
}

std::vector<Setting> runSettings()
{
    return {
        {"parallel_strategy",
         Run,
         Choice,
         "one_device",
         Tr::tr("Ranks are"),
         Tr::tr("Whether several ranks are independent runs, or one job on a shared clock."),
         {"one_device", "distribution"}},
        {"batch_size", Run, Integer, "0", Tr::tr("Batch size"),
         Tr::tr("The number of samples in one iteration, used for the throughput. 0 means unknown.")},
        {"device_model", Run, Text, "", Tr::tr("Device model"),
         Tr::tr("The device whose peak rates the roofline uses, by its name in the table of peaks. Default: the "
                "recorded device.")},
        {"graph_capture", Run, Path, "", Tr::tr("Graph capture"),
         Tr::tr("The trace that recorded how this run's graphs were captured, or a folder of such traces. Default: the "
                "folder capture_traces beside the trace.")},
        {"step_pattern", Run, Pattern, "", Tr::tr("Step pattern"),
         Tr::tr("A regular expression. Slices with a matching name are the steps.")},
        {"step_source",
         Run,
         Choice,
         "auto",
         Tr::tr("Steps from"),
         Tr::tr("How to find the steps in a trace that has no step marks."),
         {"auto", "optimizer", "loader", "ranges", "module", "graphs", "operators", "whole", "none"}},
        {"step_gaps",
         Run,
         Choice,
         "auto",
         Tr::tr("Time between steps"),
         Tr::tr("Whether the time between steps counts as part of the step time."),
         {"auto", "count", "ignore"}},
        {"dataset_mode",
         Run,
         Choice,
         "normal",
         Tr::tr("Dataset mode"),
         Tr::tr("In sink mode, one recorded step can hold several iterations."),
         {"normal", "sink"}},
        {"iter_num",
         Run,
         Integer,
         "1",
         Tr::tr("Iterations in a step"),
         Tr::tr("How many iterations one step holds in sink mode. In normal mode it is always 1."),
         {},
         1},
        {"gpu_loop_sink_size",
         Run,
         Integer,
         "1",
         Tr::tr("GPU loop sink size"),
         Tr::tr("How many iterations one step holds, for a GPU job in sink mode that records no count."),
         {},
         1},
        {"dataset_phase", Run, Text, "", Tr::tr("Dataset phase"),
         Tr::tr("A label for the run, such as train or eval.")},
        {"dataset.queue_name", Run, Text, "", Tr::tr("Dataset queue"),
         Tr::tr("The dataset queue whose number of iterations per step is used.")},
        {"dataset.size", Run, Integer, "0", Tr::tr("Dataset size"),
         Tr::tr("Only shown with the run. 0 means unknown.")},
        {"dataset.types", Run, Text, "", Tr::tr("Dataset types"), Tr::tr("Only shown with the run.")},
        {"dataset.shapes", Run, Text, "", Tr::tr("Dataset shapes"), Tr::tr("Only shown with the run.")},
        {"dataset.input_indexes", Run, Text, "", Tr::tr("Dataset input indexes"), Tr::tr("Only shown with the run.")},
        {"iter_num.",
         Run,
         Integer,
         "1",
         Tr::tr("Iterations by queue"),
         Tr::tr("Iterations in a step, for one dataset queue."),
         {},
         1},
        {"ge_options.", Run, Text, "", Tr::tr("Graph engine options"), Tr::tr("Shown with the run.")},
    };
}

} // namespace

const std::vector<Setting>& Setting::all()
{
    static const std::vector<Setting> settings = [] {
        std::vector<Setting> joined;
        for (const auto part : {applicationSettings, adviceSettings, runSettings})
            std::ranges::move(part(), std::back_inserter(joined));
        return joined;
    }();
    return settings;
}

Result<const Setting*> Setting::find(const QString& key)
{
    for (const Setting& setting : all()) {
        if (setting.isFamily() ? key.startsWith(setting.key) && key != setting.key : key == setting.key)
            return &setting;
    }
    QStringList keys;
    for (const Setting& setting : all())
        keys << setting.key + (setting.isFamily() ? "NAME" : "");
    return unknownName(Tr::tr("There is no setting \"%1\".").arg(key), key, keys);
}

Result<QString> Setting::validated(const QString& value) const
{
    const auto refuse = [&](const QString& rule) {
        return fail(ErrorCode::WrongCall,
                    Tr::tr("\"%1\" is not a value for %2: %3.").arg(value, key + (isFamily() ? "NAME" : ""), rule));
    };
    if (type == Integer) {
        bool isNumber = false;
        const int number = value.toInt(&isNumber);
        if (!isNumber || number < least)
            return refuse(
                Tr::tr("it takes a whole number from %1 to %2").arg(least).arg(std::numeric_limits<int>::max()));
        return QString::number(number);
    }
    if (type == Number) {
        constexpr int most = std::numeric_limits<int>::max();
        const auto number = parseReal(value.trimmed().toStdString());
        if (!number || *number < least || *number > most)
            return refuse(Tr::tr("it takes a number from %1 to %2, such as 2.5").arg(least).arg(most));
        return QString::number(*number, 'f', QLocale::FloatingPointShortest);
    }
    if (type == Path) // It must mean the same in another folder.
        return value.trimmed().isEmpty() ? QString() : QFileInfo(value.trimmed()).absoluteFilePath();
    if (type == Peaks) {
        const auto peaks = DevicePeaks::parse({}, value);
        return peaks ? Result<QString>(peaks->toText()) : refuse(peaks.error().message);
    }
    if (type == Choice) {
        if (!choices.contains(value.trimmed().toLower()))
            return refuse(Tr::tr("it takes one of %1").arg(choices.join(", ")));
        return value.trimmed().toLower();
    }
    if (const QRegularExpression pattern(value); type == Pattern && !pattern.isValid())
        return refuse(Tr::tr("%1 at position %2").arg(pattern.errorString()).arg(pattern.patternErrorOffset()));
    return value;
}

Settings::Settings(QMap<QString, QString> values)
    : m_values(std::move(values))
{
}

QString Settings::text(const QString& key) const
{
    if (key.startsWith("iter_num") && text("dataset_mode") != "sink")
        return "1";
    return m_values.contains(key) ? m_values[key] : Setting::find(key).value()->defaultValue;
}

std::int64_t Settings::iterationsPerStep(DeviceType device) const
{
    if (text("dataset_mode") != "sink")
        return 1;
    for (const QString& key : QStringList{"iter_num." + text("dataset.queue_name"), "iter_num"}) {
        if (m_values.contains(key))
            return integer(key);
    }
    return device == DeviceType::Gpu ? integer("gpu_loop_sink_size") : 1;
}

} // namespace oplens
