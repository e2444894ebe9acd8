#include "types/reflection/pin_module.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>

namespace yore::detail {
namespace {

using Describe = void (*)(Type&);

/// Who asks. A name is not enough, since two libraries or two anonymous namespaces may each have their own type of it.
using Asker = std::pair<std::uintptr_t, std::uintptr_t>;

Asker asker_of(const std::type_info& key, Describe describe) {
    return {reinterpret_cast<std::uintptr_t>(&key), reinterpret_cast<std::uintptr_t>(describe)};
}

struct TypeTable {
    std::multimap<std::string_view, Type> by_name;  ///< The C++ name.
    std::map<Asker, Type*> by_asker;
};

struct Types {
    std::recursive_mutex mutex;
    TypeTable kept;
    TypeTable unfinished;  ///< The type that is being described, and its parts.

    /// The kept type that each unfinished one turns out to be, if any.
    std::map<const Type*, const Type*> find_twins() {
        std::map<const Type*, const Type*> twins;
        for (const auto& [name, type] : unfinished.by_name) {
            const auto [first, last] = kept.by_name.equal_range(name);
            for (auto known = first; known != last; ++known) {
                if (same_in_memory(known->second, type)) twins.emplace(&type, &known->second);
            }
        }
        return twins;
    }

    /// Keeps the unfinished types that are new, and gives what `root` became. If it throws, none is kept.
    const Type& finish(const Type& root) {
        std::vector<Type*> fresh;
        fresh.reserve(unfinished.by_name.size());
        for (auto& entry : unfinished.by_name) fresh.push_back(&entry.second);
        derive(fresh);
        const auto twins = find_twins();
        const auto settled = [&](const Type* type) { return twins.contains(type) ? twins.at(type) : type; };
        for (Type* type : fresh) {
            for (Part& part : type->parts) part.type = settled(part.type);
        }
        for (const Type* type : fresh) note_ambiguous_text(*type);
        const Type& result = *settled(&root);
        // The asker of a twin is forgotten too: its library may be unloaded, and another take its addresses.
        std::erase_if(unfinished.by_asker, [&](const auto& entry) { return twins.contains(entry.second); });
        std::erase_if(unfinished.by_name, [&](const auto& entry) { return twins.contains(&entry.second); });
        kept.by_name.merge(unfinished.by_name);
        kept.by_asker.merge(unfinished.by_asker);
        return result;
    }
};

Types& types() {
    // Never destroyed: worlds in static storage need their types to the very end.
    static auto& all = *new Types;
    return all;
}

/// Such a value may point to the code of whoever made it, as a `std::function` or a virtual function does.
bool is_opaque(const std::pair<const std::string_view, Type>& entry) { return entry.second.kind >= Kind::object; }

}  // namespace

const Type& intern_type(const std::type_info& key, Describe describe) {
    auto& all = types();
    std::unique_lock lock{all.mutex};
    const Asker asker = asker_of(key, describe);
    for (const TypeTable* table : {&all.kept, &all.unfinished}) {
        if (const auto found = table->by_asker.find(asker); found != table->by_asker.end()) return *found->second;
    }
    const bool outermost = all.unfinished.by_name.empty();
    try {
        Type& type = all.unfinished.by_name.emplace(key.name(), Type{})->second;
        all.unfinished.by_asker.emplace(asker, &type);
        describe(type);
        if (!outermost) return type;
        const bool opaque = std::ranges::any_of(all.unfinished.by_name, is_opaque);
        const auto known = all.kept.by_name.size();
        const Type& result = all.finish(type);
        const bool needs_module = opaque || all.kept.by_name.size() > known;
        lock.unlock();  // The loader has a lock of its own, under which a plugin's variables ask for their types.
        if (needs_module) {
            pin_module(&key);
            pin_module(reinterpret_cast<const void*>(describe));
        }
        return result;
    } catch (...) {
        if (outermost) {
            all.unfinished.by_asker.clear();
            all.unfinished.by_name.clear();
        }
        throw;
    }
}

}  // namespace yore::detail
