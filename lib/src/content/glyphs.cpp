#include "content/glyphs.hpp"

#include "types/text/input.hpp"
#include "types/text/lines.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace yore::detail {

Glyphs::Glyphs(const std::vector<GlyphUse>& legend, std::string_view file) {
    if (legend.empty() || legend.size() > std::numeric_limits<std::uint16_t>::max())
        fail_at(file, 0, "a legend needs from 1 to 65535 glyphs");
    bool only_sokoban = true;
    for (const auto& [text, spawns] : legend) {
        const auto glyph = plain_text(text);
        if (glyph.empty()) fail_at(file, 0, "the legend has an empty glyph");
        if (glyph == " " && spawns) fail_at(file, 0, "a space cannot spawn, since editors drop it; use a glyph");
        if (!add(glyph, static_cast<std::uint16_t>(entries_.size())))
            fail_at(file, 0, fmt::format("the legend has {} twice; keep one", quote(glyph)));
        only_sokoban = only_sokoban && glyph.size() == 1 && sokoban_glyphs.find(glyph) != std::string_view::npos;
    }
    sokoban_ = only_sokoban && spell("#$.@");
    if (sokoban_) add_sokoban_spellings();
}

bool Glyphs::add(const std::string& glyph, std::uint16_t entry) {
    auto& longest = longest_[static_cast<unsigned char>(glyph[0])];
    longest = std::max(longest, glyph.size());
    return entries_.emplace(glyph, entry).second;
}

void Glyphs::add_sokoban_spellings() {
    for (const std::string_view alike : {" -_", "@p", "+P", "$b", "*B"}) {
        const auto known = std::ranges::find_if(alike, [&](char glyph) { return any_starts_with(glyph); });
        if (known == alike.end()) continue;
        for (const char glyph : alike) add({glyph}, entries_.at({*known}));
    }
}

std::optional<std::uint16_t> Glyphs::entry(std::string_view glyph) const {
    const auto found = entries_.find(glyph);
    return found != entries_.end() ? std::optional{found->second} : std::nullopt;
}

std::optional<std::uint16_t> Glyphs::take(std::string_view& rest) const {
    for (auto size = std::min(longest_[static_cast<unsigned char>(rest[0])], rest.size()); size > 0; --size) {
        if (const auto found = entry(rest.substr(0, size))) {
            rest.remove_prefix(size);
            return found;
        }
    }
    return std::nullopt;
}

bool Glyphs::spell(std::string_view text) const {
    while (!text.empty()) {
        if (!take(text)) return false;
    }
    return true;
}

}  // namespace yore::detail
