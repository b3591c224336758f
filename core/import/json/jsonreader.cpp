#include "core/import/json/jsonreader.h"

#include "core/base/bytesource.h"
#include "core/base/decimal.h"
#include "core/base/system.h"

#include <QFileInfo>
#include <QJsonDocument>

#include <cmath>

namespace oplens {
namespace {

using Lookup = simdjson::simdjson_result<simdjson::dom::element>;

Result<std::string> wholeFile(const QString& path, Task& task)
{
    constexpr std::int64_t parsedGrowth = 4;
    constexpr std::size_t largestBlock = 16 << 20;
    const auto checkRoom = [&path](std::int64_t bytes) {
        return checkRoomFor(bytes * parsedGrowth, path, Tr::tr("Close other profiles or programs."));
    };
    const std::int64_t storedBytes = QFileInfo(path).size();
    OPLENS_TRY(checkRoom(storedBytes));
    OPLENS_LET(source, openContent(path));
    std::string text;
    for (;;) {
        OPLENS_TRY(task.check());
        OPLENS_LET(hasMore, source->appendTo(text, std::min<std::size_t>(largestBlock, storedBytes + text.size() + 1)));
        if (!hasMore)
            return text;
        OPLENS_TRY(checkRoom(std::ssize(text))); // A packed file can be far larger than it looks.
    }
}

} // namespace

JsonReader::JsonReader(const QString& path, Task& task)
    : m_name(path)
{
    if (const auto text = wholeFile(path, task))
        parse(*text);
    else
        m_status = fail(text.error());
}

JsonReader::JsonReader(QString name, std::string_view text)
    : m_name(std::move(name))
{
    parse(text);
}

void JsonReader::parse(std::string_view text)
{
    m_root = m_parser.parse(text.data(), text.size());
    if (!m_root.error())
        return;
    QJsonParseError located{}; // Only Qt's parser says where.
    QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &located);
    m_status = fail(ErrorCode::BadInput,
                    located.error == QJsonParseError::NoError
                        ? Tr::tr("%1: not valid JSON: %2").arg(m_name, simdjson::error_message(m_root.error()))
                        : Tr::tr("%1, byte %2: not valid JSON: %3.")
                              .arg(m_name, QString::number(located.offset), located.errorString()));
}

Json::Json(JsonReader& reader, simdjson::simdjson_result<simdjson::dom::element> value,
           std::shared_ptr<const Place> place)
    : m_reader(&reader)
    , m_place(std::move(place))
{
    if (!value.error() && !value.is_null())
        m_value = value.value_unsafe();
}

Json Json::child(simdjson::simdjson_result<simdjson::dom::element> value, std::string_view key, std::size_t index) const
{
    return {*m_reader, value, std::make_shared<const Place>(Place{m_place, std::string(key), index})};
}

void Json::reject(const QString& cause) const
{
    if (!m_reader->m_status)
        return;
    QString path;
    for (const Place* place = m_place.get(); place; place = place->parent.get())
        path.prepend(place->key.empty() ? QString("[%1]").arg(place->index) : '/' + toQString(place->key));
    m_reader->m_status =
        fail(ErrorCode::BadInput, Tr::tr("%1, at %2: %3").arg(m_reader->m_name, path.isEmpty() ? "/" : path, cause));
}

Json Json::operator[](std::string_view key) const
{
    if (exists() && !isObject())
        reject(Tr::tr("expected an object."));
    return child(isObject() ? m_value->at_key(key) : Lookup(simdjson::NO_SUCH_FIELD), key, 0);
}

Json Json::at(std::size_t index) const
{
    if (exists() && !isList())
        reject(Tr::tr("expected a list."));
    return child(isList() ? m_value->at(index) : Lookup(simdjson::NO_SUCH_FIELD), {}, index);
}

Json Json::needed() const
{
    if (!exists())
        reject(Tr::tr("the value is missing."));
    return *this;
}

std::vector<Json> Json::items() const
{
    std::vector<Json> all;
    if (isList()) {
        for (simdjson::dom::element item : simdjson::dom::array(*m_value))
            all.push_back(child(simdjson::dom::element(item), {}, all.size()));
    } else if (exists()) {
        reject(Tr::tr("expected a list."));
    }
    return all;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const
{
    std::vector<std::pair<std::string_view, Json>> all;
    if (isObject()) {
        for (const auto [key, value] : simdjson::dom::object(*m_value))
            all.emplace_back(key, child(simdjson::dom::element(value), key, 0));
    } else if (exists()) {
        reject(Tr::tr("expected an object."));
    }
    return all;
}

std::vector<std::int64_t> Json::integers() const
{
    std::vector<std::int64_t> all;
    std::ranges::transform(items(), std::back_inserter(all), &Json::integer);
    return all;
}

std::vector<double> Json::reals() const
{
    std::vector<double> all;
    std::ranges::transform(items(), std::back_inserter(all), &Json::real);
    return all;
}

std::string Json::text() const
{
    if (!exists())
        return {};
    return isText() ? std::string(std::string_view(*m_value)) : simdjson::minify(*m_value);
}

std::optional<double> Json::optionalReal() const
{
    if (!exists())
        return std::nullopt;
    const auto number = m_value->is_number() ? std::optional(double(*m_value)) : parseReal(text());
    if (!number)
        reject(Tr::tr("expected a number, but found %1.").arg(toQString(text()).left(40)));
    return number;
}

std::optional<std::int64_t> Json::optionalInteger() const
{
    constexpr double largestExact = 9e15;
    if (exists() && m_value->is_int64())
        return std::int64_t(*m_value);
    if (const auto written = isText() ? parseInteger(text()) : std::nullopt)
        return written;
    const auto number = optionalReal();
    if (number && *number == std::round(*number) && std::abs(*number) < largestExact)
        return std::llround(*number);
    if (number)
        reject(Tr::tr("expected a whole number, but found %1.").arg(toQString(text()).left(40)));
    return std::nullopt;
}

} // namespace oplens
