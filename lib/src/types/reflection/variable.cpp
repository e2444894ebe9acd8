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
            if (loaded.empty() || named == warned.end() || std::ranges::count(loaded, variable) > 0 ||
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
    std::deque<Spelling> spelled;
    std::map<std::string, Namesakes, std::less<>> by_name;
    std::vector<const Type& (*)()> enrolled;
};

Variables& variables() {
    // Never destroyed: worlds in static storage need their variables to the very end.
    static auto& all = *new Variables;
    return all;
}

constinit std::atomic<const Spelling*> newest_fleeting{nullptr};

}  // namespace

const Spelling* fleeting_variables() { return newest_fleeting.load(std::memory_order_acquire); }

constinit std::array<std::atomic<const Spelling*>, std::size_t{1} << spelling_bits> spellings{};

std::string Variable::label() const { return quote(name) + " (" + printable(type->tag) + ")"; }

const Variable& saved_variable(std::string_view name, const Type& type) {
    auto& known = variables();
    const std::scoped_lock lock{known.mutex};
    auto& namesakes = known.by_name[std::string{name}];
    for (const auto* variable : namesakes.variables) {
        if (same_in_memory(*variable->type, type)) return *variable;
    }
    const auto slot = static_cast<std::uint32_t>(known.all.size() + first_user_slot);
    const auto& fresh = known.all.emplace_back(Variable{std::string{name}, &type, slot});
    if (is_fleeting(fresh))
        newest_fleeting = &known.spelled.emplace_back(Spelling{&type, &fresh, fleeting_variables()});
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
        auto& bucket = spellings[spelling_bucket(name)];
        bucket.store(&known.spelled.emplace_back(Spelling{&type, &variable, bucket.load()}), std::memory_order_release);
    }
    for (const auto& message : messages) warn(message);
    return variable;
}

std::string only_saved_as(const Variable& saved, const Variable& wanted) {
    return "the save has " + quote(saved.name) + " only as " + printable(structure(*saved.type)) + ", so " +
           wanted.label() + " reads as absent";
}

bool enrol(const Type& (*type)()) noexcept {
    auto& known = variables();
    const std::scoped_lock lock{known.mutex};
    known.enrolled.push_back(type);
    return true;
}

const Type* program_type(std::string_view name, const Type& saved) {
    auto& known = variables();
    const std::scoped_lock lock{known.mutex};
    // Two C++ types can share a tag. One that has been used with this name wins, then one of the same structure.
    const Type* best = nullptr;
    const auto consider = [&](const Type& type) {
        if (type.carried || !type.savable || type.tag != saved.tag) return;
        if (best == nullptr || (structure(*best) != structure(saved) && structure(type) == structure(saved)))
            best = &type;
    };
    if (const auto found = known.by_name.find(name); found != known.by_name.end()) {
        for (const auto* variable : found->second.variables) consider(*variable->type);
    }
    if (best != nullptr) return best;
    for (const auto type : known.enrolled) consider(type());
    return best;
}

void note_loaded(std::span<const Variable* const> loaded) {
    std::vector<std::string> messages;
    {
        auto& known = variables();
        const std::scoped_lock lock{known.mutex};
        for (const auto* variable : loaded) known.by_name[variable->name].loaded.clear();
        for (const auto* variable : loaded) known.by_name[variable->name].loaded.push_back(variable);
        for (const auto* variable : loaded) known.by_name[variable->name].find_mismatches(messages);
    }
    for (const auto& message : messages) warn(message);
}

bool comes_before(const Variable& a, const Variable& b) {
    return std::tie(a.name, a.type->tag) < std::tie(b.name, b.type->tag);
}

}  // namespace yore::detail
