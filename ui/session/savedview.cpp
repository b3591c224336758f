#include "ui/session/savedview.h"

#include "core/base/atomicfile.h"
#include "core/base/bytesource.h"
#include "core/base/decimal.h"
#include "core/base/units.h"
#include "core/model/tracebuilder.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace oplens {
namespace {

constexpr auto formatName = "oplens-view";
constexpr int formatVersion = 1;

QJsonObject viewToJson(const SavedView& saved, const QString& profile)
{
    const Scope& scope = saved.scope;
    QJsonArray ranks;
    std::ranges::copy(scope.ranks, std::back_inserter(ranks));
    const QJsonObject scopeJson{
        {"ranks", ranks},
        {"steps", scope.steps ? QJsonArray{qint64(scope.steps->first), qint64(scope.steps->last)} : QJsonValue()},
        {"time", toJson(scope.time)},
        {"search", scope.search.text},
        {"search_is_pattern", scope.search.isPattern}};
    return {{"format", formatName}, {"schema_version", formatVersion},
            {"profile", profile},   {"page", saved.view},
            {"scope", scopeJson},   {"views", saved.states}};
}

SavedView viewFromJson(const QJsonObject& json)
{
    const QJsonValue scope = json["scope"];
    SavedView saved{json["profile"].toString(), json["page"].toString(), {}, json["views"].toObject()};
    for (const auto& rank : scope[u"ranks"].toArray())
        saved.scope.ranks.push_back(rank.toInt());
    if (const QJsonArray steps = scope[u"steps"].toArray(); steps.size() == 2)
        saved.scope.steps = {steps[0].toInteger(), steps[1].toInteger()};
    saved.scope.time = intervalFromJson(scope[u"time"]);
    if (const Search search{scope[u"search"].toString(), scope[u"search_is_pattern"].toBool()};
        search.expression().isValid())
        saved.scope.search = search;
    return saved;
}

QString lastViewPath(const QString& profile, const ConfigManager& config)
{
    return config.folder() + "/views/" + QCryptographicHash::hash(profile.toUtf8(), QCryptographicHash::Sha1).toHex()
         + ".json";
}

QJsonArray joinedMarks(const QJsonArray& stored, const QJsonArray& earlier, const QJsonArray& own)
{
    QJsonArray marks;
    for (const auto& mark : own) {
        if (stored.contains(mark) || !earlier.contains(mark))
            marks << mark;
    }
    for (const auto& mark : stored) {
        if (!earlier.contains(mark) && !marks.contains(mark))
            marks << mark;
    }
    return marks;
}

QJsonObject joinedStates(const QJsonObject& stored, const QJsonObject& earlier, const QJsonObject& own)
{
    QJsonObject states = stored;
    for (const QString& view : own.keys()) {
        const auto marksIn = [&view](const QJsonObject& all) { return all[view][u"marks"].toArray(); };
        QJsonObject state = own[view].toObject();
        if (state.contains("marks") || !marksIn(stored).isEmpty())
            state["marks"] = joinedMarks(marksIn(stored), marksIn(earlier), marksIn(own));
        states[view] = state;
    }
    return states;
}

} // namespace

QJsonValue toJson(std::optional<Interval> time)
{
    return time ? QJsonArray{QString::number(time->begin), QString::number(time->end)} : QJsonValue();
}

std::optional<Interval> intervalFromJson(const QJsonValue& json)
{
    const auto begin = parseInteger(json[0].toString().toStdString());
    const auto end = parseInteger(json[1].toString().toStdString());
    const bool isSound =
        begin && end && -TraceBuilder::latestTime <= *begin && *begin <= *end && *end <= TraceBuilder::latestTime;
    return isSound ? std::optional(Interval{*begin, *end}) : std::nullopt;
}

bool SavedView::isSavedView(const QString& path)
{
    static const QRegularExpression mark(QString(R"(^\s*\{\s*"format"\s*:\s*"%1")").arg(formatName));
    return path.endsWith(suffix) || toQString(readHead(path, 64).value_or("")).contains(mark);
}

Result<SavedView> SavedView::read(const QString& path)
{
    OPLENS_LET(content, readHead(path, 4 << 20));
    QJsonParseError error{};
    const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(content), &error).object();
    if (error.error != QJsonParseError::NoError)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1, byte %2: %3").arg(path, QString::number(error.offset), error.errorString()));
    if (json["format"] != formatName || json["schema_version"].toInt() < 1)
        return fail(ErrorCode::BadInput, Tr::tr("%1: this is not a saved view.").arg(path));
    if (json["schema_version"].toInt() > formatVersion)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 was saved by a later version of Oplens. Update to open it.").arg(path));
    SavedView saved = viewFromJson(json);
    if (saved.profile.startsWith('.'))
        saved.profile = QDir::cleanPath(QFileInfo(path).dir().absoluteFilePath(saved.profile));
    return saved;
}

Status SavedView::write(const QString& path) const
{
    const QDir folder(QFileInfo(path).dir().canonicalPath());
    return writeAtomically(
        path,
        QJsonDocument(viewToJson(*this, profile.startsWith('/') ? "./" + folder.relativeFilePath(profile) : profile))
            .toJson());
}

SavedView SavedView::lastOf(const QString& profile, const ConfigManager& config)
{
    JsonStore store(lastViewPath(profile, config));
    for (const QString& notice : store.takeNotices())
        qWarning("%s", qUtf8Printable(notice));
    return viewFromJson(store.content());
}

Status SavedView::rememberAsLast(const ConfigManager& config, const QJsonObject& earlier) const
{
    return JsonStore(lastViewPath(profile, config)).update([&](QJsonObject& content) {
        SavedView joined = *this;
        joined.states = joinedStates(viewFromJson(content).states, earlier, states);
        content = viewToJson(joined, profile);
    });
}

QStringList describeMarks(const QJsonObject& states, Nanos rankOrigin)
{
    const Nanos origin =
        intervalFromJson(states["timeline"]["origin"]).value_or(Interval{rankOrigin, rankOrigin}).begin;
    constexpr Nanos microsecond = 1000;
    QStringList lines;
    for (const auto& mark : states["timeline"]["marks"].toArray()) {
        const auto time = intervalFromJson(mark.toObject().value("time"));
        if (!time)
            continue;
        const QString begin = formatTime(time->begin - origin, microsecond);
        const QString place = time->length() > 0 ? Tr::tr("At %1, for %2").arg(begin, formatDuration(time->length()))
                                                 : Tr::tr("At %1").arg(begin);
        const QString note = mark.toObject().value("note").toString();
        lines << (note.isEmpty() ? place : QString(Tr::tr("%1: %2").arg(place, note)));
    }
    return lines;
}

} // namespace oplens
