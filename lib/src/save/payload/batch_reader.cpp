#include "save/payload/batch.hpp"
#include "storage/codec/codec.hpp"

namespace yore::detail {

const Batch& BatchReader::read(const Type& saved, const Column& column, std::uint32_t count,
                               std::optional<std::uint32_t> first) {
    boxes_.clear();
    batch_.count = count;
    for (std::uint32_t i = 0; column.type().holds_grid && i < count; ++i)
        before_[i] = first ? column.cells.find(*first + i) : nullptr;
    fill(saved, column);
    return batch_;
}

void BatchReader::fill(const Type& saved, const Column& column) {
    const Type& type = column.type();
    if (saved.kind == Kind::tag && type.kind == Kind::tag) {
        const auto zeros = in_.raw(batch_.count);
        if (std::ranges::count(zeros, 0) != std::ssize(zeros)) malformed("a tag is out of range");
        return;
    }
    const bool strings = packed_ && saved.kind == Kind::string;
    if (strings && type.kind == Kind::string) {
        for (std::size_t i = 0; i < batch_.count; ++i) {
            auto& [text, box] = string();
            if (box == nullptr) box = boxes_.emplace_back(Value::of(std::string{text}, column.cells.pool())).address();
            poke(batch_.cell(type.layout, i), box);
        }
        return;
    }
    const bool planes = packed_ && FlatRows::suit(saved, batch_.count);
    if (planes && &saved == &type && !type.scalars.empty()) {
        return read_planes(in_, {type.scalars, type.size}, batch_.cells.data(), batch_.count);
    }
    if (!strings && !planes) return one_by_one(in_, saved, type);
    // Only `decode` knows how to convert, and how to fill a box.
    Out values;
    if (planes) FlatRows{saved}.unpack(in_, batch_.count, values);
    for (std::size_t i = 0; strings && i < batch_.count; ++i) values.text(string().text);
    In unpacked{values.view()};
    one_by_one(unpacked, saved, type);
}

void BatchReader::one_by_one(In& in, const Type& saved, const Type& type) {
    for (std::size_t i = 0; i < batch_.count; ++i) {
        void* value = batch_.cell(type.layout, i);
        if (type.layout.boxed) {
            poke(batch_.cell(type.layout, i), value = boxes_.emplace_back(type).blank());
        } else {
            type.construct(value);
        }
        decode(in, saved, type, value, type.holds_grid ? value_in(type.layout, before_[i]) : nullptr);
    }
}

BatchReader::Spelled& BatchReader::string() {
    const auto code = in_.number();
    if (code % 2 == 1) {
        if (code / 2 >= spelled_.size()) malformed("a string repeats one that was never spelled");
        return spelled_[static_cast<std::size_t>(code / 2)];
    }
    const Spelled fresh{in_.raw(code / 2)};
    return fresh.text.size() <= longest_repeated_string ? spelled_.emplace_back(fresh) : long_string_ = fresh;
}

}  // namespace yore::detail
