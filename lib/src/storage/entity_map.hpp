#pragma once

#include <yore/storage/detail/page.hpp>

#include <vector>

namespace yore::detail {

/// A number for each entity that one pass over a log meets: a hash table in which neighbours stay neighbours.
class EntityMap {
public:
    /// It has room for so many before it first grows.
    explicit EntityMap(std::size_t expected) : entries_(std::bit_ceil(std::max<std::size_t>(expected * 2, 64))) {}

    /// 0 for an entity that is new. Good until the next call.
    std::uint32_t& operator[](std::uint32_t entity) {
        Entry* entry = &find(entity);
        if (entry->entity == entity) return entry->number;
        if (++count_ * 2 > entries_.size()) {
            for (const Entry& old : std::exchange(entries_, std::vector<Entry>(entries_.size() * 4))) {
                if (old.entity != no_key) find(old.entity) = old;
            }
            entry = &find(entity);
        }
        entry->entity = entity;
        return entry->number;
    }

private:
    struct Entry {
        std::uint32_t entity = no_key;
        std::uint32_t number = 0;
    };

    Entry& find(std::uint32_t entity) {
        for (std::size_t place = entity;; place += mix(entity) | 1U) {
            Entry& entry = entries_[place & (entries_.size() - 1)];
            if (entry.entity == entity || entry.entity == no_key) return entry;
        }
    }

    std::vector<Entry> entries_;
    std::size_t count_ = 0;
};

}  // namespace yore::detail
