#include "types/choice.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/predicate.hpp>

namespace yore::detail {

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

}  // namespace yore::detail
