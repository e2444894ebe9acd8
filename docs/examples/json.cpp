#include <yore/save/json.hpp>

#include <iostream>
#include <sstream>

int main() {
    std::istringstream text{R"({"entities": [{"health": 95, "position": [1, 2]}]})"};
    const yore::World world = yore::load_json(text);
    yore::save_json(world, std::cout);
    return world.get<yore::Int2>(yore::Id{1}, "position") == yore::Int2{1, 2} ? 0 : 1;
}
