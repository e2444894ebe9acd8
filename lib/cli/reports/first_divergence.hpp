#pragma once

#include <yore/tools/save_file.hpp>

namespace yore::cli {

/// Where two saves first differ.
struct FirstDivergence {
    Turn turn;
    bool or_earlier;  ///< It is the first turn that both know.
    World a;
    World b;
};

/// The first and the last turn that both know whole and have not undone. The first is later if there are none.
[[nodiscard]] std::pair<Turn, Turn> turns_in_common(const SaveFile& a, const SaveFile& b);

/// The first turn, of those that both know whole, at which they differ. It visits only turns that change something.
[[nodiscard]] std::optional<FirstDivergence> first_divergence(SaveFile& a, SaveFile& b);

}  // namespace yore::cli
