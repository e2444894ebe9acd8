#include "types/system/disk.hpp"

#include <atomic>

namespace yore::detail {
namespace {

std::atomic<Disk*> disk_stand_in{nullptr};

}  // namespace

Disk& current_disk() {
    auto* const stand_in = disk_stand_in.load();
    return stand_in != nullptr ? *stand_in : system_disk();
}

Disk* substitute_disk(Disk* stand_in) { return disk_stand_in.exchange(stand_in); }

}  // namespace yore::detail
