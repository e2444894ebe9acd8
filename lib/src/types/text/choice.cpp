#include "types/text/choice.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace yore {

std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names) {
    // Comparing is quadratic, and nobody types a name this long.
    constexpr std::size_t longest = 200;
    std::optional<std::string> nearest;
    if (typed.size() > longest) return nearest;
    auto fewest = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
    for (const auto& name : names) {
        if (name.size() > typed.size() + fewest) continue;
        if (const auto edits = detail::edits_between(typed, name); edits < fewest) {
            fewest = edits;
            nearest = name;
        }
    }
    return nearest;
}

namespace detail {

std::size_t edits_between(std::string_view one, std::string_view other) {
    const auto a = boost::algorithm::to_lower_copy(std::string{one}, std::locale::classic());
    const auto b = boost::algorithm::to_lower_copy(std::string{other}, std::locale::classic());
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    auto above = row;
    auto two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t differs = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + differs});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

bool is_slip(std::string_view typed, std::string_view known) {
    const std::size_t allowed = known.size() - (known.rfind('.') + 1) < 5 ? 0 : 1;
    return std::abs(std::ssize(typed) - std::ssize(known)) <= 1 && edits_between(typed, known) <= allowed;
}

std::optional<std::size_t> find_choice(std::string_view typed, std::span<const std::string> names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (boost::algorithm::iequals(typed, names[i], std::locale::classic())) return i;
    }
    return std::nullopt;
}

std::string unknown_choice(std::string_view kind, std::string_view typed, std::span<const std::string> names) {
    constexpr std::size_t most_listed = 24;
    auto message = fmt::format("unknown {} \"{}\"", kind, excerpt(typed));
    if (const auto nearest = nearest_name(typed, names))
        return fmt::format("{}; did you mean {}?", message, quote(*nearest));
    if (names.size() > most_listed) return message;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto* const joint = i + 1 == names.size() ? " or " : ", ";
        message += (i == 0 ? "; use " : joint) + printable(names[i]);
    }
    return message;
}

std::size_t choose(std::string_view kind, std::string_view typed, std::span<const std::string> names) {
    if (const auto found = find_choice(typed, names)) return *found;
    throw Error{unknown_choice(kind, typed, names)};
}

std::string excerpt(std::string_view text, std::size_t longest) {
    return printable(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

}  // namespace detail
}  // namespace yore
