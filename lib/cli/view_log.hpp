#pragma once

// A variable's log in the layout that inspector/save.js reads: flat arrays of numbers that need no parsing, and each
// distinct value once.

#include <yore/storage/detail/column.hpp>

#include <span>
#include <unordered_map>

namespace yore::cli {

/// Gives keys the numbers from 0 up, in the order in which they are first met.
template <class Key>
class Numbering {
public:
    explicit Numbering(const Key& first) { number(first); }

    std::uint32_t number(const Key& key) {
        const auto [found, fresh] = numbers_.try_emplace(key, static_cast<std::uint32_t>(keys_.size()));
        if (fresh) keys_.push_back(key);
        return found->second;
    }
    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

private:
    std::unordered_map<Key, std::uint32_t> numbers_;
    std::vector<Key> keys_;
};

/// What the logs of a save refer to by number.
struct ViewTables {
    Numbering<std::uint32_t> ids{global.number()};
    Numbering<std::string_view> causes{""};
    Numbering<const detail::Type*> types{&detail::type_of<Tag>()};
};

/// A JSON string: a digit for the fewest bytes that hold any of the numbers, then all of them in base64.
[[nodiscard]] std::string packed_numbers(std::span<const std::uint32_t> numbers);

/// A JSON object. The column must outlive `tables`.
[[nodiscard]] std::string packed_log(const detail::Column& column, ViewTables& tables);

}  // namespace yore::cli
