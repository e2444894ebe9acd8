#include <yore/types/id.hpp>
#include <yore/types/location.hpp>
#include <yore/types/point.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/locale/utf.hpp>

#include <ostream>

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

}  // namespace

std::string printable(std::string_view text) { return escaped(text, ""); }

std::string quote(std::string_view text) { return '"' + escaped(text, "\"\\") + '"'; }

std::ostream& operator<<(std::ostream& out, Id id) { return id == Id{} ? out << "nobody" : out << id.number(); }

std::ostream& operator<<(std::ostream& out, Int2 point) { return out << '(' << point.x << ", " << point.y << ')'; }

std::ostream& operator<<(std::ostream& out, Int3 point) {
    return out << '(' << point.x << ", " << point.y << ", " << point.z << ')';
}

std::ostream& operator<<(std::ostream& out, Location location) {
    return out << location.cell << " on level " << location.level;
}

}  // namespace yore
