#include "app/diffcommand.h"
#include "app/exportsource.h"
#include "core/base/names.h"
#include "core/export/databasewriter.h"
#include "core/export/tracewriter.h"
#include "core/sql/examples.h"
#include "core/sql/sql.h"
#include "ui/export/picture.h"
#include "ui/kit/theme/theme.h"
#include "ui/views/views.h"

#include <cmath>

namespace oplens {
namespace {

/// An option that would have no effect is a mistake that the output would hide.
Status refuse(std::initializer_list<std::pair<const char*, bool>> given, const QString& output)
{
    for (const auto& [option, isGiven] : given) {
        if (isGiven)
            return fail(ErrorCode::WrongCall, Tr::tr("%1 does not apply to %2.").arg(option, output));
    }
    return {};
}

Status refuseRowOptions(const TableOptions& options, const QString& output)
{
    return refuse({{"--filter", !options.filters.isEmpty()},
                   {"--within", !options.within.isEmpty()},
                   {"--sort", !options.sort.isEmpty()},
                   {"--limit", options.limit.has_value()},
                   {"--offset", options.offset > 0}},
                  output);
}

Status refusePictureOptions(const ExportCall& call, const QString& output)
{
    return refuse({{"--size", !call.size.isEmpty()},
                   {"--scale", call.scale.has_value()},
                   {"--chart", call.chart.has_value()},
                   {"--dark", call.isDark}},
                  output);
}

Result<PictureOptions> pictureOptionsOf(const ExportCall& call)
{
    PictureOptions options{.scale = call.scale.value_or(1), .isDark = call.isDark};
    if (std::isnan(options.scale) || options.scale < 0.25 || options.scale > PictureOptions::mostScale)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("--scale takes a number from 0.25 to %1.").arg(PictureOptions::mostScale));
    if (call.size.isEmpty())
        return options;
    const auto match = QRegularExpression(R"(^\s*(\d{1,6})(?:\s*[xX×]\s*(\d{1,6}))?\s*$)").match(call.size);
    options.width = match.captured(1).toInt();
    if (match.hasCaptured(2))
        options.height = match.captured(2).toInt();
    const auto [least, most] = std::ranges::minmax({options.width, options.height.value_or(options.width)});
    if (least < PictureOptions::leastSide || most > PictureOptions::mostSide)
        return fail(
            ErrorCode::WrongCall,
            Tr::tr("\"%1\" is not a size. Write a width, or both sides as in 1600x900, each from %2 to %3.")
                .arg(call.size, QString::number(PictureOptions::leastSide), QString::number(PictureOptions::mostSide)));
    return options;
}

/// Opens the view, and presses the segment with each of the `ids`.
Status showOnStage(Stage& stage, const ViewType& type, const QStringList& ids)
{
    const Session& session = stage.session();
    Task task;
    if (!type.hasDataIn(session)) // Its analyser can say what would have to be recorded.
        OPLENS_TRY(session.services().analysers.check(type.analysers.front(), *session.profile(), session.rank(),
                                                      session.settings(), task));
    stage.open(type);
    stage.settle();
    for (const QString& id : ids) {
        if (id.isEmpty())
            continue;
        const auto choices = stage.content().choices;
        const auto choice = std::ranges::find(choices, id, &Segments::Choice::id);
        if (choice == choices.end()) {
            QStringList known;
            std::ranges::transform(choices, std::back_inserter(known), &Segments::Choice::id);
            const QString complaint = Tr::tr("The view %1 offers no \"%2\" for this profile.").arg(type.id, id);
            return known.isEmpty() ? fail(ErrorCode::WrongCall, complaint) : unknownName(complaint, id, known);
        }
        choice->choose();
        stage.settle();
    }
    return {};
}

Result<const QWidget*> chartNumbered(std::optional<int> number, const ViewContent& view)
{
    if (!number)
        return nullptr;
    QStringList titles;
    for (const Part& part : view.parts) {
        if (!part.as<const Picture*>())
            continue;
        titles << QString::number(titles.size() + 1) + ": " + part.title;
        if (titles.size() == *number)
            return part.widget;
    }
    return fail(ErrorCode::WrongCall,
                (QStringList(Tr::tr("The view has no chart %1.").arg(*number)) + titles).join("\n  "));
}

/// One call of `export`. A typing mistake is found before the time of a load is spent.
struct ExportCommand {
    Services& services;
    QString path;
    const ExportCall& call;
    const TableOptions& options;

    Status run() const
    {
        if (call.view == "compare" && call.base.isEmpty())
            return fail(ErrorCode::WrongCall, Tr::tr("Name the run to compare with, as in --base before.json.gz."));
        OPLENS_TRY(refuse({{"--base", call.view != "compare" && !call.base.isEmpty()},
                           {"--sql", call.view != "query" && !call.sql.isEmpty()}},
                          call.view));
        if (call.view == "trace" || call.view == "database")
            return writeEvents();
        ViewRegistry views;
        registerViews(views);
        QStringList known;
        for (const ViewType& type : views.types()) {
            if (type.analysers.isEmpty()) // It needs a running job.
                continue;
            known << type.id;
            if (type.id != call.view)
                continue;
            if (const auto format = pictureFormatOf(formatNameOf(options)))
                return writePicture(type, *format);
            if (const auto format = tableFormatOf(formatNameOf(options)))
                return type.id == "compare" ? writeChanges()
                     : type.id == "query"   ? writeResult(*format)
                                            : writeRows(type, *format);
            return unknownFormat(options, "png, svg, pdf, csv, json, md, xlsx");
        }
        return unknownName(Tr::tr("There is no view \"%1\".").arg(call.view), call.view,
                           known + QStringList{"trace", "database"});
    }

    Result<ExportSource> open() const { return ExportSource::open(services, path, call, options); }

    Status writePicture(const ViewType& type, PictureFormat format) const
    {
        OPLENS_TRY(refuseRowOptions(options, Tr::tr("a picture")));
        OPLENS_LET(picture, pictureOptionsOf(call));
        OPLENS_LET(source, open());
        OPLENS_LET(stage, source.stage(services));
        if (type.id == "query") // The view would only show why the query has failed.
            OPLENS_TRY(resultOfQuery(source));
        OPLENS_TRY(source.named(showOnStage(*stage, type, {call.section, options.groupBy, options.table})));
        const ViewContent content = stage->content();
        // The times of the two runs are no picture of a comparison that has failed.
        if (std::vector<Part> parts = content.mainParts();
            type.id == "compare" && std::ranges::none_of(parts, &Part::as<ShownTable>)) {
            std::erase_if(parts, std::not_fn(&Part::isOnlyText));
            return fail(ErrorCode::MissingData, textOf(parts));
        }
        OPLENS_LET(chart, chartNumbered(call.chart, content));
        const auto poster = Poster::of(content, type.title, stage->session(), picture, chart);
        if (!poster)
            return source.named(fail(poster.error()));
        reportWarnings(source.facts.warnings);
        return source.write(std::bind_front(&Poster::write, &*poster, format));
    }

    Status writeRows(const ViewType& type, TableFormat format) const
    {
        OPLENS_TRY(refusePictureOptions(call, Tr::tr("a table")));
        OPLENS_LET(query, options.query());
        OPLENS_LET(source, open());
        Request request =
            requestOf(type, Session(services, source.excerpt.profile, source.facts), {query.groupBy, call.section});
        const bool isAnswered =
            QStringList{{}, request.type, request.query.groupBy, request.query.table}.contains(call.section);
        query.groupBy = query.groupBy.isEmpty() ? request.query.groupBy : query.groupBy;
        query.table = query.table.isEmpty() ? request.query.table : query.table;
        request = {request.type, query, source.excerpt.scope, source.excerpt.settings, options.rank == "all"};
        Task task;
        const auto answer = isAnswered ? services.analysers.run(*source.excerpt.profile, request, task)
                                       : answerInSection(source, type, request);
        if (!answer)
            return source.named(fail(answer.error()));
        reportWarnings(answer->warnings);
        return source.write([&](QIODevice& device, Task& writing) {
            return writeTable(device, format, request.type, *answer, writing);
        });
    }

    Result<Answer> resultOfQuery(const ExportSource& source) const
    {
        const QString text = call.sql.isEmpty() ? sql::examplesFor(source.facts.available).front().text : call.sql;
        const Excerpt& excerpt = source.excerpt;
        Task task;
        return sql::run(services.analysers, *excerpt.profile,
                        {text, excerpt.scope, excerpt.settings, {}, options.rank == "all"}, task);
    }

    Status writeResult(TableFormat format) const
    {
        OPLENS_TRY(refusePictureOptions(call, Tr::tr("a table")));
        OPLENS_TRY(refuse({{"--section", !call.section.isEmpty()},
                           {"--group-by", !options.groupBy.isEmpty()},
                           {"--table", !options.table.isEmpty()},
                           {"--within", !options.within.isEmpty()}},
                          call.view));
        OPLENS_LET(query, options.query());
        OPLENS_LET(source, open());
        OPLENS_LET(answer, resultOfQuery(source));
        OPLENS_LET(selection, selectRows(*answer.table, query));
        answer.selection = std::move(selection);
        reportWarnings(answer.warnings);
        return source.write(
            [&](QIODevice& device, Task& writing) { return writeTable(device, format, "sql", answer, writing); });
    }

    Status writeChanges() const
    {
        OPLENS_TRY(refusePictureOptions(call, Tr::tr("a table")));
        OPLENS_TRY(refuse({{"--section", !call.section.isEmpty()},
                           {"--time", !call.time.isEmpty()},
                           {"--search", !call.search.isEmpty()}},
                          Tr::tr("a table of changes")));
        return runDiff(services, {call.base, path, {}}, options);
    }

    /// Only the view knows the table of a section that is not named after an analyser, grouping or table.
    Result<Answer> answerInSection(const ExportSource& source, const ViewType& type, Request& request) const
    {
        OPLENS_TRY(refuse({{"--within", !options.within.isEmpty()}}, Tr::tr("this section")));
        OPLENS_LET(stage, source.stage(services));
        OPLENS_TRY(showOnStage(*stage, type, {call.section, options.groupBy, options.table}));
        for (const Part& part : stage->content().mainParts()) {
            if (const auto* shown = part.as<ShownTable>()) {
                request.type = shown->analyser.isEmpty() ? request.type : shown->analyser;
                OPLENS_LET(selection, selectRows(*shown->table, request.query));
                return Answer{shown->table, selection, source.facts.warnings};
            }
        }
        return fail(ErrorCode::MissingData, Tr::tr("The section %1 shows no table.").arg(call.section));
    }

    Status writeEvents() const
    {
        const bool isTrace = call.view == "trace";
        const QString output = isTrace ? Tr::tr("a trace") : Tr::tr("a database");
        OPLENS_TRY(refuseRowOptions(options, output));
        OPLENS_TRY(refusePictureOptions(call, output));
        OPLENS_TRY(refuse({{"--section", !call.section.isEmpty()},
                           {"--group-by", !options.groupBy.isEmpty()},
                           {"--table", !options.table.isEmpty()}},
                          output));
        const QStringList known = isTrace ? QStringList{"json", "gz"} : QStringList{"sqlite", "sqlite3", "db"};
        if (!known.contains(formatNameOf(options)))
            return unknownFormat(options, known.join(", "));
        OPLENS_LET(source, open());
        reportWarnings(source.facts.warnings);
        if (isTrace && !source.facts.leftOutOfTrace.isEmpty())
            report(source.facts.leftOutOfTrace);
        const Packing packing = formatNameOf(options) == "gz" ? Packing::Gzip : Packing::None;
        return source.named(source.write([&](QIODevice& device, Task& task) {
            return isTrace ? writeTrace(device, source.excerpt, packing, task)
                           : writeDatabase(device, source.excerpt, services.analysers, task);
        }));
    }
};

} // namespace

Status runExport(Services& services, const QString& path, const ExportCall& call, const TableOptions& options)
{
    applyTheme(false);
    Status status = ExportCommand{services, path, call, options}.run();
    Job::waitForWorkers();
    return status;
}

} // namespace oplens
