#include "types/text/lines.hpp"

#include <algorithm>

namespace yore::detail {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string plain_text(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto two = text.substr(i, 2);
        const bool hard_space = two == "\xc2\xa0";
        plain += hard_space ? ' ' : (text[i] == '\r' ? '\n' : text[i]);
        if (hard_space || two == "\r\n") ++i;
    }
    return plain;
}

std::vector<TypedLine> typed_lines(std::string_view plain) {
    std::vector<TypedLine> lines;
    for (std::size_t number = 1; !plain.empty(); ++number) {
        const auto line = plain.substr(0, plain.find('\n'));
        plain.remove_prefix(std::min(line.size() + 1, plain.size()));
        const auto last = line.find_last_not_of(blanks);
        if (last != std::string_view::npos) lines.push_back({number, line.substr(0, last + 1)});
    }
    return lines;
}

}  // namespace yore::detail
