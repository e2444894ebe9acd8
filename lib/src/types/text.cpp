#include <yore/types/id.hpp>
#include <yore/types/point.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <numeric>
#include <ostream>
#include <vector>

namespace yore {
namespace {

/// C0 and C1 controls, and the marks that reorder the text around them.
bool steers_terminal(char32_t point) {
    return point < 0x20 || (point >= 0x7f && point < 0xa0) || (point >= 0x202a && point <= 0x202e) ||
           (point >= 0x2066 && point <= 0x2069);
}

std::string escaped(std::string_view text, std::string_view also) {
    namespace utf = boost::locale::utf;
    std::string out;
    while (!text.empty()) {
        auto end = text.begin();
        const auto point = utf::utf_traits<char>::decode(end, text.end());
        const bool valid = point != utf::illegal && point != utf::incomplete;
        const auto bytes = text.substr(0, valid ? end - text.begin() : 1);
        text.remove_prefix(bytes.size());
        if (point == '\n') {
            out += "\\n";
        } else if (!valid || steers_terminal(point)) {
            for (const char byte : bytes) out += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        } else {
            if (also.find(bytes) != std::string_view::npos) out += '\\';
            out += bytes;
        }
    }
    return out;
}

char folded(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    auto above = row;
    auto two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t differs = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + differs});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string printable(std::string_view text) { return escaped(text, ""); }

std::string quote(std::string_view text) { return '"' + escaped(text, "\"\\") + '"'; }

std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names) {
    // Comparing is quadratic, and nobody types a name this long.
    constexpr std::size_t longest = 200;
    std::optional<std::string> nearest;
    if (typed.size() > longest) return nearest;
    auto fewest = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
    for (const auto& name : names) {
        if (name.size() > typed.size() + fewest) continue;
        if (const auto edits = edits_between(typed, name); edits < fewest) {
            fewest = edits;
            nearest = name;
        }
    }
    return nearest;
}

std::ostream& operator<<(std::ostream& out, Id id) { return id == Id{} ? out << "nobody" : out << id.number(); }

std::ostream& operator<<(std::ostream& out, Int2 point) { return out << '(' << point.x << ", " << point.y << ')'; }

std::ostream& operator<<(std::ostream& out, Int3 point) {
    return out << '(' << point.x << ", " << point.y << ", " << point.z << ')';
}

}  // namespace yore
