// In this suite because it is the one that also runs with YORE_STANDARD_CPP.

#include "support/game.hpp"

#include <yore/types/detail/compiler.hpp>

#include <optional>
#include <utility>

namespace overflow {

template <class T, class Operation, class Operand>
std::optional<T> result_of(Operation overflows, T number, Operand operand) {
    T result{};
    return overflows(number, operand, result) ? std::nullopt : std::optional{result};
}

template <class T>
std::optional<T> added(T number, std::uint64_t more) {
    return result_of([](T a, std::uint64_t b, T& c) { return yore::detail::add_overflows(a, b, c); }, number, more);
}
template <class T>
std::optional<T> subtracted(T number, std::uint64_t less) {
    return result_of([](T a, std::uint64_t b, T& c) { return yore::detail::subtract_overflows(a, b, c); }, number,
                     less);
}
template <class T>
std::optional<T> multiplied(T number, T factor) {
    return result_of([](T a, T b, T& c) { return yore::detail::multiply_overflows(a, b, c); }, number, factor);
}

template <class T>
int mistakes_in_a_byte() {
    const auto fitting = [](int exact) {
        return std::in_range<T>(exact) ? std::optional{static_cast<T>(exact)} : std::nullopt;
    };
    int mistakes = 0;
    for (int a = -128; a < 256; ++a) {
        if (!std::in_range<T>(a)) continue;
        const auto number = static_cast<T>(a);
        for (int b = 0; b < 300; ++b) {
            mistakes += added(number, b) != fitting(a + b);
            mistakes += subtracted(number, b) != fitting(a - b);
            if (b > 0 && std::in_range<T>(b)) mistakes += multiplied(number, static_cast<T>(b)) != fitting(a * b);
        }
    }
    return mistakes;
}

TEST_CASE("checked arithmetic gives the exact result, or says that it does not fit") {
    CHECK(mistakes_in_a_byte<std::int8_t>() == 0);
    CHECK(mistakes_in_a_byte<std::uint8_t>() == 0);

    CHECK(added<std::int64_t>(INT64_MIN, UINT64_MAX) == INT64_MAX);
    CHECK(!added<std::int64_t>(INT64_MIN + 1, UINT64_MAX));
    CHECK(subtracted<std::int64_t>(INT64_MAX, UINT64_MAX) == INT64_MIN);
    CHECK(!subtracted<std::int64_t>(INT64_MAX - 1, UINT64_MAX));
    CHECK(!added<std::uint64_t>(1, UINT64_MAX));
    CHECK(multiplied<std::int64_t>(INT64_MIN / 2, 2) == INT64_MIN);
    CHECK(!multiplied<std::int64_t>((INT64_MAX / 2) + 1, 2));
}

}  // namespace overflow
