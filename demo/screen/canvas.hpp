#pragma once

#include <yore/types/point.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace caves {

/// Colours are numbers in the palette of 256 that terminals share.
struct Style {
    int ink = 252;
    int paper = 233;
    bool bold = false;
    bool marked = false;  ///< Stands out even where there is no colour.
};

/// A screenful of characters, for a terminal, a pipe or a test.
class Canvas {
public:
    struct Cell {
        std::string glyph = " ";
        Style style;
    };

    explicit Canvas(yore::Int2 size) : size_{size}, cells_(static_cast<std::size_t>(size.x) * size.y) {}

    [[nodiscard]] yore::Int2 size() const { return size_; }
    [[nodiscard]] const Cell& operator[](yore::Int2 at) const { return cells_[(at.y * size_.x) + at.x]; }

    /// Writes UTF-8, cut off at the edges. Returns the place after it.
    yore::Int2 write(yore::Int2 at, std::string_view text, Style style = {}) {
        while (!text.empty()) {
            const std::size_t length = first_letter_of(text);
            if (at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y) {
                cells_[(at.y * size_.x) + at.x] = {std::string{text.substr(0, length)}, style};
            }
            text.remove_prefix(length);
            ++at.x;
        }
        return at;
    }

    /// The same, going on in the next row at the right edge.
    void write_wrapped(yore::Int2 at, std::string_view text) {
        for (const int left = at.x; !text.empty(); text.remove_prefix(first_letter_of(text))) {
            at = write(at, text.substr(0, first_letter_of(text)));
            if (at.x >= size_.x - 1) at = {left, at.y + 1};
        }
    }

    /// Its lines, without colour.
    [[nodiscard]] std::string text() const {
        std::string lines;
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) lines += (*this)[{x, y}].glyph;
            lines.erase(lines.find_last_not_of(' ') + 1);
            lines += '\n';
        }
        return lines;
    }

private:
    /// Its length in bytes.
    static std::size_t first_letter_of(std::string_view text) {
        std::size_t length = 1;
        while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
        return length;
    }

    yore::Int2 size_;
    std::vector<Cell> cells_;
};

}  // namespace caves
