// When two descriptions are of one type.

#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/types/detail/compiler.hpp>

#include <algorithm>
#include <memory>
#include <set>

namespace yore::detail {
namespace {

using TypePairs = std::set<std::pair<const Type*, const Type*>>;

/// Whether `alike` holds of the two, and of their parts at any depth. Only a struct can hold itself.
bool all_alike(const Type& a, const Type& b, bool (*alike)(const Type&, const Type&), TypePairs& assumed) {
    if (&a == &b) return true;
    if (!alike(a, b)) return false;
    if (a.kind == Kind::record && !assumed.emplace(&a, &b).second) return true;
    return std::ranges::equal(
        a.parts, b.parts, [&](const Part& x, const Part& y) { return all_alike(*x.type, *y.type, alike, assumed); });
}

bool spelled_alike(const Type& a, const Type& b) {
    return a.kind == b.kind && a.length == b.length && a.period_num == b.period_num && a.period_den == b.period_den &&
           a.name == b.name && std::ranges::equal(a.parts, b.parts, {}, &Part::name, &Part::name) &&
           std::ranges::equal(a.enumerators, b.enumerators, {}, &Enumerator::name, &Enumerator::name);
}

/// Libraries may each have their own `type_info` for a type, so names decide. But clang gives one name to the types
/// of two anonymous namespaces, and to two lambdas.
bool same_identity(const std::type_info* a, const std::type_info* b) {
    if (a == b || a == nullptr || b == nullptr) return a == b;
    const std::string_view name = a->name();
    const bool same_name = YORE_TYPE_INFO_BY_ADDRESS ? name == b->name() : *a == *b;
    return same_name && name.find("_GLOBAL__N") == std::string_view::npos && name.find("$_") == std::string_view::npos;
}

bool same_offsets(const Type& a, const Type& b) {
    std::vector<std::byte> room(a.size + a.align);
    void* value = room.data();
    std::size_t size = room.size();
    std::align(a.align, a.size, value, size);
    for (std::size_t i = 0; i < a.length; ++i) {
        if (a.member_of(value, i) != b.member_of(value, i)) return false;
    }
    return true;
}

bool laid_out_alike(const Type& a, const Type& b) {
    return !a.dynamic && !b.dynamic && spelled_alike(a, b) && same_identity(a.identity, b.identity) &&
           a.size == b.size && a.align == b.align && a.layout.boxed == b.layout.boxed && a.underlying == b.underlying &&
           std::ranges::equal(a.enumerators, b.enumerators, {}, &Enumerator::value, &Enumerator::value) &&
           (a.kind != Kind::record || same_offsets(a, b)) &&
           (a.kind != Kind::object || a.version(nullptr) == b.version(nullptr));
}

}  // namespace

bool same_in_saves(const Type& a, const Type& b) {
    TypePairs assumed;
    return all_alike(a, b, spelled_alike, assumed);
}

bool same_in_memory(const Type& a, const Type& b) {
    TypePairs assumed;
    return all_alike(a, b, laid_out_alike, assumed);
}

}  // namespace yore::detail
