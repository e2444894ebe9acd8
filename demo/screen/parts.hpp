#pragma once

// The parts that draw.cpp lays out, and the looks that they share.

#include "screen/scene.hpp"

namespace caves {

inline constexpr Style faint{.ink = 244};
inline constexpr Style rule{.ink = 238};
inline constexpr Style heading{.ink = 222, .bold = true};
inline constexpr Style highlight{.ink = 231, .paper = 25, .bold = true, .marked = true};

[[nodiscard]] inline int ink_of(Colour hue) {
    return std::array{231, 246, 180, 203, 208, 220, 113, 80, 141, 212}.at(static_cast<int>(hue));
}

[[nodiscard]] inline std::string repeated(std::string_view text, int times) {
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
}

/// The known cave around the hero, with what is in sight and how it moved.
[[nodiscard]] Canvas draw_map(const Scene& scene, Int2 size);
/// The hero's state, and below it the pack, a history or what is in sight.
[[nodiscard]] Canvas draw_panel(const Scene& scene, Int2 size);

}  // namespace caves
