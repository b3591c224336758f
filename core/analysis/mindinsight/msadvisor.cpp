#include "core/analysis/analysers/builtin.h"
#include "core/analysis/tables/mindinsight/operators.h"
#include "core/model/reports.h"

namespace oplens {
namespace {

class MsAdvisor final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.attachments[reports::recommendations].exists())
            return {};
        return missingData(Tr::tr("msadvisor/device_%1/recommendation holds no JSON file. MindSpore writes one on "
                                  "Ascend where CANN's msadvisor is installed.")
                               .arg(rank.id()));
    }

    Result<Table> run(const Context& context, const Query& /*query*/) const override
    {
        OPLENS_LET(recommendations, context.rank.attachments[reports::recommendations].get(context.task));
        Table table(tables::msAdvisor);
        for (const auto& [subject, text] : *recommendations)
            table.addRow({subject, text});
        return table;
    }
};

} // namespace

void addMsAdvisor(AnalyserFactory& factory)
{
    factory.add({{tables::msAdvisor}, Tr::tr("MindSpore: what Ascend's msadvisor recommends")}).add<MsAdvisor>();
}

} // namespace oplens
