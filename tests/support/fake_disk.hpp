#pragma once

#include "types/system/disk.hpp"

#include <yore/types/detail/mix.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

/// A disk in memory that every save, load and store uses while it lives. It fails where told, and loses what was not
/// synced as a real one may. A path with no extension is a folder, and files have no times. It is for one thread,
/// and must outlive its stores.
class FakeDisk final : public yore::detail::Disk {
public:
    enum class Call { any, open, read, write, truncate, sync, rename, sync_folder, lock };

    FakeDisk() : replaced_{yore::detail::substitute_disk(this)} {}
    FakeDisk(const FakeDisk&) = delete;
    FakeDisk& operator=(const FakeDisk&) = delete;
    ~FakeDisk() override { yore::detail::substitute_disk(replaced_); }

    /// Lets `skipped` calls of a kind pass, and fails the next `count` of them. A write fails halfway through.
    void fail(int skipped, Call kind = Call::any, int count = 1) { plan_ = {kind, skipped, count}; }
    /// Lets `skipped` calls pass, and then nothing more reaches the disk, as if the process had been killed.
    void die_after(int skipped) { plan_ = {Call::any, skipped, std::numeric_limits<int>::max(), true}; }
    /// Ends the failures, and says whether there were any. Looping until there are none tries every call.
    bool heal() { return std::exchange(plan_, {}).struck; }
    /// From now on a read or write moves at most `bytes`.
    void limit_transfers(std::size_t bytes) { transfer_ = bytes; }

    /// From now on each sync of a file moves the disk's own clock on by `time`.
    void slow_down(std::chrono::milliseconds time) { sync_time_ = time; }

    /// Loses all unsynced writes and renames or, given a seed, a random part in any order. Close the stores first.
    void cut_power(std::optional<std::uint64_t> seed = std::nullopt) {
        std::uint64_t draws = 0;
        const auto survives = [&] { return seed && yore::detail::splitmix(*seed, draws++) % 3 != 0; };
        for (const auto& [name, node] : renamed_) {
            if (survives()) stored_names_[name] = node;
        }
        renamed_.clear();
        names_ = stored_names_;
        for (const auto& [name, node] : names_) {
            for (const auto& change : std::exchange(node->unsynced, {})) {
                if (survives()) change.apply(node->stored);
            }
            node->cached = node->stored;
        }
    }

    [[nodiscard]] std::string contents(const Path& path) { return node_at(path)->cached; }
    void put(const Path& path, const std::string& bytes) {
        stored_names_[resolve(path)] = names_[resolve(path)] = std::make_shared<Node>(Node{bytes, bytes, {}});
    }
    /// Gives the file other bytes in place, as another program may.
    void overwrite(const Path& path, const std::string& bytes) {
        const auto node = node_at(path);
        node->cached = node->stored = bytes;
        node->unsynced.clear();
    }
    /// The names of all files, in order.
    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> all;
        all.reserve(names_.size());
        for (const auto& [name, node] : names_) all.push_back(name.filename().string());
        return all;
    }

    std::chrono::steady_clock::time_point now() override { return now_; }
    Path absolute(const Path& path) override { return resolve(path); }
    Path resolve(const Path& path) override { return ("/" / path).lexically_normal(); }
    std::filesystem::file_status status(const Path& path) override {
        using Type = std::filesystem::file_type;
        if (names_.contains(resolve(path))) return std::filesystem::file_status{Type::regular};
        return std::filesystem::file_status{path.has_extension() ? Type::not_found : Type::directory};
    }
    std::optional<yore::detail::FileStamp> stamp(const Path& path) override {
        return names_.contains(resolve(path)) ? std::optional{stamp_of(*node_at(path))} : std::nullopt;
    }
    std::optional<yore::detail::FileAccess> access(const Path& /*path*/) override { return std::nullopt; }
    bool may_write(const Path& /*path*/) override { return true; }
    std::size_t longest_name(const Path& /*folder*/) override { return 255; }
    void remove(const Path& path) noexcept override {
        if (!dead()) names_.erase(path);
    }
    std::unique_ptr<yore::detail::DiskFile> open(const Path& path, Access /*access*/) override {
        pass(Call::open);
        return std::make_unique<File>(*this, node_at(path));
    }
    std::unique_ptr<yore::detail::DiskFile> create(const Path& path,
                                                   const std::optional<yore::detail::FileAccess>& /*access*/) override {
        pass(Call::open);
        if (!names_.emplace(path, std::make_shared<Node>()).second) refuse(std::errc::file_exists);
        return std::make_unique<File>(*this, node_at(path));
    }
    bool link(const Path& from, const Path& to) override {
        if (strikes(Call::rename)) return false;
        renamed_.emplace_back(to, names_[to] = node_at(from));
        return true;
    }
    void rename(const Path& from, const Path& to) override {
        pass(Call::rename);
        const auto node = node_at(from);
        renamed_.emplace_back(to, node);
        names_[to] = node;
        names_.erase(from);
    }
    void sync_folder(const Path& /*folder*/) override {
        pass(Call::sync_folder);
        stored_names_ = names_;
        renamed_.clear();
    }
    std::unique_ptr<yore::detail::DiskLock> lock(const Path& path, IfHeld /*if_held*/) override {
        pass(Call::lock);
        return locked_.contains(path) ? nullptr : std::make_unique<Lock>(locked_, path);
    }

private:
    /// Far smaller than a real block, so that small frames span several.
    static constexpr std::size_t block_size = 32;

    /// A write within one block or, with no bytes, a new size.
    struct Change {
        std::size_t offset;
        std::string bytes;

        void apply(std::string& file) const {
            file.resize(bytes.empty() ? offset : std::max(file.size(), offset + bytes.size()));
            file.replace(offset, bytes.size(), bytes);
        }
    };

    static inline std::uint64_t nodes_made = 0;

    struct Node {
        std::string cached;
        std::string stored;
        std::vector<Change> unsynced;
        std::uint64_t number = ++nodes_made;

        void add(Change change) {
            unsynced.push_back(std::move(change));
            unsynced.back().apply(cached);
        }
    };

    struct File final : yore::detail::DiskFile {
        File(FakeDisk& owner, std::shared_ptr<Node> opened) : disk{owner}, node{std::move(opened)} {}

        std::size_t read(std::span<char> into) override {
            disk.pass(Call::read);
            const auto count = node->cached.copy(into.data(), std::min(into.size(), disk.transfer_), position);
            position += count;
            return count;
        }
        std::size_t read_at(std::uint64_t offset, std::span<char> into) override {
            disk.pass(Call::read);
            return node->cached.copy(into.data(), into.size(), std::min<std::size_t>(offset, node->cached.size()));
        }
        yore::detail::FileStamp stamp() override { return stamp_of(*node); }
        std::size_t write(std::uint64_t offset, std::string_view bytes) override {
            if (disk.dead()) refuse(std::errc::io_error);
            const bool fails = disk.strikes(Call::write);
            const auto count = std::min(bytes.size(), disk.transfer_) / (fails ? 2 : 1);
            for (std::size_t done = 0; done < count;) {
                const auto piece = std::min<std::size_t>(count - done, block_size - ((offset + done) % block_size));
                node->add({offset + done, std::string{bytes.substr(done, piece)}});
                done += piece;
            }
            if (fails) refuse(std::errc::no_space_on_device);
            return count;
        }
        void truncate(std::uint64_t size) override {
            disk.pass(Call::truncate);
            node->add({size, {}});
        }
        void sync() override {
            disk.now_ += disk.sync_time_;
            const bool fails = disk.strikes(Call::sync);
            // As on Linux, a failed sync gives its blocks up: they still read back, but no later sync stores them.
            if (fails && !disk.dead()) node->unsynced.clear();
            if (fails) refuse(std::errc::io_error);
            for (const auto& change : std::exchange(node->unsynced, {})) change.apply(node->stored);
        }

        FakeDisk& disk;
        std::shared_ptr<Node> node;
        std::size_t position = 0;
    };

    struct Lock final : yore::detail::DiskLock {
        Lock(std::set<Path>& all, const Path& path) : locked{all}, entry{all.insert(path).first} {}
        ~Lock() override { locked.erase(entry); }

        bool held() override { return true; }

        std::set<Path>& locked;
        std::set<Path>::iterator entry;
    };

    struct Plan {
        Call kind = Call::any;
        int skipped = 0;
        int count = 0;
        bool fatal = false;
        bool struck = false;
    };

    static yore::detail::FileStamp stamp_of(const Node& node) {
        return {.number = node.number, .size = node.cached.size()};
    }
    [[noreturn]] static void refuse(std::errc code) { throw std::system_error{std::make_error_code(code)}; }
    [[nodiscard]] bool dead() const { return plan_.fatal && plan_.struck; }
    bool strikes(Call kind) {
        if (plan_.count == 0 || (plan_.kind != Call::any && plan_.kind != kind) || plan_.skipped-- > 0) return false;
        --plan_.count;
        plan_.struck = true;
        return true;
    }
    void pass(Call kind) {
        if (strikes(kind)) refuse(std::errc::io_error);
    }
    std::shared_ptr<Node> node_at(const Path& path) {
        const auto found = names_.find(resolve(path));
        if (found == names_.end()) refuse(std::errc::no_such_file_or_directory);
        return found->second;
    }

    Disk* replaced_;
    Plan plan_;
    std::chrono::milliseconds sync_time_{};
    std::chrono::steady_clock::time_point now_;
    std::size_t transfer_ = std::numeric_limits<std::size_t>::max();
    std::map<Path, std::shared_ptr<Node>> names_;
    std::map<Path, std::shared_ptr<Node>> stored_names_;
    std::vector<std::pair<Path, std::shared_ptr<Node>>> renamed_;
    std::set<Path> locked_;
};
