#include "save/payload/large_values.hpp"

#include "storage/codec/codec.hpp"
#include "storage/packed/byte_patch.hpp"

#include <set>

namespace yore::detail {

std::optional<std::string> LargeValueWriter::large_patch_for(const Variable& variable, const Edit& edit) {
    const Type& type = *variable.type;
    const std::pair key{variable.column_key, edit.entity};
    if (edit.after == nullptr) {
        last_.erase(key);
        return std::nullopt;
    }
    const Packed* packed = variable.packs ? packed_in(edit.after) : nullptr;
    const void* value = value_in(type.layout, edit.after);
    if (!packed && type.kind == Kind::string && static_cast<const std::string*>(value)->size() < large_value)
        return std::nullopt;
    bytes_.clear();
    if (type.holds_grid) {
        if (packed != nullptr && !packed->is_patch && packed->base.get() == value_in(type.layout, edit.before)) {
            bytes_.raw(packed->bytes);
        } else {
            encode(bytes_, type, stored_value(variable, edit.after).address(),
                   stored_value(variable, edit.before).address());
        }
    } else if (packed == nullptr) {
        encode(bytes_, type, value);
        if (bytes_.size() < large_value) return std::nullopt;
    }
    PatchChain& last = last_[key];
    const Box before = std::exchange(last.newest, Box{packed});
    if (packed != nullptr && !type.holds_grid) {
        if (before.get() != nullptr && packed->base.get() == before.get()) {
            apply_patch(last.bytes, packed->bytes);
            return packed->bytes;
        }
        bytes_.raw(bytes_of(*packed));
    }
    auto patch = make_patch(last.bytes, bytes_.view());
    last.bytes = bytes_.view();
    return patch;
}

void LargeValueReader::write(Column& column, const Type& saved, std::uint32_t entity, std::string_view patch) {
    const Variable& variable = *column.variable;
    const Type& type = column.type();
    if (!type.layout.boxed || (variable.per_turn && !type.holds_grid)) malformed("a small value is patched");
    PatchChain& last = last_[{variable.column_key, entity}];
    apply_patch(last.bytes, patch);
    if (&saved == &type && variable.packs && !variable.holds_class && !type.holds_grid) {
        last.extend(patch);
        return column.write(entity, last.newest.cell());
    }
    In in{last.bytes};
    Value value{type};
    decode(in, saved, type, value.blank(), value_in(type.layout, column.cells.find(entity)));
    if (in.left() != 0) malformed("bytes follow a large value");
    column.write(entity, value.cell());
}

void LargeValueReader::finish(Column& column, Turn from) {
    const Cells present = column.cells;
    const auto unpack = [&](std::uint32_t entity, const void* cell) {
        if (cell != nullptr && packed_in(cell) != nullptr)
            column.cells.assign(entity, stored_value(*column.variable, cell).cell());
    };
    if (from == 0) return present.each(unpack);
    std::set<std::uint32_t> written;
    column.stored_edits(column.log.marks_through(from - 1), [&](const Edit& edit) { written.insert(edit.entity); });
    for (const auto entity : written) unpack(entity, present.find(entity));
}

}  // namespace yore::detail
