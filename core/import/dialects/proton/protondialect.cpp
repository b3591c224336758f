#include "core/import/dialects/dialects.h"
#include "core/import/dialects/rangenames.h"

#include <unordered_set>

namespace oplens::traceevent {
namespace {

/// Triton's Proton records the user's scopes and kernels, with a flow from a scope to its first kernel.
class ProtonDialect final : public Dialect {
public:
    /// Scopes that launch are the operators, and the others are annotations.
    void finishFile(FileState& file) override
    {
        const FileSlices& slices = file.slices;
        const std::vector<HeldSlice> scopes = scopesIn(slices);
        if (scopes.empty())
            return;
        setKinds(slices, scopes, [](StringId /*name*/) { return SliceKind::Operator; });
        const std::vector<FileSlices::Launch> launches = slices.launchesOfFlows(0);
        slices.link(launches, file.idBase);

        std::unordered_set<StringId> launching;
        for (const FileSlices::Launch& launch : launches)
            launching.insert(slices.labelOf(launch.call).name);
        setKinds(slices, scopes,
                 [&](StringId name) { return launching.contains(name) ? SliceKind::Operator : SliceKind::Annotation; });
    }

private:
    static std::vector<HeldSlice> scopesIn(const FileSlices& slices)
    {
        const Catalogue& catalogue = slices.catalogue();
        std::vector<HeldSlice> scopes;
        if (const auto category = catalogue.strings.find("scope")) {
            slices.forEach([&](HeldSlice slice) {
                if (slices.labelOf(slice).category == *category
                    && catalogue.tracks[slice.track()].name.startsWith(u"CPU Thread "))
                    scopes.push_back(slice);
            });
        }
        return scopes;
    }

    template <typename KindOfName>
    static void setKinds(const FileSlices& slices, const std::vector<HeldSlice>& scopes, KindOfName kindOf)
    {
        std::unordered_map<LabelId, LabelId> replacements;
        for (const HeldSlice scope : scopes) {
            const auto [known, isNew] = replacements.try_emplace(scope.label());
            if (isNew) {
                slices.setMeaning(scope, rangeMeaning(slices.nameOf(scope), kindOf(slices.labelOf(scope).name)));
                known->second = scope.label();
            }
            scope.label() = known->second;
        }
    }
};

} // namespace

std::unique_ptr<Dialect> makeProtonDialect()
{
    return std::make_unique<ProtonDialect>();
}

} // namespace oplens::traceevent
