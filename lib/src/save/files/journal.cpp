// Loading a journal, appending to it, and noticing what other programs do to it.

#include "save/files/journal.hpp"

#include "save/container/container.hpp"
#include "save/files/files.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/endian/buffers.hpp>

namespace yore::detail {

bool holds_link(DiskFile& file, const FrameChain& chain) {
    boost::endian::little_uint64_buf_t link{};
    const std::span bytes{reinterpret_cast<char*>(&link), sizeof link};
    return file.read_at(chain.link_offset, bytes) == sizeof link && link.value() == chain.link;
}

std::string Journal::read() const { return read_save_bytes(claim_.disk(), claim_.path(), name()); }

std::optional<SaveContents> Journal::load() {
    file_.reset();
    state_ = State::unread;
    overwritten_ = false;
    torn_.clear();
    std::string bytes;
    try {
        stamp_ = claim_.disk().stamp(claim_.path());
        bytes = read();
        claim_.remember_access();
    } catch (const std::system_error& error) {
        refuse_save(UnreadableSave::Reason::io, name(), "cannot be read: " + error.code().message());
    } catch (const UnreadableSave& error) {
        if (error.reason() != UnreadableSave::Reason::missing) throw;
        chain_ = {};
        stamp_.reset();
        state_ = State::absent;
        return std::nullopt;
    }
    auto found = salvage_save(bytes, name());
    report_salvage(found, bytes.size(), name());
    torn_ = bytes.substr(static_cast<std::size_t>(found.chain.end));
    chain_ = found.chain;
    state_ = State::unsure;
    return std::move(found.contents);
}

/// Runs `action` once the file is known to be readable or absent, and reports each failure as `SaveFailed`.
void Journal::writing(Callback<void()> action) try {
    saving(name(), [&] {
        claim_.renew();
        if (state_ == State::unread) load();
        action();
    });
} catch (const UnreadableSave& error) {
    fail_save(name(), std::string{"it is left alone, since "} + error.what());
}

/// Costs one call to the system, unless something has touched the file and left its size.
bool Journal::stamp_holds() {
    if (overwritten_) return false;
    const auto now = claim_.disk().stamp(claim_.path());
    if (now == stamp_) return true;
    if (!now || !stamp_ || now->size != stamp_->size) return false;
    overwritten_ = !reads_as_written();
    if (overwritten_) return false;
    // It may be a copy, which nobody has synced.
    file_.reset();
    if (state_ == State::sound) unsynced_ = rename_unsynced_ = true;
    claim_.remember_access();
    stamp_ = now;
    return true;
}

bool Journal::reads_as_written() const try {
    const auto bytes = read();
    const auto found = salvage_save(bytes, name()).chain;
    return found.end == chain_.end && found.link == chain_.link &&
           std::string_view{bytes}.substr(static_cast<std::size_t>(found.end)) == torn_;
} catch (const UnreadableSave&) {
    return false;
}

bool Journal::is_intact() {
    bool intact = false;
    saving(name(), [&] {
        intact =
            stamp_holds() &&
            (!stamp_ || holds_link(file_ ? *file_ : *claim_.disk().open(claim_.path(), Disk::Access::read), chain_));
    });
    return intact;
}

void Journal::fail_changed() const {
    throw FileChanged{
        fmt::format("cannot write {}: it no longer holds what was committed to it; call replace to save anew", name())};
}

void Journal::prepare() {
    if (state_ == State::absent) fail_save(name(), "it holds no world yet; call replace first");
    if (state_ == State::replace_failed) fail_save(name(), "replacing it failed halfway; call replace again");
    if (!stamp_holds()) fail_changed();
    if (state_ == State::unsure) rewrite();
    if (file_) return;
    claim_.follow_links();
    auto file = claim_.disk().open(claim_.path(), Disk::Access::read_write);
    if (!file->stamp().same_file(*stamp_) && !stamp_holds()) fail_changed();
    file_ = std::move(file);
}

void Journal::commit(std::string_view payload) {
    writing([&] {
        prepare();
        append_commit(payload);
    });
}

void Journal::commit_durably(std::string_view payload) {
    writing([&] {
        prepare();
        const auto before = chain_;
        append_commit(payload);
        try {
            sync();
        } catch (const FileChanged&) {
            throw;  // The bytes are no longer ours to cut.
        } catch (...) {
            cut_back(before);
            throw;
        }
    });
}

void Journal::flush() {
    writing([&] {
        if (state_ == State::absent) return;
        if (!is_intact()) fail_changed();
        if (state_ == State::sound && !unsynced_) return;
        prepare();
        if (unsynced_) sync();
    });
}

void Journal::keep_copy(std::string_view label) {
    writing([&] {
        if (label.empty() || label.find_first_of("/\\:") != label.npos || printable(label) != label) {
            fail_save(name(), quote(label) + " cannot end the name of a copy; use a word such as \"v3\"");
        }
        if (state_ == State::absent) return;
        if (!is_intact()) fail_changed();
        claim_.keep_beside(label, read());
    });
}

void Journal::append_commit(std::string_view payload) {
    frame_.clear();
    append(append_frame(frame_, chain_, payload, name()));
    unsynced_ = true;
}

/// Writes `frame_`, which brings the file to `next`.
void Journal::append(const FrameChain& next) {
    try {
        write_fully(*file_, chain_.end, frame_);
        stamp_ = file_->stamp();
        overwritten_ = stamp_->size != next.end || !holds_link(*file_, chain_);
    } catch (...) {
        cut_back(chain_);
        throw;
    }
    if (overwritten_) {
        if (stamp_->size == next.end) cut_back(chain_);
        fail_changed();
    }
    chain_ = next;
}

void Journal::cut_back(const FrameChain& to) {
    chain_ = to;
    try {
        file_->truncate(to.end);
    } catch (const std::exception&) {
        state_ = State::unsure;
    }
    stamp_ = file_->stamp();
}

void Journal::sync() {
    state_ = State::unsure;
    file_->sync();
    if (rename_unsynced_) claim_.sync_folder();
    state_ = State::sound;
    unsynced_ = rename_unsynced_ = false;
    ++syncs_;
    // A sync takes long enough for the file to be changed meanwhile.
    const auto now = claim_.disk().stamp(claim_.path());
    if (!now || !now->same_file(*stamp_) || (now != stamp_ && !reads_as_written())) fail_changed();
    // The seal may only be written once it is true. It needs no sync itself: losing it loses no commit.
    try {
        frame_.clear();
        append(append_seal(frame_, chain_, name()));
    } catch (const FileChanged&) {
        throw;
    } catch (const std::exception&) {
        chain_.synced = chain_.end;  // The commits are safe, and the next frame will say so instead.
    }
}

}  // namespace yore::detail
