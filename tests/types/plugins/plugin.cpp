// Built three times. Each build has its own types of the same names and sizes, but the third's are the first's.

#include <yore/yore.hpp>

#include <functional>

struct Charge {
#if PLUGIN == 2
    int left = 2;
    std::string owner = "two";
#else
    std::string owner = "one";
    int left = 1;
#endif
};
YORE_STRUCT(Charge, owner, left);

enum class Side { north = PLUGIN % 2, south = 1 - (PLUGIN % 2) };
YORE_ENUM(Side, north, south);

namespace {

struct Handle {
    std::function<int()> call;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] void make_values(std::vector<yore::Value>& values) {
    values.push_back(yore::Value::of(Charge{}));
    values.push_back(yore::Value::of(Side::north));
    values.push_back(yore::Value::of(Handle{}));
    values.push_back(yore::Value::of(std::function<int()>{[] { return PLUGIN; }}));
}
