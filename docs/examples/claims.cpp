#include <yore/conflict/claim.hpp>

int main() {
    const yore::Id orc{1};
    const yore::Id elf{2};
    const yore::Id sword{3};

    const std::vector<yore::Claim<>> claims{{.id = orc, .thing = sword, .strength = 2}, {.id = elf, .thing = sword}};
    const auto awards = yore::settle(claims);  // awards[0].won, and awards[1].by == orc

    return awards[0].won && !awards[1].won && awards[1].by == orc ? 0 : 1;
}
