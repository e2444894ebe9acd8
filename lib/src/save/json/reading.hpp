#pragma once

// What the readers of JSON values share.

#include "types/json/json.hpp"

#include <yore/storage/grid.hpp>

#include <charconv>

namespace yore::detail {

template <class Whole>
std::optional<Whole> all_digits(std::string_view text, int radix = 10) {
    Whole number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, radix);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

/// The items of an array of that length. `what` describes it for the error.
[[nodiscard]] std::vector<Json> exactly(const Json& json, std::size_t count, std::string_view what = {});

void fill_scalar(const Json& json, Kind kind, void* value);

/// `base` may be null, and `cell` reads one element.
[[nodiscard]] Tiles grid_from_json(const Json& json, const Type& element, const Tiles* base,
                                   Callback<Value(const Json&)> cell);

}  // namespace yore::detail
