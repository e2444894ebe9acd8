#include "storage/codec/dynamic_storage.hpp"

#include "storage/codec/codec.hpp"

namespace yore::detail {
namespace {

DynamicValue& dynamic_value_at(const void* value) { return *static_cast<DynamicValue*>(const_cast<void*>(value)); }

/// Where a member lies if all are inline. Past the last, where they end.
std::size_t inline_offset(const Type& type, std::size_t index) {
    std::size_t offset = 0;
    for (std::size_t i = 0; i < index; ++i) {
        const std::size_t align = i + 1 < type.length ? type.part(i + 1).align : 1;
        offset = (offset + type.part(i).size + align - 1) & ~(align - 1);
    }
    return offset;
}

}  // namespace

void store_as_dynamic_value(Type& type) {
    store_as<DynamicValue>(type);
    // Members come into being as they are filled, so memory follows the bytes read and not what a type claims.
    type.member = [](const Type& of, void* value, std::size_t index) {
        auto& items = dynamic_value_at(value).items;
        while (items.size() <= index) items.emplace_back(of.part(items.size()));
        return items[index].blank();
    };
    type.chosen = [](const void* value) {
        const auto& dynamic_value = dynamic_value_at(value);
        return Choice{dynamic_value.which, dynamic_value.items.empty() ? nullptr : dynamic_value.items[0].address()};
    };
    type.choose = [](const Type& of, void* value, std::size_t index) -> void* {
        auto& dynamic_value = dynamic_value_at(value) = {};
        return index < of.parts.size() ? dynamic_value.items.emplace_back(of.part(dynamic_value.which = index)).blank()
                                       : nullptr;
    };
    type.count = [](const Type& of, const void* value) {
        return dynamic_value_at(value).items.size() / of.parts.size();
    };
    type.clear = [](void* value) { dynamic_value_at(value) = {}; };
    type.each = [](const Type& of, const void* value, ReadElement read) {
        const auto& items = dynamic_value_at(value).items;
        for (std::size_t i = 0; i < items.size(); i += of.parts.size()) {
            read(items[i].address(), of.parts.size() == 2 ? items[i + 1].address() : nullptr);
        }
    };
    type.add = [](const Type& of, void* value, FillElement fill) {
        auto& items = dynamic_value_at(value).items;
        for (const Part& part : of.parts) items.emplace_back(*part.type);
        fill(items[items.size() - of.parts.size()].blank(), of.parts.size() == 2 ? items.back().blank() : nullptr);
        return true;
    };
    type.version = [](const void* value) { return static_cast<unsigned>(dynamic_value_at(value).which); };
    type.save = [](const void* value, ReadItem put) {
        for (const Value& item : dynamic_value_at(value).items) put(*item.type(), item.address());
    };
}

void store_inline_if_small(Type& type) {
    const auto boxed = [](const Part& part) { return part.type->layout.boxed; };
    if (type.length == 0 || type.length > largest_inline || std::ranges::any_of(type.parts, boxed)) return;
    const auto size = inline_offset(type, type.length);
    if (size > largest_inline) return;
    static constexpr std::array by_words{store_as<std::array<std::uint64_t, 1>>, store_as<std::array<std::uint64_t, 2>>,
                                         store_as<std::array<std::uint64_t, 3>>,
                                         store_as<std::array<std::uint64_t, 4>>};
    by_words.at((size - 1) / sizeof(std::uint64_t))(type);
    type.member = [](const Type& of, void* value, std::size_t index) -> void* {
        return static_cast<std::byte*>(value) + inline_offset(of, index);
    };
}

}  // namespace yore::detail
