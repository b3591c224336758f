#include "ui/views/overview/summarytext.h"

#include "core/base/escaping.h"
#include "core/base/sentences.h"
#include "ui/views/findings/topfindings.h"
#include "ui/views/overview/verdict.h"

namespace oplens {

void askForSummaryText(const Session& session, const QStringList& remarks, Job& job,
                       const std::function<void(const Result<QString>&)>& done)
{
    job.start(
        [asker = Asker(session).bySteps(), name = session.profile()->run().name,
         remarks](Task& task) -> Result<QString> {
            constexpr std::size_t mostFindings = 3;
            OPLENS_LET(verdict, Verdict::ask(asker, task));
            QStringList pieces;
            for (const Strip::Piece& piece : verdict.pieces)
                pieces << piece.text;
            QStringList lines{Tr::tr("%1: %2").arg(name, verdict.sentence), pieces.join(" · ")};

            OPLENS_LET(findings, Findings::of(asker.allRanks(), task));
            for (std::size_t place = 0; place < std::min(findings.problems.size(), mostFindings); ++place) {
                const Findings::Item& item = findings.problems[place];
                lines << sentencesOf({headingOf(findings, place) + '.', item.message, item.remedy});
            }
            if (findings.problems.empty())
                lines << sentenceOfHealth(findings);
            lines << remarks;
            lines.removeAll(QString());
            std::ranges::transform(lines, lines.begin(), printable);
            return lines.join('\n');
        },
        done);
}

} // namespace oplens
