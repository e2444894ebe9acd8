#pragma once

#include <yore/types/detail/ref.hpp>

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
#include <variant>
#include <vector>

namespace yore::detail {

class JsonFile;
struct JsonTree;

/// A key of an object, or a position in an array.
using JsonStep = std::variant<std::string, std::size_t>;
using JsonKeys = std::span<const std::string_view>;

/// A tree takes about ten times the memory of its text, so a long field of more bytes than this is left as text.
inline constexpr std::ptrdiff_t longest_built_field = 1 << 16;

/// A value in a `JsonFile`, which must outlive it. Cheap to copy.
///
/// Each read checks the type, and throws an `Error` like `monsters.json:14: "orc.health" must be a number, found
/// "ten"`.
class Json {
public:
    using Visit = Callback<void(std::string_view key, const Json& child)>;

    Json(const JsonTree& tree, const nlohmann::json& value) : tree_{&tree}, value_{&value} {}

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
    /// The only way to read a long field: its items in order, or its members in any order. A child lasts only while it
    /// is visited, and may have `long_fields` itself. Keys that are given twice are the caller's to find.
    void each(Visit visit, JsonKeys long_fields = {}) const;
    /// A field of this object, unless it is absent or null.
    [[nodiscard]] std::optional<Json> find(std::string_view name) const;
    /// A field that this object must have.
    [[nodiscard]] Json at(std::string_view name) const;
    /// Refuses any other field of this object, with the nearest of `names`.
    void allow_only(std::span<const std::string> names) const;

    /// Whether `read` accepts this value, or throws `Error`. A refusal costs no search for its place, and where such
    /// calls nest, each value is tried only once for each `form`.
    [[nodiscard]] bool can_be(const void* form, Callback<void(const Json&)> read) const;

    /// A value that was worked out from this one. It lasts as long, and its errors name this one's place.
    [[nodiscard]] Json derived(nlohmann::json value) const;

    [[nodiscard]] const JsonFile& file() const;
    /// Such as `units[2].at`; empty for the root. Like `line`, it searches the whole file, so keep it for errors.
    [[nodiscard]] std::string path() const;
    /// Where it starts, from 1.
    [[nodiscard]] std::size_t line() const;
    /// For a message about `other`: `on line 3` if they share a file, and otherwise `at mod.json:3`.
    [[nodiscard]] std::string place_from(const Json& other) const;

    /// `file:line: text`.
    [[nodiscard]] std::string located(std::string_view text) const;
    /// Throws `file:line: cause`.
    [[noreturn]] void fail(std::string_view cause) const;
    /// The same with the line of one child, for use after `each`.
    [[noreturn]] void fail_at_child(const JsonStep& child, std::string_view cause) const;
    /// Throws `file:line: "path" must be WANTED, found ...`.
    [[noreturn]] void must_be(std::string_view wanted) const;

private:
    [[nodiscard]] std::uint64_t bits_between(std::int64_t low, std::uint64_t high) const;
    [[nodiscard]] std::vector<JsonStep> way() const;

    const JsonTree* tree_;
    const nlohmann::json* value_;
};

struct JsonOptions {
    std::size_t deepest = 200;
    /// Whether a member whose key starts with `//` is a comment, and is dropped.
    bool comment_keys = false;
    /// The fields of the top object that may be too large to hold as a tree; see `Json::each`.
    JsonKeys long_fields;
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

    [[nodiscard]] Json root() const&;
    Json root() const&& = delete;
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Without a byte-order mark.
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const JsonOptions& options() const { return options_; }

private:
    std::string bytes_;
    std::string name_;
    std::string_view text_;
    JsonOptions options_;
    std::unique_ptr<JsonTree> tree_;
};

/// `text` as a JSON string, with its quotes, and safe for a terminal. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace yore::detail
