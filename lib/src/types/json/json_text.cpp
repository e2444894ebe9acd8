#include "types/json/json.hpp"

#include <yore/types/json_text.hpp>

#include <algorithm>
#include <ostream>

namespace yore {
namespace {

void append_string(std::string& json, std::string_view text) {
    // Most keys and names need no escape, and are spared the general writer.
    const auto plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, plain)) {
        json.append(1, '"').append(text).push_back('"');
    } else {
        json += detail::json_string(text);
    }
}

/// Takes off the closing bracket, lets `append` write an item, and closes the list again.
template <class Append>
void add_item(std::string& list, const JsonLayout& layout, Append append) {
    const char bracket = list.back();
    if (list.size() == 2) {
        list.pop_back();
        list += layout.before_first;
    } else {
        list.resize(list.size() - layout.after_last.size());
        list.back() = ',';
        list += layout.after_comma;
    }
    append();
    list.append(layout.after_last).push_back(bracket);
}

}  // namespace

JsonText::JsonText(std::string_view text) { append_string(text_, text); }

JsonText JsonText::verbatim(std::string json) {
    JsonText made;
    made.text_ = std::move(json);
    return made;
}

std::ostream& operator<<(std::ostream& out, const JsonText& json) { return out << json.str(); }

JsonArray& JsonArray::add(const JsonText& item) {
    if (&item == this) return add(JsonText{item});
    add_item(text_, layout_, [&] { text_ += item.str(); });
    return *this;
}

JsonObject& JsonObject::add(std::string_view key, const JsonText& value) {
    if (&value == this) return add(key, JsonText{value});
    add_item(text_, layout_, [&] {
        append_string(text_, key);
        text_.append(1, ':').append(layout_.after_colon).append(value.str());
    });
    return *this;
}

}  // namespace yore
