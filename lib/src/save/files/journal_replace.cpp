// Writing a journal afresh.

#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "save/files/journal.hpp"
#include "types/system/log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace yore::detail {

void NextJournal::write() { file_->append(std::exchange(unwritten_, {})); }

void NextJournal::sync() {
    saving(name_, [&] {
        write();
        file_->sync();
    });
    chain_.synced = chain_.end;
}

Claim::Old Journal::fate_of_old() { return is_intact() ? Claim::Old::discard : Claim::Old::keep; }

void Journal::keep_torn_tail() const {
    if (!torn_.empty()) claim_.keep_beside("torn", torn_);
}

NextJournal Journal::start_next(const SaveHeader& header, std::string_view label) {
    NextJournal next;
    next.name_ = name();
    next.chain_ = start_file(next.unwritten_, header, SaveKind::autosave, name());
    next.journal_syncs_ = syncs_;
    claim_.follow_links();
    next.file_ = claim_.make_temporary(label, claim_.next_access(fate_of_old()));
    return next;
}

void Journal::replace(const SaveHeader& header, std::string_view payload) {
    writing([&] {
        keep_torn_tail();
        auto next = start_next(header, Claim::temporary_label);
        next.add(payload);
        install(next, State::replace_failed);
    });
}

/// A failed sync, ours or a dead writer's, can leave blocks that no later sync stores. Only a new file is sure.
void Journal::rewrite() {
    const auto found = salvage_save(std::string_view{read()}.substr(0, static_cast<std::size_t>(chain_.end)), name());
    overwritten_ = found.chain.end != chain_.end || found.chain.link != chain_.link;
    if (overwritten_) fail_changed();
    keep_torn_tail();
    auto next = start_next(found.contents.header, Claim::temporary_label);
    for (const auto& payload : found.contents.payloads) next.add(payload);
    if (next.chain_.frames > 1) next.chain_ = append_seal(next.unwritten_, next.chain_, name());
    install(next, State::unsure);
}

void Journal::install(NextJournal& next, State if_unsettled) {
    next.sync();
    swap_in(next);
    state_ = if_unsettled;
    claim_.settle();
    state_ = State::sound;
    unsynced_ = rename_unsynced_ = false;
    ++syncs_;
    if (!stamp_holds()) fail_changed();
}

NextJournal Journal::start_replacing(const SaveHeader& header) {
    NextJournal next;
    writing([&] { next = start_next(header, Claim::background_label); });
    return next;
}

void Journal::hand_over(NextJournal& next) {
    // The last commit comes just before the rename, so a follower has seldom read it. A seal always fits.
    constexpr std::uint64_t longest_tail = 256U << 10U;
    constexpr std::uint64_t tail_share = 32;
    writing([&] {
        if (!stamp_holds() || !stamp_) return;
        const auto size = std::clamp<std::uint64_t>(chain_.end / tail_share, frame_head_size, longest_tail);
        const auto tail = read_range(*claim_.disk().open(claim_.path(), Disk::Access::read), chain_.end - size, size);
        next.chain_ = append_handover(next.unwritten_, next.chain_, {chain_.link, {tail, chain_.end - size}}, name());
    });
}

std::unique_ptr<DiskFile> Journal::finish_replacing(NextJournal& next) {
    std::unique_ptr<DiskFile> old;
    writing([&] {
        keep_torn_tail();
        // Whichever of the two files a power cut leaves must hold every durable commit.
        next.journal_syncs_ != syncs_ ? next.sync() : next.write();
        if (open_files_can_be_replaced && stamp_holds()) old = claim_.disk().open(claim_.path(), Disk::Access::read);
        swap_in(next);
        state_ = State::sound;
        unsynced_ = rename_unsynced_ = true;
    });
    return old;
}

/// Throws only before the rename.
void Journal::swap_in(NextJournal& next) {
    const auto old = fate_of_old();
    const auto& access = next.file_->access();
    if (claim_.next_access(old) != access) fail_save(name(), "its permissions changed while it was being written");
    file_.reset();  // Windows does not replace an open file.
    const auto kept = claim_.swap_in(*next.file_, old);
    torn_ = {};
    chain_ = next.chain_;
    sync_time_ = next.file_->sync_time();
    overwritten_ = false;
    // Without a stamp of its own, the file is read through before the next write.
    stamp_ = FileStamp{.size = chain_.end};
    try {
        const auto now = claim_.disk().stamp(claim_.path());
        if (now && now->size == chain_.end) stamp_ = now;
        claim_.remember_access();
        if (old == Claim::Old::discard) return;
        warn(kept
                 ? fmt::format("{} was changed by another program, so the game was saved again; that version is now {}",
                               name(), shown_path(kept->filename()))
                 : fmt::format("{} was deleted or moved by another program, so the game was saved again", name()));
    } catch (const std::exception&) {
        return;
    }
}

}  // namespace yore::detail
