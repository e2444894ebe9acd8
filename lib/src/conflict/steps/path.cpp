#include "conflict/steps/path.hpp"

#include <algorithm>
#include <cstdlib>

namespace yore::detail {

Offset offset_between(Int3 from, Int3 to) {
    return {std::int64_t{to.x} - from.x, std::int64_t{to.y} - from.y, std::int64_t{to.z} - from.z};
}

Int3 direction_between(Int3 from, Int3 to) {
    const auto sign = [](std::int64_t way) { return static_cast<int>(std::clamp<std::int64_t>(way, -1, 1)); };
    const auto [x, y, z] = offset_between(from, to);
    return {sign(x), sign(y), sign(z)};
}

Path::Path(Int3 from, Int3 to, bool swept) : from_{from}, offset_{offset_between(from, to)} {
    for (const auto way : offset_) steps_ = std::max(steps_, std::abs(way));
    if (!swept) steps_ = std::min<std::int64_t>(steps_, 1);
}

Int3 Path::operator[](std::int64_t step) const {
    if (step == 0) return from_;
    const auto along = [&](int start, std::int64_t way) {
        const auto rounded = ((2 * std::abs(way) * step) + steps_) / (2 * steps_);
        return static_cast<int>(start + (way < 0 ? -rounded : rounded));
    };
    return {along(from_.x, offset_[0]), along(from_.y, offset_[1]), along(from_.z, offset_[2])};
}

std::optional<int> Path::steps_to(Int3 place) const {
    const auto step = std::min(Path{from_, place, true}.steps(), steps_);
    if (step > longest_path || (*this)[step] != place) return std::nullopt;
    return static_cast<int>(step);
}

std::optional<Midpoint> midpoint_of(Int3 from, Int3 to) {
    const auto step = direction_between(from, to);
    const Int3 axes{std::abs(step.x), std::abs(step.y), std::abs(step.z)};
    if (axes.x + axes.y + axes.z < 2) return std::nullopt;
    return Midpoint{
        {std::min(from.x, to.x), std::min(from.y, to.y), std::min(from.z, to.z)}, axes, std::max(step, -step)};
}

}  // namespace yore::detail
