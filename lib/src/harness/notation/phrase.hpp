#pragma once

#include "harness/notation/reading.hpp"

// What follows a colon in the ASCII notation. All of these throw causes, and the caller says where.
namespace yore::detail {

/// Words, taken one at a time.
class Phrase {
public:
    explicit Phrase(std::string_view text) : words_{split_words(text)} {}

    [[nodiscard]] bool done() const { return next_ == words_.size(); }
    [[nodiscard]] std::string_view peek() const { return done() ? "" : words_[next_]; }
    /// `after` is the word that needs this one, for messages.
    std::string_view word(std::string_view after);
    int number(std::string_view after);
    Int2 cell(std::string_view after) { return {number(after), number(after)}; }

private:
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
};

/// The rest of `orders`, such as "right, strength 2".
void read_orders(Unit<Int2, std::string>& unit, Phrase& orders, Teams& teams);

/// Such as "blocked at 0 0 by b".
[[nodiscard]] Expectation<Int2> read_outcome(std::string id, Phrase phrase);

}  // namespace yore::detail
