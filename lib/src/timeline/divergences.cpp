#include "timeline/divergences.hpp"

#include "timeline/replay_record.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

/// The cause of the last write of what differs, if this world's latest turn made one.
std::optional<std::string> cause_in(const World& world, const Difference& difference) {
    for (const Column* column : Access::state(world).changed_after(world.turn() - 1)) {
        const Variable& variable = *column->variable;
        const bool wanted = difference.what == Difference::What::value
                                ? variable.name == difference.name && variable.type->tag == difference.type
                                : variable.column_key == entities_key;
        const HistoryCursor change = wanted ? HistoryCursor{nullptr, column, difference.id} : HistoryCursor{};
        if (!change.done() && !change.pruned() && change.turn() == world.turn())
            return std::string{text_of(change.cause())};
    }
    return std::nullopt;
}

}  // namespace

std::vector<Divergence> divergences(const World& first, const World& second) {
    std::vector<Divergence> found;
    for (auto& difference : diff(first, second)) {
        if (difference.name == recorded_hash().name() || !is_hashed(Access::state(second), difference)) continue;
        found.push_back({difference, cause_in(first, difference), cause_in(second, difference)});
    }
    return found;
}

std::string told(const Divergence& divergence, std::string_view in_first, std::string_view in_second) {
    const auto& [what, id, name, type, before, after] = divergence.difference;
    const auto side = [&](const Value& value, Difference::What living, const std::optional<std::string>& cause) {
        const auto kind = divergence.difference.what;
        const auto held = kind == Difference::What::value ? show(value) : (kind == living ? "alive" : "not alive");
        if (!cause) return held + " (not written)";
        return cause->empty() ? held : fmt::format("{} (by {})", held, quote(*cause));
    };
    return fmt::format("{}{} is {} {}, and {} {}", subject_for(id),
                       what == Difference::What::value ? ' ' + quote(name) : "",
                       side(before, Difference::What::destroyed, divergence.saved_cause), in_first,
                       side(after, Difference::What::spawned, divergence.replayed_cause), in_second);
}

}  // namespace yore::detail
