#include "storage/packed/packed.hpp"

#include "storage/codec/codec.hpp"
#include "storage/packed/byte_patch.hpp"
#include "storage/packed/round_trip.hpp"

namespace yore::detail {
namespace {

/// Each value with a class must be shown to survive packing, which is worth its time only from this many bytes on.
constexpr std::size_t large_value_with_class = 4U << 10U;
/// A grid that stays whole shares all but one path of its trie, so this many edits are packed between two.
constexpr std::size_t longest_grid_chain = 64;
/// What a packed box takes besides its bytes.
constexpr std::size_t packed_overhead = 80;

/// What an entity's next large value is packed against.
struct PackBase {
    PatchChain chain;
    Value grid_value;  ///< With a grid in the type, the value that `chain.newest` stands for.
    Value anchor;      ///< If that is a patch, the whole value at the start of its chain.
};

Box make_packed(const Box& base, std::string_view bytes, bool is_patch = true) {
    return Box{Value::of(Packed{base, std::string{bytes}, is_patch}).address()};
}

/// Those from after `known`, or else from the chain's start, up to `last`.
std::vector<const Packed*> chain_to(const Packed& last, const Packed* known) {
    std::vector<const Packed*> chain;
    for (const Packed* link = &last; link != nullptr && link != known; link = packed_in(link->base.cell()))
        chain.push_back(link);
    std::ranges::reverse(chain);
    return chain;
}

Value decoded(const Type& type, std::string_view bytes, const Value& base) {
    Value value{type};
    In in{bytes};
    decode(in, type, type, value.blank(), base.address());
    if (in.left() != 0) malformed("bytes follow a large value");
    return value;
}

/// What the value's bytes come to without its grids' cells.
std::size_t size_beside_grids(const Value& value) {
    Out out;
    encode(out, *value.type(), value.address(), value.address());
    return out.size();
}

std::optional<PackBase> pack_grid(const Value& value, const PackBase* before) {
    PackBase made{.grid_value = value};
    made.chain.newest = Box{value.address()};
    if (before == nullptr || (!before->anchor && before->chain.cost == longest_grid_chain)) return made;
    const PatchChain& chain = before->chain;
    const Value& base = before->anchor ? before->anchor : before->grid_value;
    Out out;
    encode(out, *value.type(), value.address(), base.address());
    if (!before->anchor && out.size() < large_value) {
        made.chain = {{}, make_packed(chain.newest, out.view(), false), chain.cost + 1};
        return made;
    }
    // An edit that is large for what lies beside the grids, such as a list, is patched. Cells are shared already.
    if (!before->anchor && chain.cost != 0) return made;
    if (out.size() > 2 * (before->anchor ? chain.bytes.size() : size_beside_grids(value))) return made;
    const auto patch = make_patch(chain.bytes, out.view());
    const auto cost = before->anchor ? chain.cost + patch.size() + packed_overhead : 0;
    if (cost > out.size()) return made;
    made.chain = {std::string{out.view()}, make_packed(chain.newest, patch), cost};
    made.anchor = base;
    return made;
}

std::optional<PackBase> pack_bytes(const Value& value, const PackBase* before, bool holds_class) {
    const auto least = holds_class ? large_value_with_class : large_value;
    Out out;
    encode(out, *value.type(), value.address());
    if (out.size() < least + (value.type()->kind == Kind::string ? 2 : 0)) return std::nullopt;  // Less its length.
    if (holds_class && !survives_round_trip(value, out.view())) return std::nullopt;
    PackBase made{{std::string{out.view()}}};
    if (before != nullptr)
        std::tie(made.chain.newest, made.chain.cost) = std::tie(before->chain.newest, before->chain.cost);
    made.chain.extend(make_patch(before != nullptr ? std::string_view{before->chain.bytes} : "", out.view()));
    return made;
}

}  // namespace

const Packed* packed_in(const void* cell) {
    const void* box = value_in(layout_of<Packed>, cell);
    return box != nullptr && head_of(box).type == &type_of<Packed>() ? static_cast<const Packed*>(box) : nullptr;
}

void PatchChain::extend(std::string_view patch) {
    cost += patch.size() + packed_overhead;
    if (cost > bytes.size() || newest.get() == nullptr) {
        newest = make_packed({}, make_patch({}, bytes));
        cost = 0;
    } else {
        newest = make_packed(newest, patch);
    }
}

std::string bytes_of(const Packed& packed) {
    std::string bytes;
    for (const Packed* link : chain_to(packed, nullptr)) apply_patch(bytes, link->bytes);
    return bytes;
}

Value RecentlyUnpacked::value_of(const void* cell) {
    const Packed* packed = packed_in(cell);
    if (packed == nullptr) return {type_, cell};
    if (packed == packed_) return value_;
    const auto chain = chain_to(*packed, packed_);
    const Box& base = chain.front()->base;
    if (std::exchange(packed_, nullptr) != base.get() || base.get() == nullptr) {
        bytes_.clear();
        value_ = anchor_ = type_.holds_grid ? Value{type_, base.cell()} : Value{};
    }
    for (const Packed* link : chain) {
        if (link->is_patch) {
            apply_patch(bytes_, link->bytes);
        } else {
            value_ = decoded(type_, link->bytes, value_);
        }
    }
    if (packed->is_patch) value_ = decoded(type_, bytes_, anchor_);
    packed_ = packed;
    return value_;
}

void pack(Column& column, Record& record, Callback<void(const PackedOriginal&)> keep) noexcept try {
    const Type& type = column.type();
    auto& box = *reinterpret_cast<const void**>(record.cell(column.layout()));
    if (packed_in(record.old(column.layout())) != nullptr) return;
    const Value original{type, record.old(column.layout())};
    const void* known = column.extras ? column.extras->pack_bases.find(record.entity()) : nullptr;
    const auto* before = static_cast<const PackBase*>(value_in(layout_of<PackBase>, known));
    auto made =
        type.holds_grid ? pack_grid(original, before) : pack_bytes(original, before, column.variable->holds_class);
    const Box stored = made ? made->chain.newest : Box{box};
    if (made) keep({stored.get() != box ? Value{type_of<Packed>(), stored.cell()} : Value{}, original});
    if (made && !record.erases()) {
        column.own_extras().pack_bases.assign(record.entity(), Value::of(*std::move(made)).cell());
    } else if (before != nullptr) {
        column.own_extras().pack_bases.assign(record.entity(), nullptr);
    }
    retain_box(stored.get());
    release_box(std::exchange(box, stored.get()));
} catch (...) {
    return;  // There is no memory for it, or it cannot be saved, so it stays whole.
}

}  // namespace yore::detail
