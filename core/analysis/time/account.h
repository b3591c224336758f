#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/time/deviceload.h"
#include "core/analysis/time/hostactivity.h"
#include "core/analysis/time/pacing.h"

namespace oplens {

/// The one account of a rank's time. Every step time, share, idle figure and gain is read from it. It points into its
/// rank, and is safe to use from any thread.
class TimeAccount {
public:
    struct Device {
        QString name;
        std::optional<std::uint32_t> process; ///< Empty where one device is spread over several.
        DeviceLoad load;
    };

    /// Gives each moment one cause. With a device, that is what the device ran or why it ran nothing, and a rank's
    /// devices count as one. Without a device, it is what the host did.
    struct Causes {
        HostActivity host;
        std::optional<CauseMap> ofDevices;

        const CauseMap& map() const { return ofDevices ? *ofDevices : host.causes(); }
    };

    /// It is kept until the settings change.
    static std::shared_ptr<const TimeAccount> of(const Rank& rank, const Settings& settings);
    /// The same, with the account's warnings added to the answer.
    static std::shared_ptr<const TimeAccount> of(const Context& context);

    TimeAccount(const Rank& rank, const Settings& settings);

    const Steps& marks() const { return m_marks; }
    /// In order of time, like the marks.
    const std::vector<PacedStep>& steps() const { return m_steps; }
    /// The step whose pace or gap holds that moment.
    const PacedStep* stepAt(Nanos time) const;

    /// Worked out on first use, since that takes the class of every kernel.
    const std::vector<Device>& devices() const;
    /// When any of them was busy. All of that counts as compute here.
    const DeviceLoad& anyDevice() const { return m_anyDevice; }
    const CauseMap& unrecorded() const { return m_unrecorded; }
    const Warnings& warnings() const { return m_warnings; }

    /// The time that a device's figures are of, in order: the recorded parts of the scope's range, or else its steps
    /// with their gaps, or without steps the device's own span.
    std::vector<Interval> windowsOf(const DeviceLoad& load, const Scope& scope) const;
    /// From the first to the last work in each cycle, or the recorded parts of the scope's range.
    std::vector<Interval> spansOf(const DeviceLoad& load, const Scope& scope) const;
    /// Only the work that the scope's steps launched.
    DeviceLoad launchedOn(const Device& device, const Scope& scope) const;

    /// Worked out on first use.
    const Causes& causes(const Context& context) const;
    /// For each step, whether its compilation is that of a run which is not steady yet.
    std::vector<bool> startingSteps(const Context& context) const;

private:
    using WorkByProcess = std::map<std::optional<std::uint32_t>, DeviceLoad::Work>;

    /// Of the scope's steps if it names any. It is divided by device and by activity only if `isDivided`.
    WorkByProcess workIn(const Scope& scope, bool isDivided) const;

    const Rank& m_rank;
    Settings m_settings;
    Steps m_marks;
    std::vector<PacedStep> m_steps;
    DeviceLoad m_anyDevice;
    CauseMap m_unrecorded;
    Warnings m_warnings;
    mutable std::once_flag m_devicesFound;
    mutable std::vector<Device> m_devices;
    mutable std::once_flag m_causesFound;
    mutable std::optional<Causes> m_causes;
};

/// Whether the scope has the step's number, or some of its time.
inline bool holds(const Scope& scope, const PacedStep& step)
{
    return scope.holdsStep(step.number, step.period());
}

} // namespace oplens
