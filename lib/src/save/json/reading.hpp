#pragma once

// What the readers of JSON values share.

#include "types/json/json.hpp"
#include "types/text/choice.hpp"

#include <yore/storage/grid.hpp>

#include <algorithm>
#include <charconv>
#include <functional>

namespace yore::detail {

template <class Whole>
std::optional<Whole> all_digits(std::string_view text, int radix = 10) {
    Whole number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, radix);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

/// Where `typed` is among `all`, by the name that `name_of` gives; the exact spelling comes before another letter case.
template <class All, class NameOf>
std::size_t position_of(const Json& at, std::string_view kind, std::string_view typed, const All& all, NameOf name_of) {
    if (const auto found = std::ranges::find(all, typed, name_of); found != all.end()) return found - all.begin();
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const auto& one : all) names.push_back(std::invoke(name_of, one));
    if (const auto found = find_choice(typed, names)) return *found;
    at.fail(unknown_choice(kind, typed, names));
}

/// The items of an array of that length. `what` describes it for the error.
[[nodiscard]] std::vector<Json> exactly(const Json& json, std::size_t count, std::string_view what = {});

void fill_scalar(const Json& json, Kind kind, void* value);

/// `text` is an enumerator, a number, or several of them joined by `|`. `at` is for the error.
void fill_enum(const Json& at, std::string_view text, const Type& type, void* value);

void fill_bitset(const Json& json, const Type& type, void* value);
void fill_duration(const Json& json, const Type& type, void* value);

/// `base` may be null, and `cell` reads one element.
[[nodiscard]] Tiles grid_from_json(const Json& json, const Type& element, const Tiles* base,
                                   Callback<Value(const Json&)> cell);

}  // namespace yore::detail
