#include "save/payload/batch.hpp"
#include "storage/codec/codec.hpp"

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/mix.hpp>

namespace yore::detail {
namespace {

void encode_each(Out& out, const Type& type, const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) encode(out, type, value_in(type.layout, batch.cell(type.layout, i)));
}

}  // namespace

void BatchWriter::write(const Type& type, const Batch& batch) {
    if (type.kind == Kind::tag) return out_.reach(std::fill_n(out_.room(batch.count), batch.count, 0));
    if (type.kind == Kind::string) return strings(batch);
    if (!FlatRows::suit(type, batch.count)) return encode_each(out_, type, batch);
    if (!type.scalars.empty()) return write_planes(out_, {type.scalars, type.size}, batch.cells.data(), batch.count);
    Out values;
    encode_each(values, type, batch);
    FlatRows{type}.pack(In{values.view()}, batch.count, out_);
}

void BatchWriter::strings(const Batch& batch) {
    // In three passes, so that the processor fetches many boxes, and then many texts, at once.
    std::array<const std::string*, largest_batch> texts;
    std::array<std::uint32_t, largest_batch> hashes;
    for (std::size_t i = 0; i < batch.count; ++i) {
        texts[i] = &read_cell<std::string>(batch.cell(layout_of<std::string>, i));
        YORE_PREFETCH(texts[i]->data());
        YORE_PREFETCH(texts[i]->data() + texts[i]->size());
    }
    // Entities of one prefab share a box, which is then hashed once.
    std::array<std::pair<const std::string*, std::uint32_t>, 32> recent{};
    for (std::size_t i = 0; i < batch.count; ++i) {
        auto& [box, hash] = recent[(reinterpret_cast<std::uintptr_t>(texts[i]) * golden_gamma) >> 59U];
        if (std::exchange(box, texts[i]) != texts[i])
            hash = static_cast<std::uint32_t>(hash_bytes(std::string_view{*box}.substr(0, longest_repeated_string)));
        hashes[i] = hash;
    }
    make_room(batch.count);
    const std::span places{places_};
    for (std::size_t i = 0; i < batch.count; ++i) {
        const std::string_view text = *texts[i];
        auto& place = places[hashes[i] & (places.size() - 1)];
        if (place < spelled_.size() && spelled_[place].hash == hashes[i] &&
            (spelled_[place].text == text.data() ||
             std::string_view{spelled_[place].text, spelled_[place].size} == text)) {
            out_.number(((forgotten_ + place) * 2) + 1);
            continue;
        }
        out_.number(std::uint64_t{text.size()} * 2);
        out_.raw(text);
        if (text.size() > longest_repeated_string) continue;
        place = static_cast<std::uint16_t>(spelled_.size());
        spelled_.push_back({text.data(), static_cast<std::uint32_t>(text.size()), hashes[i]});
    }
}

void BatchWriter::make_room(std::size_t count) {
    constexpr std::size_t most_remembered = 1U << 14U;
    constexpr std::size_t places_for_each = 16;
    if (spelled_.size() + count > most_remembered) forgotten_ += std::exchange(spelled_, {}).size();
    const auto wanted = std::min((spelled_.size() + count) * places_for_each, most_remembered * 4);
    if (wanted <= places_.size()) return;
    places_.assign(std::bit_ceil(wanted), UINT16_MAX);
    for (std::size_t i = 0; i < spelled_.size(); ++i)
        places_[spelled_[i].hash & (places_.size() - 1)] = static_cast<std::uint16_t>(i);
}

}  // namespace yore::detail
