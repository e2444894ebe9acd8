#include "support/catch.hpp"

#include <yore/storage/detail/tape.hpp>

#include <cstring>

using yore::detail::Chunk;
using yore::detail::Tape;

namespace {

void push_numbers(Tape& tape, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        tape.reserve();
        const auto number = tape.end();
        std::memcpy(tape.push(), &number, sizeof number);
    }
}

bool holds_its_numbers(const Tape& tape) {
    for (auto i = tape.begin(); i < tape.end(); ++i) {
        if (std::memcmp(tape[i], &i, sizeof i) != 0) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("a tape keeps its items through slabs of every size, and back out of them") {
    Tape tape{40, Chunk::no_box};
    push_numbers(tape, 400'000);  // 16 MB, and slabs are huge from 10.
    const Tape copy{tape};
    REQUIRE(holds_its_numbers(tape));

    tape.skip_to(399'000);
    tape.free_skipped();
    push_numbers(tape, 10'000);

    CHECK(tape.size() == 11'000);
    CHECK(holds_its_numbers(tape));
    CHECK(copy.size() == 400'000);
    CHECK(holds_its_numbers(copy));
}
