#include "core/analysis/digest/digester.h"

#include "core/analysis/digest/digestfile.h"
#include "core/analysis/digest/digestheader.h"
#include "core/analysis/digest/tablecodec.h"
#include "core/analysis/time/account.h"
#include "core/base/atomicfile.h"
#include "core/model/flightrecord.h"

namespace oplens::digest {
namespace {

/// One table in one grouping.
struct Piece {
    Request request;
    Result<PackedTable> packed = fail(ErrorCode::MissingData, {});
    Warnings warnings = {};
};

Result<std::vector<Piece>> piecesOf(const AnalyserFactory& analysers, const Profile& profile, const Settings& settings,
                                    int threads, Task& task)
{
    constexpr int mostAtOnce = 4; // Each holds a whole table.
    std::vector<Piece> pieces;
    for (const AnalyserType& type : analysers.types()) {
        for (const DeclaredTable& declared : type.declared) {
            if (declared.keeping != TableName::InDigests)
                continue;
            for (const QString& grouping : type.groupings.isEmpty() ? QStringList(QString()) : type.groupings)
                pieces.push_back({Request::of(declared, {.groupBy = grouping, .limit = 0}, {}, settings)});
        }
    }
    const auto fill = [&](std::size_t index) {
        Piece& piece = pieces[index];
        piece.packed = analysers.run(profile, piece.request, task).map([&piece](const Answer& answer) {
            piece.warnings = answer.warnings;
            return PackedTable(*answer.table);
        });
    };
    parallelFor(pieces.size(), fill, std::min(threads, mostAtOnce));
    for (const Piece& piece : pieces) {
        if (!piece.packed && piece.packed.error().code != ErrorCode::MissingData)
            return fail(piece.packed.error());
    }
    return pieces;
}

} // namespace

bool DigestWork::isDone() const
{
    const auto file = DigestFile::open(output);
    const QJsonObject origin = originOf(run->ranks[place], settings);
    const auto isSame = [&](const QString& key) { return (*file)->header()[key] == origin[key]; };
    return file && (*file)->version() == digestVersion && std::ranges::all_of(origin.keys(), isSame)
        && (*file)->verify();
}

Result<Warnings> DigestWork::perform(const AnalyserFactory& analysers, const LoadOptions& options, Task& task) const
{
    OPLENS_TRY(run->checkNotReplacedBy(output));
    // Taken first, so that a file that is still being written counts as changed next time.
    QJsonObject origin = originOf(run->ranks[place], settings);
    origin["world_size"] = run->worldSize;
    OPLENS_LET(profile,
               Profile::open({run->location, run->name, run->description, {run->ranks[place]}, {}, {}}, options, task));
    OPLENS_LET(rank, profile->rank(profile->rankIds().front(), task));
    if (rank->digest)
        return fail(ErrorCode::WrongCall, Tr::tr("%1 is a digest already.").arg(run->ranks[place].files.value(0)));
    if (rank->attachments[flightRecord])
        return fail(
            ErrorCode::MissingData,
            Tr::tr("%1: a digest cannot hold Flight Recorder dumps. They are small, so copy and open them as they are.")
                .arg(run->location));

    DigestBuilder builder;
    QJsonObject raisedBy;
    OPLENS_LET(pieces, piecesOf(analysers, *profile, settings, options.threads, task));
    for (auto& [request, packed, warnings] : pieces) {
        builder.add(request.type, request.query.groupBy, request.query.table, packed);
        // The others are the rank's own, which the header has.
        warnings.removeIf([](const Warning& warning) { return warning.kind != WarningKind::IncompleteCapture; });
        if (!warnings.all().empty() && !raisedBy.contains(request.type))
            raisedBy[request.type] = warningsToJson(warnings);
    }
    origin["analyser_warnings"] = raisedBy;
    OPLENS_TRY(writeAtomically(output, builder.finish(headerOf(*rank, origin), options.threads)));
    Warnings warnings = rank->warnings;
    warnings.add(TimeAccount::of(*rank, settings)->warnings());
    return warnings;
}

} // namespace oplens::digest
