#include "content/prefab_update.hpp"

#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "world/access.hpp"

namespace yore::detail {
namespace {

/// The default that the entity's kind gives it for a variable, if any.
Value default_of_kind(const Draft& next, Id id, const Variable& variable) {
    const Declaration* declared = next.schema().find(variable);
    const auto is_of = [&](const Variable* kind) { return Access::state(next).cell(id, *kind) != nullptr; };
    return declared != nullptr && std::ranges::any_of(declared->needed_by, is_of) ? declared->default_value : Value{};
}

bool same_contents(const Type& type, const void* a, const void* b) {
    return canonical_bytes(type, a) == canonical_bytes(type, b);
}

void assign_part(const Type& type, void* to, const void* from) {
    Out bytes;
    encode(bytes, type, from);
    In in{bytes.view()};
    decode(in, type, type, to);
}

}  // namespace

PrefabUpdate::PrefabUpdate(PrefabMark before, const Ent& prefab, const Draft& next, const VariablesByKey& variables)
    : before_{std::move(before)}, after_{PrefabMark::parse(prefab.at(prefab_mark()))} {
    const auto namesakes = [&](Key key) {
        std::vector<const Variable*> found;
        for (auto [at, last] = variables.equal_range(key); at != last; ++at) found.push_back(at->second);
        return found;
    };
    for (auto& [given, value] : fields_of(prefab)) {
        if (!given->type->savable) continue;
        const Variable& variable = variable_in(Access::state(next), *given);
        if (variable.type != given->type) value = convert(*given->type, value.address(), *variable.type);
        Field field{PrefabMark::key_of(variable.name), {}, &variable, std::move(value)};
        field.namesakes = namesakes(field.key);
        std::erase_if(field.namesakes, [&](const Variable* other) { return other->column_key == variable.column_key; });
        // A value that is the same may yet have to move to another type.
        if (field.namesakes.empty() && is_untouched(field.key, *variable.type, field.value.address(), nullptr))
            continue;
        field.namesakes.insert(field.namesakes.begin(), &variable);
        fields_.push_back(std::move(field));
    }
    for (const auto& [key, digest] : before_.digests) {
        if (!after_.find(key)) fields_.push_back({key, namesakes(key)});
    }
    usual_mark_ = mark_keeping();
}

bool PrefabUpdate::is_untouched(Key key, const Type& type, const void* value, const void* unset) const {
    const auto given = before_.find(key);
    if (!given) return unset != nullptr && same_contents(type, value, unset);
    if (*given != PrefabMark::digest_of(type, value)) return false;
    if (!PrefabMark::is_taken_by_member(type)) return true;
    const Value blank{type};
    for (std::size_t i = 0; i < type.length; ++i) {
        if (!is_untouched(PrefabMark::key_of(key, type.parts[i].name), type.part(i), type.member_of(value, i),
                          type.member_of(blank.address(), i)))
            return false;
    }
    return true;
}

void PrefabUpdate::keep_digests(Key key, const Type* type) {
    kept_.push_back(key);
    for (std::size_t i = 0; type != nullptr && PrefabMark::is_taken_by_member(*type) && i < type->length; ++i)
        keep_digests(PrefabMark::key_of(key, type->parts[i].name), &type->part(i));
}

void PrefabUpdate::merge_members(Key key, const Type& type, void* merged, const void* fresh) {
    const Value blank{type};
    for (std::size_t i = 0; i < type.length; ++i) {
        const Key inner = PrefabMark::key_of(key, type.parts[i].name);
        const Type& part = type.part(i);
        void* member = type.member(type, merged, i);
        if (is_untouched(inner, part, member, type.member_of(blank.address(), i))) {
            assign_part(part, member, type.member_of(fresh, i));
        } else if (PrefabMark::is_taken_by_member(part)) {
            merge_members(inner, part, member, type.member_of(fresh, i));
        } else if (same_contents(part, member, type.member_of(fresh, i))) {
            keep_digests(inner, &part);
        }
    }
}

bool PrefabUpdate::replace_outdated(Draft& next, Id id, const Field& field) {
    const void* cell = field.outdated ? Access::state(next).cell(id, *field.variable) : nullptr;
    if (cell == nullptr || std::memcmp(cell, field.outdated.cell(), field.variable->type->layout.size) != 0)
        return false;
    Access::write_living(next, id, *field.variable, field.value.cell());
    return true;
}

bool PrefabUpdate::update(Draft& next, Id id, Field& field) {
    const auto cell_of = [&](const Variable* variable) { return Access::state(next).cell(id, *variable); };
    const auto found = std::ranges::find_if(field.namesakes, cell_of);
    if (found == field.namesakes.end()) {
        const bool is_new = field.value && !before_.find(field.key);
        if (is_new) Access::write(next, id, *field.variable, field.value.cell());
        if (!field.value) keep_digests(field.key, nullptr);
        return is_new;
    }
    const Variable& held = **found;
    const Type& type = *held.type;
    const Value present{type, cell_of(&held)};
    const Value fallback = default_of_kind(next, id, held);
    Value wanted = field.value ? field.value : fallback;
    const bool untouched = is_untouched(field.key, type, present.address(), fallback.address());
    if (!untouched) {
        if (&held != field.variable || !PrefabMark::is_taken_by_member(type) || !before_.find(field.key)) {
            if (!field.value || after_.holds(field.key, type, present.address())) keep_digests(field.key, &type);
            return false;
        }
        wanted = convert(type, present.address(), type);
        merge_members(field.key, type, wanted.blank(), field.value.address());
        put_in_order(type, wanted.blank());
    }
    const Variable& target = field.value ? *field.variable : held;
    if (&target == &held && wanted && same_value(type, present.cell(), wanted.cell())) return false;
    if (untouched && &held == field.variable && !fallback) field.outdated = present;
    if (&target != &held) Access::write(next, id, held, nullptr);
    Access::write(next, id, target, wanted.cell());
    return true;
}

Value PrefabUpdate::mark_keeping() const {
    PrefabMark made = after_;
    for (const Key key : kept_) {
        made.digests.erase(key);
        if (const auto old = before_.find(key)) made.digests[key] = *old;
    }
    return made.digests != before_.digests ? Value::of(made.text()) : Value{};
}

bool PrefabUpdate::apply(Draft& next, Id id) {
    kept_.clear();
    bool changed = false;
    for (Field& field : fields_) changed = replace_outdated(next, id, field) || update(next, id, field) || changed;
    const Value* mark = &usual_mark_;
    if (!kept_.empty()) {
        const auto [other, fresh] = other_marks_.try_emplace(kept_);
        if (fresh) other->second = mark_keeping();
        mark = &other->second;
    }
    if (*mark) Access::write_living(next, id, prefab_mark().variable(), mark->cell());
    return changed;
}

}  // namespace yore::detail
