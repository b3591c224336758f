#pragma once

#include "core/base/task.h"

#include <simdjson.h>

#include <memory>
#include <vector>

namespace oplens {

class JsonReader;

/// A value in a JsonReader's document, or a place where there is none. Null counts as none. Asking for the wrong type
/// is a fault, which the reader keeps together with the place.
class Json {
public:
    bool exists() const { return m_value.has_value(); }
    bool isList() const { return exists() && m_value->is_array(); }
    bool isObject() const { return exists() && m_value->is_object(); }
    bool isText() const { return exists() && m_value->is_string(); }

    Json operator[](std::string_view key) const;
    Json at(std::size_t index) const;
    /// This value; it is a fault if there is none.
    Json needed() const;

    // These are empty where there is no value.
    std::vector<Json> items() const;
    std::vector<std::pair<std::string_view, Json>> members() const;
    std::vector<std::int64_t> integers() const;
    std::vector<double> reals() const;
    /// A string's content, or the JSON of any other value.
    std::string text() const;
    /// Numbers may be written as strings.
    std::optional<double> optionalReal() const;
    std::optional<std::int64_t> optionalInteger() const;

    double real() const { return needed().optionalReal().value_or(0); }
    std::int64_t integer() const { return needed().optionalInteger().value_or(0); }

    void reject(const QString& cause) const;

private:
    friend class JsonReader;
    struct Place {
        std::shared_ptr<const Place> parent;
        std::string key; ///< Empty in a list.
        std::size_t index = 0;
    };

    Json(JsonReader& reader, simdjson::simdjson_result<simdjson::dom::element> value,
         std::shared_ptr<const Place> place);
    Json child(simdjson::simdjson_result<simdjson::dom::element> value, std::string_view key, std::size_t index) const;

    JsonReader* m_reader;
    std::optional<simdjson::dom::element> m_value;
    std::shared_ptr<const Place> m_place;
};

/// Reads a whole JSON document. Like CsvReader it keeps the first fault, so one check at the end is enough.
class JsonReader {
public:
    JsonReader(const QString& path, Task& task);
    /// For JSON inside another file. Messages call it `name`.
    JsonReader(QString name, std::string_view text);
    JsonReader(const JsonReader&) = delete;
    JsonReader& operator=(const JsonReader&) = delete;

    Json root() { return {*this, m_root, nullptr}; }
    const Status& status() const { return m_status; }

    /// `content`, or the fault that occurred while it was being read.
    template <typename Content>
    Result<Content> checked(Content content) const
    {
        OPLENS_TRY(m_status);
        return content;
    }

private:
    friend class Json;
    void parse(std::string_view text);

    QString m_name;
    simdjson::dom::parser m_parser;
    simdjson::simdjson_result<simdjson::dom::element> m_root = simdjson::EMPTY;
    Status m_status;
};

} // namespace oplens
