#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace yore::detail {

/// Numbers with units, such as `250 ml` or `1 h 30 m`. It converts no unit, and so needs to know none.
class Quantity {
public:
    /// Nothing if the text is not one.
    [[nodiscard]] static std::optional<Quantity> of(std::string_view text);

    [[nodiscard]] Quantity times(double factor) const;
    /// `1 kg` and `-75 g` give `1 kg -75 g`.
    [[nodiscard]] Quantity plus(const Quantity& more) const;
    /// To six places.
    [[nodiscard]] std::string text() const;

private:
    struct Term {
        double amount;
        std::string unit;
    };

    std::vector<Term> terms_;
};

}  // namespace yore::detail
