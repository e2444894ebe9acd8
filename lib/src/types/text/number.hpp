#pragma once

#include "types/text/choice.hpp"

#include <yore/types/error.hpp>

#include <fmt/format.h>

#include <charconv>
#include <concepts>

namespace yore::detail {

/// The number that all of `word` spells in decimal, if it is one from `low` to `high`.
template <std::integral Number>
[[nodiscard]] std::optional<Number> number_between(std::string_view word, Number low, Number high) {
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size() || number < low || number > high) return std::nullopt;
    return number;
}

/// `number_between`, or an `Error` that names `what`.
template <std::integral Number>
[[nodiscard]] Number parse_number(std::string_view what, std::string_view word, Number low, Number high) {
    if (const auto number = number_between(word, low, high)) return *number;
    throw Error{fmt::format("{} must be a whole number from {} to {}, found \"{}\"", what, low, high, excerpt(word))};
}

}  // namespace yore::detail
