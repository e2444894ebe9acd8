#include <yore/save/file_store.hpp>

#include "save/files/journal.hpp"
#include "types/system/log.hpp"

namespace yore {

detail::Journal* detail::Journal::of(Store& store) {
    auto* const file = dynamic_cast<FileStore*>(&store);
    return file != nullptr ? file->journal_.get() : nullptr;
}

FileStore::FileStore(const std::filesystem::path& path) : journal_{std::make_unique<detail::Journal>(path)} {}

FileStore::~FileStore() {
    try {
        if (journal_->has_unsynced_commits()) journal_->flush();
    } catch (const std::exception& error) {
        detail::warn(error.what());
    }
}

std::string FileStore::name() const { return journal_->name(); }

std::optional<SaveContents> FileStore::load() { return journal_->load(); }

void FileStore::replace(const SaveHeader& header, std::string_view payload) { journal_->replace(header, payload); }

void FileStore::commit(std::string_view payload) { journal_->commit(payload); }

void FileStore::commit_durably(std::string_view payload) { journal_->commit_durably(payload); }

void FileStore::flush() { journal_->flush(); }

std::uint64_t FileStore::size() const { return journal_->size(); }

void FileStore::keep_copy(std::string_view label) { journal_->keep_copy(label); }

}  // namespace yore
