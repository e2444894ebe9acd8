#include <yore/storage/tape.hpp>
#include <yore/types/error.hpp>
#include <yore/types/value.hpp>

namespace yore::detail {

Chunk* Chunk::make(std::uint8_t stride, std::uint8_t box_at) {
    auto* chunk = ::new (::operator new(sizeof(Chunk) + (std::size_t{fan} * stride))) Chunk;
    chunk->stride = stride;
    chunk->box_at = box_at;
    if (box_at != no_box) std::memset(chunk->item(0), 0, std::size_t{fan} * stride);
    return chunk;
}

Chunk* Chunk::copy(std::uint32_t count) const {
    Chunk* twin = make(stride, box_at);
    std::memcpy(twin->item(0), item(0), std::size_t{count} * stride);
    for (std::uint32_t i = 0; box_at != no_box && i < count; ++i) retain_box(box(i));
    return twin;
}

void Chunk::free(Counted* chunk) noexcept {
    const auto& items = *static_cast<Chunk*>(chunk);
    for (std::uint32_t i = 0; items.box_at != no_box && i < fan; ++i) {
        if (items.box(i) != nullptr) release_box(items.box(i));
    }
    ::operator delete(chunk);
}

Tape::Tape(std::size_t stride, std::uint8_t box_at) noexcept
    : stride_{static_cast<std::uint8_t>(stride)}, box_at_{box_at} {}

Tape::Tape(const Tape& other)
    : end_{other.end_},
      room_{other.room_},
      begin_{other.begin_},
      stride_{other.stride_},
      box_at_{other.box_at_},
      full_{other.full_} {
    if (other.tail_ != nullptr) tail_ = other.tail_->copy(end_ + fan - room_);
}

Tape::~Tape() {
    if (tail_ != nullptr) Chunk::free(tail_);
}

void Tape::grow() {
    if (room_ > UINT32_MAX - (4 * fan)) {
        throw Error{"one variable holds 4 billion changes, which is the limit; prune the world with yore::Keep"};
    }
    Chunk* fresh = Chunk::make(stride_, box_at_);
    if (tail_ != nullptr) {
        try {
            full_.put((room_ / fan) - 1, tail_);
        } catch (...) {
            Chunk::free(fresh);
            throw;
        }
    }
    tail_ = fresh;
    room_ += fan;
}

void Tape::reopen() {
    const auto key = (end_ / fan) - 1;
    auto* last = static_cast<Chunk*>(full_.sole(key));
    if (last != nullptr) {
        last->retain();
    } else {
        last = chunk(end_ - 1).copy(fan);
    }
    try {
        full_.erase(key);
    } catch (...) {
        Chunk::free(last);  // Only a shared path allocates, so this is the copy.
        throw;
    }
    Chunk::free(std::exchange(tail_, last));
    room_ -= fan;
}

void Tape::pop() noexcept {
    --end_;
    if (box_at_ != Chunk::no_box) release_box(std::exchange(tail_->box(end_), nullptr));
}

void Tape::free_skipped() {
    for (auto key = full_.next(0); key < begin_ / fan; key = full_.next(key + 1)) full_.erase(key);
}

}  // namespace yore::detail
