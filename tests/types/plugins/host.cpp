// usage: host PLUGIN_1 PLUGIN_2 PLUGIN_3

#include <yore/yore.hpp>

#include <dlfcn.h>

#include <cstdlib>
#include <functional>
#include <iostream>

namespace {

/// The plugin is closed again before its values are used.
std::vector<yore::Value> values_from(const char* path) {
    void* plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (plugin == nullptr) std::abort();
    std::vector<yore::Value> values;
    reinterpret_cast<void (*)(std::vector<yore::Value>&)>(dlsym(plugin, "make_values"))(values);
    dlclose(plugin);
    return values;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 4) return 2;
    const auto one = values_from(arguments[1]);
    const auto two = values_from(arguments[2]);
    const auto three = values_from(arguments[3]);
    bool kept = true;
    const auto promise = [&](const char* what, bool holds) {
        if (!holds) std::cerr << "broken: " << what << '\n';
        kept = kept && holds;
    };
    promise("a value outlives its plugin", yore::show(one[0]) == R"({owner: "one", left: 1})");
    promise("structs of one name stay apart", yore::show(two[0]) == R"({owner: "two", left: 2})");
    promise("enums of one name stay apart", yore::show(one[1]) == "north" && yore::show(two[1]) == "north");
    promise("two plugins share a struct that is the same in both", one[0].type() == three[0].type());
    promise("anonymous namespaces stay apart", one[2].type() != three[2].type());
    promise("a function outlives its plugin",
            three[3].as<std::function<int()>>().value_or(std::function<int()>{})() == 3);
    return kept ? 0 : 1;
}
