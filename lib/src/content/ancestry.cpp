// Which entries make each prefab. A name means its latest entry, so an override reaches those who inherit.

#include "content/entries.hpp"
#include "types/text/choice.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

constexpr std::size_t most_ancestors = 100;

class AncestryTracer {
public:
    AncestryTracer(PrefabEntries& entries, const PrefabRules& rules)
        : entries_{entries.all}, latest_{entries.latest}, rules_{rules} {}

    void trace(std::size_t index) {
        if (!entries_[index].lineage.empty()) return;
        if (descent_.size() > most_ancestors) refuse_ancestors(descent_.front());
        descent_.push_back(index);
        PrefabEntry& entry = entries_[index];
        std::vector<std::size_t> lineage;
        const auto inherit = [&](std::size_t parent, const Json& at) {
            refuse_cycle(parent, at);
            trace(parent);
            for (const auto ancestor : entries_[parent].lineage) {
                if (std::ranges::find(lineage, ancestor) == lineage.end()) lineage.push_back(ancestor);
            }
            if (lineage.size() > most_ancestors) refuse_ancestors(index);
        };
        if (const auto field = entry.json.find(rules_.parent_field)) {
            for (const Json& name : field->is_array() ? field->items() : std::vector{*field})
                inherit(name.string() == entry.name && entry.earlier ? *entry.earlier : parent_named(name, index),
                        name);
        } else if (entry.earlier && !rules_.is_cataclysm()) {
            inherit(*entry.earlier, entry.json);
        }
        lineage.push_back(index);
        entry.lineage = std::move(lineage);
        descent_.pop_back();
    }

private:
    [[nodiscard]] std::size_t parent_named(const Json& name, std::size_t child) const {
        if (const auto found = latest_.find(name.string()); found != latest_.end()) {
            // In Cataclysm an id may repeat the name of an abstract, which it hides only from later entries.
            for (auto at = found->second; rules_.is_cataclysm() && at > child && entries_[at].earlier;) {
                const auto later = std::exchange(at, *entries_[at].earlier);
                if (entries_[at].abstract && !entries_[later].abstract) return at;
            }
            return found->second;
        }
        std::vector<std::string> names;
        names.reserve(latest_.size());
        for (const auto& [known, index] : latest_) names.push_back(known);
        name.fail(fmt::format("{} names an {}", quote(name.path()), unknown_choice("prefab", name.string(), names)));
    }

    void refuse_cycle(std::size_t parent, const Json& at) const {
        std::string cycle;
        for (auto in = std::ranges::find(descent_, parent); in != descent_.end(); ++in) {
            const PrefabEntry& entry = entries_[*in];
            cycle += quote(entry.name);
            cycle += &entry.json.file() == &at.file() ? " -> " : " " + entry.json.place_from(at) + " -> ";
        }
        if (cycle.empty()) return;
        const bool alone = parent == descent_.back();
        at.fail(fmt::format("prefabs inherit in a cycle: {}{}{}", cycle, quote(entries_[parent].name),
                            alone ? "; to override a prefab, load its file first" : ""));
    }

    [[noreturn]] void refuse_ancestors(std::size_t index) const {
        entries_[index].json.fail(
            fmt::format("{} has more ancestors than the limit of {}", quote(entries_[index].name), most_ancestors));
    }

    std::vector<PrefabEntry>& entries_;
    const std::map<std::string, std::size_t>& latest_;
    const PrefabRules& rules_;
    std::vector<std::size_t> descent_;  ///< The entries being traced, each a child of the one after it.
};

}  // namespace

void trace_lineages(PrefabEntries& entries, const PrefabRules& rules) {
    AncestryTracer tracer{entries, rules};
    for (std::size_t i = 0; i < entries.all.size(); ++i) tracer.trace(i);
}

}  // namespace yore::detail
