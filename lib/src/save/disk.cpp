#include "save/disk.hpp"

#include <atomic>

namespace yore::detail {
namespace {

std::atomic<Disk*> disk_stand_in{nullptr};

}  // namespace

Disk::Path Disk::resolve(const Path& path) {
    // weakly_canonical stops at a link whose target does not exist yet. It throws on a loop of links.
    auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    for (int links = 0; std::filesystem::is_symlink(target); ++links) {
        if (links == 40) throw std::system_error{std::make_error_code(std::errc::too_many_symbolic_link_levels)};
        target = std::filesystem::weakly_canonical(target.parent_path() / std::filesystem::read_symlink(target));
    }
    return target;
}

std::filesystem::file_status Disk::status(const Path& path) { return std::filesystem::status(path); }

std::uint64_t Disk::size(const Path& path) { return std::filesystem::file_size(path); }

void Disk::remove(const Path& path) noexcept {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
}

Disk& current_disk() {
    auto* const stand_in = disk_stand_in.load();
    return stand_in != nullptr ? *stand_in : system_disk();
}

Disk* substitute_disk(Disk* stand_in) { return disk_stand_in.exchange(stand_in); }

}  // namespace yore::detail
