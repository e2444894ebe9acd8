#pragma once

#include <yore/content/map.hpp>

#include <array>
#include <map>

namespace yore::detail {

/// All that a row of a Sokoban level may have.
inline constexpr std::string_view sokoban_glyphs = "#$.@+* -_pPbB";

/// Finds the entries of a legend by their text.
class Glyphs {
public:
    /// Throws `Error`, naming `file`, if the legend is empty, ambiguous or too large.
    Glyphs(const std::vector<GlyphUse>& legend, std::string_view file);

    [[nodiscard]] std::optional<std::uint16_t> entry(std::string_view glyph) const;
    /// Takes the longest glyph from the front of `rest`.
    [[nodiscard]] std::optional<std::uint16_t> take(std::string_view& rest) const;
    /// Whether `text` is nothing but glyphs.
    [[nodiscard]] bool spell(std::string_view text) const;
    [[nodiscard]] bool any_starts_with(char byte) const { return longest_[static_cast<unsigned char>(byte)] != 0; }

    /// Whether it has a wall, a box, a goal and a player, and no glyph that Sokoban lacks. Each other spelling of a
    /// glyph, such as `-` for a space, is then known too.
    [[nodiscard]] bool are_sokoban() const { return sokoban_; }

private:
    bool add(const std::string& glyph, std::uint16_t entry);
    void add_sokoban_spellings();

    std::map<std::string, std::uint16_t, std::less<>> entries_;
    std::array<std::size_t, 256> longest_{};  ///< The size of the longest glyph that starts with each byte.
    bool sokoban_ = false;
};

}  // namespace yore::detail
