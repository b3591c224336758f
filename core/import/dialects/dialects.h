#pragma once

#include "core/import/dialects/dialect.h"

namespace oplens::traceevent {

using DialectList = std::vector<std::unique_ptr<Dialect>>;

// Each is defined in its dialect's folder.
using DialectMaker = std::unique_ptr<Dialect>();
DialectMaker makeMindSporeDialect, makeOnnxRuntimeDialect, makeXlaDialect, makeAutogradDialect, makeMxNetDialect,
    makeTensorFlowDialect, makeRocprofDialect, makeRocprofV3Dialect, makeProtonDialect, makePaddleDialect,
    makeAscendDialect, makeArmNnDialect, makeGpuRuntimeDialect, makeKinetoDialect;

/// One of each, in the order in which they are asked.
DialectList makeDialects();

/// What all dialects know, whatever the file. Give it to a TraceBuilder.
class Dialects final : public Vocabulary {
public:
    static const Dialects& known();

    const DialectList& all() const { return m_all; }
    const ParseRules& parseRules() const { return m_parseRules; }
    LaunchFacts launchOf(const RecordedEvent& event) const override;
    CollectiveRecord collectiveOf(const RecordedEvent& event) const override;
    ServingCall servingCallOf(std::string_view name) const override;

private:
    Dialects();

    DialectList m_all = makeDialects();
    ParseRules m_parseRules;
};

} // namespace oplens::traceevent
