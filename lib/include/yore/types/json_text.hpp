#pragma once

#include <yore/types/detail/compiler.hpp>

#include <concepts>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace yore {

/// One JSON value, as text that is always valid and safe for a terminal.
class JsonText {
public:
    /// `null`
    JsonText(std::nullopt_t /*none*/) : text_{"null"} {}
    template <std::same_as<bool> Bool>
    JsonText(Bool value) : text_{value ? "true" : "false"} {}
    template <std::integral Whole>
        requires(sizeof(Whole) > 1)
    JsonText(Whole number) : text_{std::to_string(number)} {}
    /// A string. Bytes that are not UTF-8 become U+FFFD; `to_json` of a `Value` keeps them.
    YORE_API JsonText(std::string_view text);
    JsonText(const std::string& text) : JsonText{std::string_view{text}} {}
    JsonText(const char* text) : JsonText{std::string_view{text}} {}
    template <class T>
        requires std::constructible_from<JsonText, const T&>
    JsonText(const std::optional<T>& value) : JsonText{value ? JsonText(*value) : JsonText(std::nullopt)} {}

    /// Text that is JSON already. It is not checked.
    [[nodiscard]] static YORE_API JsonText verbatim(std::string json);

    [[nodiscard]] const std::string& str() const { return text_; }

private:
    friend class JsonArray;
    friend class JsonObject;

    JsonText() = default;

    std::string text_;
};

YORE_API std::ostream& operator<<(std::ostream& out, const JsonText& json);

/// The white space in one array or object, and not in its items. The texts must outlive it, as literals do.
struct JsonLayout {
    std::string_view before_first = {};
    std::string_view after_comma = " ";
    std::string_view after_last = {};
    std::string_view after_colon = " ";
};

/// An array that is whole after each `add`, which costs O(the item).
class JsonArray : public JsonText {
public:
    explicit JsonArray(const JsonLayout& layout = {}) : layout_{layout} { text_ = "[]"; }

    template <class Range>
    [[nodiscard]] static JsonArray of(const Range& items, const JsonLayout& layout = {}) {
        JsonArray array{layout};
        for (const auto& item : items) array.add(item);
        return array;
    }

    YORE_API JsonArray& add(const JsonText& item);
    [[nodiscard]] bool empty() const { return text_.size() == 2; }

private:
    JsonLayout layout_;
};

/// An object, likewise. Its members stay in the order of their adding.
class JsonObject : public JsonText {
public:
    explicit JsonObject(const JsonLayout& layout = {}) : layout_{layout} { text_ = "{}"; }

    YORE_API JsonObject& add(std::string_view key, const JsonText& value);

private:
    JsonLayout layout_;
};

}  // namespace yore
