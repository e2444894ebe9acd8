#include "types/reflection/registry.hpp"
#include "types/system/log.hpp"

#include <yore/types/text.hpp>

#include <algorithm>
#include <mutex>

namespace yore::detail {
namespace {

struct Namesakes {
    std::vector<const Variable*> variables;
    std::vector<const Variable*> loaded;  ///< What the latest save to have this name had.
    /// Those that the program has named, and whether the log has said that a save lacked them.
    std::map<const Variable*, bool> warned;

    void find_mismatches(std::vector<std::string>& messages) {
        for (const auto* variable : variables) {
            const auto named = warned.find(variable);
            if (loaded.empty() || named == warned.end() ||
                std::ranges::count(loaded, variable->column_key, &Variable::column_key) > 0 ||
                std::exchange(named->second, true))
                continue;
            messages.push_back(only_saved_as(*loaded[0], *variable) +
                               "; declare it in a schema to convert it, or add a migration");
        }
    }
};

struct Variables {
    std::mutex mutex;
    std::deque<Variable> all;
    std::deque<NameCacheEntry> cached;
    std::map<std::string, Namesakes, std::less<>> by_name;
};

Variables& variables() {
    // Never destroyed: worlds in static storage need their variables to the very end.
    static auto& all = *new Variables;
    return all;
}

bool is_number(const Type& type) { return type.kind >= Kind::i8 && type.kind <= Kind::f64; }

}  // namespace

constinit std::array<std::atomic<const NameCacheEntry*>, std::size_t{1} << name_cache_bits> name_cache{};

void derive(Variable& variable) {
    const Type& type = *variable.type;
    const auto parts = types_within(type);
    const auto any_part = [&](bool (*test)(const Type&)) {
        return std::ranges::any_of(parts, [&](const Type* part) { return test(*part); });
    };
    variable.name_hash = hash_bytes(variable.name, hash_bytes(type.tag));
    variable.per_turn = variable.name.starts_with(event_prefix);
    variable.holds_class = any_part([](const Type& part) { return part.kind == Kind::object; });
    // A prefab's instances share one mark, which packing would copy for each.
    variable.packs = type.savable && type.layout.boxed && !variable.per_turn && variable.name != prefab_mark_name &&
                     !(type.holds_grid && variable.holds_class) &&
                     !any_part([](const Type& part) { return part.has_own_state; }) && any_part([](const Type& part) {
                         return part.kind == Kind::string || part.has_elements() || part.kind == Kind::grid ||
                                part.kind == Kind::object;
                     });
    variable.hashes_as_saved = !type.scalars.empty() && !any_part([](const Type& part) {
        return part.kind == Kind::f32 || part.kind == Kind::f64 || !std::ranges::is_sorted(part.by_name);
    });
}

std::string Variable::label() const { return quote(name) + " (" + printable(type->tag) + ")"; }

const Variable& saved_variable(std::string_view name, const Type& type) {
    auto& known = variables();
    const std::scoped_lock lock{known.mutex};
    auto& namesakes = known.by_name[std::string{name}];
    for (const auto* variable : namesakes.variables) {
        if (same_in_memory(*variable->type, type)) return *variable;
    }
    namesakes.variables.reserve(namesakes.variables.size() + 1);
    Variable& fresh = known.all.emplace_back();
    fresh.name = name;
    fresh.type = &type;
    fresh.column_key = static_cast<std::uint32_t>(known.all.size() - 1 + first_user_key);
    derive(fresh);
    const Variable* other_number = nullptr;
    for (const auto* other : namesakes.variables) {
        if (type.savable && other->type->savable && other->type->tag == type.tag) fresh.column_key = other->column_key;
        if (is_number(type) && is_number(*other->type)) other_number = other;
    }
    if (other_number != nullptr) {
        const Variable* after = other_number->next_number.load();
        fresh.next_number = after != nullptr ? after : other_number;
        other_number->next_number = &fresh;
    }
    namesakes.variables.push_back(&fresh);
    return fresh;
}

const Variable& add_variable(std::string_view name, const Type& type) {
    const Variable& variable = saved_variable(name, type);
    std::vector<std::string> messages;
    {
        auto& known = variables();
        const std::scoped_lock lock{known.mutex};
        auto& namesakes = known.by_name[variable.name];
        namesakes.warned.try_emplace(&variable, false);
        namesakes.find_mismatches(messages);
        auto& bucket = name_cache[name_cache_bucket(name)];
        bucket.store(&known.cached.emplace_back(NameCacheEntry{&type, &variable, bucket.load()}),
                     std::memory_order_release);
    }
    for (const auto& message : messages) warn(message);
    return variable;
}

std::string only_saved_as(const Variable& saved, const Variable& wanted) {
    return "the save has " + quote(saved.name) + " only as " + printable(structure(*saved.type)) + ", so " +
           wanted.label() + " reads as absent";
}

const Type* program_type(std::string_view name, const Type& saved) {
    auto& known = variables();
    const std::scoped_lock lock{known.mutex};
    // Two C++ types can share a tag, and one of the same structure wins.
    const Type* best = nullptr;
    const auto consider = [&](const Type& type) {
        if (type.dynamic || !type.savable || type.tag != saved.tag) return;
        if (best == nullptr || (structure(*best) != structure(saved) && structure(type) == structure(saved)))
            best = &type;
    };
    if (const auto found = known.by_name.find(name); found != known.by_name.end()) {
        for (const auto* variable : found->second.variables) consider(*variable->type);
    }
    return best;
}

void note_loaded(std::span<const Variable* const> loaded) {
    std::vector<std::string> messages;
    {
        auto& known = variables();
        const std::scoped_lock lock{known.mutex};
        std::vector<Namesakes*> namesakes;
        namesakes.reserve(loaded.size());
        for (const auto* variable : loaded) namesakes.emplace_back(&known.by_name[variable->name])->loaded.clear();
        for (std::size_t i = 0; i < loaded.size(); ++i) namesakes[i]->loaded.push_back(loaded[i]);
        for (Namesakes* each : namesakes) each->find_mismatches(messages);
    }
    for (const auto& message : messages) warn(message);
}

bool comes_before(const Variable& a, const Variable& b) {
    return std::tie(a.name, a.type->tag) < std::tie(b.name, b.type->tag);
}

}  // namespace yore::detail
