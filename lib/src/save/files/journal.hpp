#pragma once

#include "save/container/frames.hpp"
#include "save/files/claim.hpp"

#include <yore/types/detail/ref.hpp>

namespace yore::detail {

/// Another program has deleted or changed the file. A `replace` mends that.
class FileChanged : public SaveFailed {
public:
    using SaveFailed::SaveFailed;
};

/// The link vouches for every frame, so no other save has it. This notices what a coarse clock or a race hides.
[[nodiscard]] bool holds_link(DiskFile& file, const FrameChain& chain);

/// The next version of an autosave. It shares nothing with its journal, so another thread may fill it.
class NextJournal {
public:
    void add(std::string_view payload) { chain_ = append_frame(unwritten_, chain_, payload, name_); }
    /// Makes all that was added durable. Throws `SaveFailed`.
    void sync();

private:
    friend class Journal;

    void write();

    std::string name_;
    std::unique_ptr<TemporaryFile> file_;
    FrameChain chain_;
    std::string unwritten_;
    std::uint64_t journal_syncs_ = 0;  ///< The journal's count as this began.
};

/// What is behind a `FileStore`, whose calls these are. Every write first checks that the file and its lock are still
/// this journal's.
class Journal {
public:
    explicit Journal(const std::filesystem::path& path) : claim_{path, Claim::Term::lasting} {}

    /// Null unless it is a `FileStore`.
    [[nodiscard]] static Journal* of(Store& store);

    [[nodiscard]] const std::string& name() const { return claim_.name(); }
    [[nodiscard]] std::uint64_t size() const { return chain_.end; }
    [[nodiscard]] bool has_unsynced_commits() const { return unsynced_ && !claim_.is_inherited(); }
    /// How long the disk took to store the file when it was last written afresh.
    [[nodiscard]] std::chrono::nanoseconds sync_time() const { return sync_time_; }
    /// Whether the name still leads to the bytes that were last loaded or written.
    [[nodiscard]] bool is_intact();

    std::optional<SaveContents> load();
    void replace(const SaveHeader& header, std::string_view payload);
    void commit(std::string_view payload);
    void commit_durably(std::string_view payload);
    void flush();
    void keep_copy(std::string_view label);

    /// A `replace` in two halves, between which commits go on. `next` must come to hold all that they do.
    [[nodiscard]] NextJournal start_replacing(const SaveHeader& header);
    /// Tells those who follow the file that `next`, which must be complete, holds the same game. The commits after
    /// this must be readable after either file's payloads.
    void hand_over(NextJournal& next);
    /// Waits for the disk only if a commit has meanwhile been made durable. If it throws, the old file stands.
    /// Returns that file, if it could stay open: closing it frees its blocks, which takes time.
    [[nodiscard]] std::unique_ptr<DiskFile> finish_replacing(NextJournal& next);

private:
    enum class State {
        unread,  ///< Not loaded, or it failed to load.
        absent,  ///< There is no file.
        unsure,  ///< It should read as `chain_` says, but nobody knows how much of it a sync would really store.
        replace_failed,  ///< After its rename, so commits would follow another world than the caller's.
        sound,           ///< It ends at `chain_`, and a sync will store it all.
    };

    void writing(Callback<void()> action);
    [[nodiscard]] std::string read() const;

    [[nodiscard]] bool stamp_holds();
    [[nodiscard]] bool reads_as_written() const;
    [[nodiscard]] Claim::Old fate_of_old();
    [[noreturn]] void fail_changed() const;

    void prepare();
    void append_commit(std::string_view payload);
    void append(const FrameChain& next);
    void cut_back(const FrameChain& to);
    void sync();

    [[nodiscard]] NextJournal start_next(const SaveHeader& header, std::string_view label);
    void keep_torn_tail() const;
    void rewrite();
    void swap_in(NextJournal& next);
    void install(NextJournal& next, State if_unsettled);

    Claim claim_;
    State state_ = State::unread;
    FrameChain chain_;
    std::optional<FileStamp> stamp_;  ///< As of the last load or write.
    bool overwritten_ = false;        ///< Its bytes were found to differ, whatever its stamp says.
    bool unsynced_ = false;
    bool rename_unsynced_ = false;
    std::uint64_t syncs_ = 0;
    std::chrono::nanoseconds sync_time_{};
    std::unique_ptr<DiskFile> file_;
    std::string torn_;
    /// Kept between commits, so that they need not allocate.
    std::string frame_;
};

}  // namespace yore::detail
