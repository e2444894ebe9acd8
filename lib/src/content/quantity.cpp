#include "content/quantity.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace yore::detail {

std::optional<Quantity> Quantity::of(std::string_view text) {
    const auto take_to = [&](std::size_t end) {
        const auto word = text.substr(0, end);
        text.remove_prefix(std::min(text.find_first_not_of(' ', word.size()), text.size()));
        return word;
    };
    constexpr std::size_t most_terms = 16;
    Quantity found;
    do {
        const auto amount = nlohmann::json::parse(take_to(text.find_first_not_of("-.0123456789")), nullptr, false);
        const auto unit = take_to(text.find_first_of(" -.0123456789"));
        if (!amount.is_number() || unit.empty() || found.terms_.size() == most_terms) return std::nullopt;
        found.terms_.push_back({amount.get<double>(), std::string{unit}});
    } while (!text.empty());
    return found;
}

Quantity Quantity::times(double factor) const {
    Quantity product = *this;
    for (Term& term : product.terms_) term.amount *= factor;
    return product;
}

Quantity Quantity::plus(const Quantity& more) const {
    Quantity sum = *this;
    for (const Term& term : more.terms_) {
        const auto alike = std::ranges::find(sum.terms_, term.unit, &Term::unit);
        if (alike == sum.terms_.end())
            sum.terms_.push_back(term);
        else
            alike->amount += term.amount;
    }
    return sum;
}

std::string Quantity::text() const {
    std::string all;
    for (const auto& [amount, unit] : terms_) {
        auto digits = fmt::format("{:f}", amount);
        digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.')) digits.pop_back();
        all += fmt::format("{}{} {}", all.empty() ? "" : " ", digits, unit);
    }
    return all;
}

}  // namespace yore::detail
