// The order of unordered containers, which must not show how they were built, or that they were saved and loaded.

#include "storage/codec/codec.hpp"

#include <exception>
#include <new>

namespace yore::detail {
namespace {

std::vector<ElementView> in_canonical_order(const Type& type, const void* value) {
    struct Encoded {
        ElementView element;
        std::size_t start;
        std::size_t size;
    };
    Out bytes;
    std::vector<Encoded> encoded;
    encoded.reserve(type.count(type, value));
    type.each(type, value, [&](const void* first, const void* second) {
        const auto start = bytes.size();
        encode_canonical(bytes, type.part(0), first);
        if (type.kind == Kind::hash_multimap) encode_canonical(bytes, type.part(1), second);
        encoded.push_back({{first, second}, start, bytes.size() - start});
    });
    std::ranges::sort(encoded, {}, [&](const Encoded& one) { return bytes.view().substr(one.start, one.size); });
    std::vector<ElementView> elements;
    elements.reserve(encoded.size());
    for (const Encoded& one : encoded) elements.push_back(one.element);
    return elements;
}

/// The outer container comes first, since rebuilding it copies the inner ones.
void order_within(const Type& type, const void* value, int depth) {
    if (!type.may_hold_unordered || !type.savable || value == nullptr || depth == deepest_value) return;
    const auto order_part = [&](const Type& part, const void* held) { order_within(part, held, depth + 1); };
    if (type.rebuild != nullptr) type.rebuild(const_cast<void*>(value), in_canonical_order(type, value));
    if (type.kind == Kind::object) {
        type.save(value, order_part);
    } else if (type.has_choice()) {
        if (const auto [index, held] = type.chosen(value); held != nullptr) order_part(type.part(index), held);
    } else if (type.has_members()) {
        for (std::size_t i = 0; i < type.length; ++i) order_part(type.part(i), type.member_of(value, i));
    } else if (std::ranges::any_of(type.parts, [](const Part& part) { return part.type->may_hold_unordered; })) {
        type.each(type, value, [&](const void* first, const void* second) {
            order_part(type.part(0), first);
            if (second != nullptr) order_part(type.part(1), second);
        });
    }
}

}  // namespace

void put_in_order(const Type& type, void* value) {
    try {
        order_within(type, value, 0);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): saving or hashing the value will throw the same
    }
}

}  // namespace yore::detail
