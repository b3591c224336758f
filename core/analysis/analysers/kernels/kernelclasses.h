#pragma once

#include "core/config/settings.h"
#include "core/model/rank.h"

#include <QRegularExpression>

#include <unordered_map>

namespace oplens {

/// What a device is busy with, in order of precedence: where two overlap, the time goes to the earlier.
enum class Activity : std::uint8_t { Compute, Communication, Memory };

constexpr std::string_view activityName(Activity activity)
{
    return std::array{"compute", "communication", "memory"}[static_cast<std::size_t>(activity)];
}

constexpr std::string_view unknownKernelClass = "other";

struct KernelClass {
    std::string_view name; ///< Lives as long as its classifier.
    Activity activity = Activity::Compute;
};

/// Applies the table of kernel patterns.
class KernelClassifier {
public:
    explicit KernelClassifier(const Settings& settings);

    /// From the name alone.
    KernelClass classify(std::string_view name, SliceKind kind);
    /// The same by label. Those that are no device work get a default.
    std::vector<KernelClass> classifyLabels(const Trace& trace);
    /// The same, but where a name says nothing, the operators that launched most of its time decide. They never change
    /// the activity.
    std::vector<KernelClass> classifyWithOperators(const Rank& rank);

private:
    struct Rule {
        std::string name;
        QRegularExpression expression;
        bool isUsers = false;
    };

    const Rule* ruleFor(std::string_view name);
    const Rule* findRule(std::string_view name);
    const Rule* builtInRule(std::string_view subject, std::string_view path);
    std::vector<KernelClass> findWithOperators(const Rank& rank);
    std::string_view classOfOperator(const Rank& rank, SliceId call);

    std::vector<Rule> m_rules;
    std::unordered_map<std::string, const Rule*> m_rulesOfTypes;
    std::unordered_map<std::string, const Rule*> m_rulesOfSubjects;
    std::map<std::pair<LabelId, SignatureId>, std::string_view> m_classesOfOperators;
};

} // namespace oplens
