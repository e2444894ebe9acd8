#include <yore/save/file_store.hpp>

#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "types/system/log.hpp"

#include <yore/types/text.hpp>

namespace yore {

class FileStore::Journal {
public:
    explicit Journal(const std::filesystem::path& path) : claim_{path, detail::Claim::Term::lasting} {}

    [[nodiscard]] const std::string& name() const { return claim_.name(); }
    [[nodiscard]] std::uint64_t size() const { return chain_.end; }
    [[nodiscard]] bool has_unsynced_commits() const { return unsynced_; }

    std::optional<SaveContents> load() {
        file_.reset();
        state_ = State::unread;
        torn_.clear();
        std::string bytes;
        try {
            bytes = read();
        } catch (const UnreadableSave& error) {
            if (error.reason() != UnreadableSave::Reason::missing) throw;
            chain_ = {};
            state_ = State::absent;
            return std::nullopt;
        }
        auto found = detail::salvage_save(bytes, name());
        detail::report_salvage(found, bytes.size(), name());
        torn_ = bytes.substr(found.chain.end);
        chain_ = found.chain;
        state_ = State::doubted;
        return std::move(found.contents);
    }

    /// Runs `action` once the file is known to be readable or absent, and reports each failure as `SaveFailed`.
    template <class Action>
    void writing(Action action) {
        try {
            if (state_ == State::unread) load();
            detail::saving(name(), action);
        } catch (const UnreadableSave& error) {
            detail::fail_save(name(), std::string{"it is left alone, since "} + error.what());
        }
    }

    void replace(const SaveHeader& header, std::string_view payload) {
        std::string bytes;
        const auto start = detail::start_file(bytes, header, detail::SaveKind::autosave, name());
        install(bytes, detail::append_frame(bytes, start, payload, name()), State::astray);
    }

    void commit(std::string_view payload) {
        prepare();
        frame_.clear();
        append(detail::append_frame(frame_, chain_, payload, name()));
        unsynced_ = true;
    }

    void commit_durably(std::string_view payload) {
        prepare();
        const auto before = chain_;
        commit(payload);
        try {
            sync();
        } catch (...) {
            cut_back(before);
            throw;
        }
    }

    void flush() {
        if (state_ == State::absent || (state_ == State::sound && !unsynced_)) return;
        prepare();
        if (unsynced_) sync();
    }

    void keep_copy(std::string_view label) {
        if (label.empty() || label.find_first_of("/\\:") != label.npos || printable(label) != label) {
            detail::fail_save(name(), quote(label) + " cannot end the name of a copy; use a word such as \"v3\"");
        }
        if (state_ != State::absent) claim_.keep_beside(label, read());
    }

private:
    enum class State {
        unread,   ///< Not loaded, or it failed to load.
        absent,   ///< There is no file.
        doubted,  ///< It should read as `chain_` says, but nobody knows how much of it a sync would really store.
        astray,   ///< A `replace` failed after its rename, so commits would follow another world than the caller's.
        sound,    ///< It ends at `chain_`, and a sync will store it all.
    };

    [[nodiscard]] std::string read() const { return detail::read_save_bytes(claim_.disk(), claim_.path(), name()); }

    void prepare() {
        if (state_ == State::absent) detail::fail_save(name(), "it holds no world yet; call replace first");
        if (state_ == State::astray) detail::fail_save(name(), "replacing it failed halfway; call replace again");
        if (state_ == State::doubted) rewrite();
        if (!file_) file_ = claim_.disk().open(claim_.path(), detail::Disk::Access::write);
    }

    /// A failed sync, ours or a dead writer's, can leave blocks that no later sync stores. Only a new file is sure.
    void rewrite() {
        const auto found = detail::salvage_save(std::string_view{read()}.substr(0, chain_.end), name());
        if (found.chain.end != chain_.end || found.chain.link != chain_.link) {
            detail::fail_save(name(), "it no longer holds what was committed to it; call replace to save anew");
        }
        std::string bytes;
        auto chain = detail::start_file(bytes, found.contents.header, detail::SaveKind::autosave, name());
        for (const auto& payload : found.contents.payloads) chain = detail::append_frame(bytes, chain, payload, name());
        if (chain.frames > 1) chain = detail::append_seal(bytes, chain, name());
        install(bytes, chain, State::doubted);
    }

    void install(const std::string& bytes, const detail::FrameChain& chain, State if_unsettled) {
        if (!torn_.empty()) claim_.keep_beside("torn", torn_);
        torn_ = {};
        file_.reset();  // Windows does not replace an open file.
        claim_.swap_in(bytes);
        chain_ = chain;
        chain_.synced = chain_.end;
        state_ = if_unsettled;
        claim_.settle();
        state_ = State::sound;
        unsynced_ = false;
    }

    /// Writes `frame_`, which brings the file to `next`.
    void append(const detail::FrameChain& next) {
        try {
            detail::write_fully(*file_, chain_.end, frame_);
        } catch (...) {
            cut_back(chain_);
            throw;
        }
        chain_ = next;
    }

    void cut_back(const detail::FrameChain& to) {
        chain_ = to;
        try {
            file_->truncate(to.end);
        } catch (const std::exception&) {
            state_ = State::doubted;
        }
    }

    void sync() {
        state_ = State::doubted;
        file_->sync();
        state_ = State::sound;
        unsynced_ = false;
        // The seal may only be written once it is true. It needs no sync itself: losing it loses no commit.
        try {
            frame_.clear();
            append(detail::append_seal(frame_, chain_, name()));
        } catch (const std::exception&) {
            chain_.synced = chain_.end;  // The commits are safe, and the next frame will say so instead.
        }
    }

    detail::Claim claim_;
    State state_ = State::unread;
    detail::FrameChain chain_;
    bool unsynced_ = false;
    std::unique_ptr<detail::DiskFile> file_;
    std::string torn_;
    /// Kept between commits, so that they need not allocate.
    std::string frame_;
};

FileStore::FileStore(const std::filesystem::path& path) : journal_{std::make_unique<Journal>(path)} {}

FileStore::~FileStore() {
    try {
        if (journal_->has_unsynced_commits()) flush();
    } catch (const std::exception& error) {
        detail::warn(error.what());
    }
}

std::string FileStore::name() const { return journal_->name(); }

std::optional<SaveContents> FileStore::load() { return journal_->load(); }

void FileStore::replace(const SaveHeader& header, std::string_view payload) {
    journal_->writing([&] { journal_->replace(header, payload); });
}

void FileStore::commit(std::string_view payload) {
    journal_->writing([&] { journal_->commit(payload); });
}

void FileStore::commit_durably(std::string_view payload) {
    journal_->writing([&] { journal_->commit_durably(payload); });
}

void FileStore::flush() {
    journal_->writing([&] { journal_->flush(); });
}

std::uint64_t FileStore::size() const { return journal_->size(); }

void FileStore::keep_copy(std::string_view label) {
    journal_->writing([&] { journal_->keep_copy(label); });
}

}  // namespace yore
