#include "types/registry.hpp"

#include <yore/types/text.hpp>

#include <mutex>

namespace yore::detail {
namespace {

struct Namesakes {
    std::vector<const Variable*> variables;
    bool loaded = false;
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

const Variable& add_variable(std::string_view name, const Type& type) {
    auto& known = variables();
    const std::scoped_lock lock{known.mutex};
    auto& namesakes = known.by_name[std::string{name}];
    const Variable* found = nullptr;
    for (const auto* variable : namesakes.variables) {
        if (same_in_memory(*variable->type, type)) found = variable;
    }
    if (found == nullptr) {
        auto& fresh = known.all.emplace_back();
        fresh.name = name;
        fresh.type = &type;
        fresh.slot = static_cast<std::uint32_t>(known.all.size() - 1 + first_user_slot);
        fresh.namesake_loaded = namesakes.loaded;
        namesakes.variables.push_back(found = &fresh);
        if (is_fleeting(fresh))
            newest_fleeting = &known.spelled.emplace_back(Spelling{&type, found, fleeting_variables()});
    }
    auto& bucket = spellings[spelling_bucket(name)];
    bucket.store(&known.spelled.emplace_back(Spelling{&type, found, bucket.load()}), std::memory_order_release);
    return *found;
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

void note_loaded(const Variable& loaded) {
    auto& known = variables();
    const std::scoped_lock lock{known.mutex};
    auto& namesakes = known.by_name[loaded.name];
    namesakes.loaded = true;
    for (const auto* variable : namesakes.variables) {
        if (variable != &loaded) variable->namesake_loaded = true;
    }
}

bool comes_before(const Variable& a, const Variable& b) {
    return std::tie(a.name, a.type->tag) < std::tie(b.name, b.type->tag);
}

}  // namespace yore::detail
