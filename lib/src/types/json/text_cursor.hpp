#pragma once

#include <nlohmann/json.hpp>

#include <istream>

namespace yore::detail {

/// Feeds a `part` of a text to the parser, and can tell how far the parser has come, which its events do not.
class TextCursor : private std::streambuf {
public:
    TextCursor(std::string_view whole, std::string_view part) {
        // A get area is never written to.
        auto* const begin = const_cast<char*>(part.data());
        setg(const_cast<char*>(whole.data()), begin, begin + part.size());
    }

    void parse(auto& events) {
        std::istream in{this};
        nlohmann::json::sax_parse(in, &events, nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
    }

    /// Just past the last byte taken. The parser looks one byte past a number, but no further.
    [[nodiscard]] const char* position() const { return gptr(); }

    /// The line of that byte.
    [[nodiscard]] std::size_t line() const {
        std::size_t line = 1;
        for (const char* at = eback(); at + 1 < gptr(); ++at)
            line += *at == '\n' || (*at == '\r' && at[1] != '\n') ? 1 : 0;
        return line;
    }
};

}  // namespace yore::detail
