#include "storage/codec/member_defaults.hpp"

#include "storage/codec/codec.hpp"

#include <map>
#include <mutex>

namespace yore::detail {
namespace {

struct MemberDefaults {
    std::mutex mutex;
    std::map<std::pair<const Type*, std::size_t>, Value> by_member;
};

MemberDefaults& member_defaults() {
    static auto& all = *new MemberDefaults;  // Never destroyed, like every type.
    return all;
}

}  // namespace

void set_member_default(const Type& record, std::size_t index, Value value) {
    const std::scoped_lock lock{member_defaults().mutex};
    member_defaults().by_member[{&record, index}] = std::move(value);
}

Value member_default(const Type& record, std::size_t index) {
    const std::scoped_lock lock{member_defaults().mutex};
    const auto found = member_defaults().by_member.find({&record, index});
    return found != member_defaults().by_member.end() ? found->second : Value{};
}

bool start_member(const Type& record, void* value, std::size_t index) {
    void* member = record.member(record, value, index);
    const Value start = member_default(record, index);
    if (!start) return false;
    Out out;
    encode(out, record.part(index), start.address());
    In bytes{out.view()};
    decode(bytes, record.part(index), record.part(index), member);
    return true;
}

}  // namespace yore::detail
