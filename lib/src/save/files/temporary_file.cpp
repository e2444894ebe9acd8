#include "save/files/temporary_file.hpp"

#include "save/files/files.hpp"

#include <utility>

namespace yore::detail {

TemporaryFile::TemporaryFile(Disk& disk, std::filesystem::path path, std::optional<FileAccess> access)
    : disk_{disk}, path_{std::move(path)}, access_{std::move(access)}, file_{disk_.create(path_, access_)} {}

TemporaryFile::~TemporaryFile() {
    if (process_ != process_id()) return;
    try {
        if (file_) static_cast<void>(close());
    } catch (const std::exception&) {
        file_.reset();
    }
    if (has_name_) disk_.remove(path_);
}

void TemporaryFile::append(std::string_view bytes) {
    write_fully(*file_, size_, bytes);
    size_ += bytes.size();
}

void TemporaryFile::sync() {
    const auto start = disk_.now();
    file_->sync();
    sync_time_ = disk_.now() - start;
}

bool TemporaryFile::close() {
    const auto ours = std::exchange(file_, nullptr)->stamp();
    const auto named = disk_.stamp(path_);
    has_name_ = named && named->same_file(ours);
    return has_name_ && named->size == size_;
}

void TemporaryFile::rename_to(const std::filesystem::path& target) {
    disk_.rename(path_, target);
    has_name_ = false;
}

}  // namespace yore::detail
