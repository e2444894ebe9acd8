#pragma once

#include <yore/types/body.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/var.hpp>

namespace yore {
namespace detail {

[[nodiscard]] YORE_API Var<Body> body_of(const Variable& position);

}  // namespace detail

/// The variable that says which cells an entity covers from its place in `position`. `Movement`, `where`, `within` and
/// `around` all read it. It is named "body" if `position` is named "position", and otherwise as "cell_body" is for
/// "cell".
template <class Place>
[[nodiscard]] Var<Body> body_of(const Var<Place>& position) {
    return detail::body_of(position.variable());
}

}  // namespace yore
