#include "tools/built.hpp"

namespace game {

TEST_CASE("an AnyEvent and an Event of one name and type are one kind") {
    const yore::Event<int> typed{"noise"};
    const yore::AnyEvent untyped{"noise", i32_type()};
    const auto noisy = [](auto emit) {
        return World{}.step([&](Draft& next) {
            for (int n = 0; n < 100; ++n) {
                next.because(std::to_string(n / 2));
                emit(next, n);
            }
        });
    };
    const World one = noisy([&](Draft& next, int n) { typed.emit(next, n); });
    const World other = noisy([&](Draft& next, int n) { untyped.emit(next, number_value(n)); });

    CHECK(one.hash() == other.hash());
    CHECK(typed.in(other) == typed.in(one));
    CHECK(untyped.in(one, 1).at(99).as<int>() == 99);
    CHECK_THROWS_AS(one.step([&](Draft& next) { untyped.emit(next, text_value("bang")); }), TypeMismatch);
}

}  // namespace game
