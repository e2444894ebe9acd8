#pragma once

#include <nlohmann/json_fwd.hpp>

#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace yore::detail {

class JsonFile;

/// A value in a `JsonFile`, which must outlive it. Cheap to copy.
///
/// Each read checks the type, and throws an `Error` like `monsters.json:14: "orc.health" must be a number, found
/// "ten"`.
class Json {
public:
    Json(const JsonFile& file, const nlohmann::json& value) : file_{&file}, value_{&value} {}

    [[nodiscard]] const nlohmann::json& raw() const { return *value_; }
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_string() const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] const std::string& string() const;

    /// A whole number in the range, exact to 64 bits; `high` is not negative. `3.0` counts as one.
    template <std::integral T>
    [[nodiscard]] T integer(T low = std::numeric_limits<T>::min(), T high = std::numeric_limits<T>::max()) const {
        return static_cast<T>(bits_between(static_cast<std::int64_t>(low), static_cast<std::uint64_t>(high)));
    }

    /// The position of this string among `names`, whatever its case. `kind` is for the message, such as "preset".
    [[nodiscard]] std::size_t one_of(std::string_view kind, std::span<const std::string> names) const;

    [[nodiscard]] std::vector<Json> items() const;
    /// In bytewise order of their names.
    [[nodiscard]] std::vector<std::pair<std::string_view, Json>> members() const;
    /// A field of this object, unless it is absent or null.
    [[nodiscard]] std::optional<Json> find(std::string_view name) const;
    /// A field that this object must have.
    [[nodiscard]] Json at(std::string_view name) const;
    /// Refuses any other field of this object, with the nearest of `names`.
    void allow_only(std::span<const std::string> names) const;

    /// Such as `units[2].at`; empty for the root. Like `line`, it searches the whole file, so keep it for errors.
    [[nodiscard]] std::string path() const;
    /// Where it starts, from 1.
    [[nodiscard]] std::size_t line() const;

    /// `file:line: text`.
    [[nodiscard]] std::string located(std::string_view text) const;
    /// Throws `file:line: cause`.
    [[noreturn]] void fail(std::string_view cause) const;
    /// Throws `file:line: "path" must be WANTED, found ...`.
    [[noreturn]] void must_be(std::string_view wanted) const;

private:
    [[nodiscard]] std::uint64_t bits_between(std::int64_t low, std::uint64_t high) const;

    const JsonFile* file_;
    const nlohmann::json* value_;
};

struct JsonOptions {
    std::size_t deepest = 200;
    /// Whether a member whose key starts with `//` is a comment, and is dropped.
    bool comment_keys = false;
};

/// JSON as people save it: with a byte-order mark, any line ends, and `//` or `/* */` comments.
class JsonFile {
public:
    /// Throws `Error`, with `name`, the line and the cause, at bad syntax, a key given twice, or deeper nesting.
    /// The size is limited where `text` is read: see `read_all`. Takes O(text).
    JsonFile(std::string text, std::string name, JsonOptions options = {});
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;
    ~JsonFile();

    [[nodiscard]] Json root() const& { return {*this, *root_}; }
    Json root() const&& = delete;
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Where a value of this file stands.
    struct Location {
        std::string path;
        std::size_t line = 0;
    };
    [[nodiscard]] Location locate(const nlohmann::json& value) const;

private:
    std::string text_;
    std::string name_;
    JsonOptions options_;
    std::unique_ptr<nlohmann::json> root_;
};

/// `text` as a JSON string, with its quotes, and safe for a terminal. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace yore::detail
