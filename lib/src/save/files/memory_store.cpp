#include <yore/save/memory_store.hpp>
#include <yore/types/error.hpp>

namespace yore {

void MemoryStore::replace(const SaveHeader& header, std::string_view payload) {
    saved_ = SaveContents{header, {std::string{payload}}};
    size_ = payload.size();
    flush();
}

void MemoryStore::commit(std::string_view payload) {
    if (!saved_) throw SaveFailed{"cannot commit to " + name() + ": it holds no world yet; call replace first"};
    saved_->payloads.emplace_back(payload);
    size_ += payload.size();
}

void MemoryStore::commit_durably(std::string_view payload) {
    commit(payload);
    flush();
}

void MemoryStore::flush() {
    if (saved_) durable_ = saved_->payloads.size();
}

void MemoryStore::keep_copy(std::string_view label) {
    if (saved_) copies_.push_back({std::string{label}, *saved_});
}

void MemoryStore::cut_power() {
    while (saved_ && saved_->payloads.size() > durable_) {
        size_ -= saved_->payloads.back().size();
        saved_->payloads.pop_back();
    }
}

}  // namespace yore
