#include "save/container/compression.hpp"

#include <zstd.h>
#include <zstd_errors.h>
#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <new>

namespace yore::detail {
namespace {

/// Borrows the one spare zstd context, or makes another. Unlike a thread_local, it still works in the destructor of
/// a global.
template <class Context, Context* (*create)(), std::size_t (*destroy)(Context*)>
class BorrowedContext {
public:
    BorrowedContext() {
        if (context_ == nullptr) context_ = create();
        if (context_ == nullptr) throw std::bad_alloc{};
    }
    BorrowedContext(const BorrowedContext&) = delete;
    BorrowedContext& operator=(const BorrowedContext&) = delete;
    ~BorrowedContext() { destroy(spare.exchange(context_)); }

    [[nodiscard]] Context* get() const { return context_; }

private:
    static inline std::atomic<Context*> spare{nullptr};
    Context* context_ = spare.exchange(nullptr);
};

/// Finds repeats but leaves out Huffman coding, which doubles the time and gains little on planes.
constexpr int zstd_level = -1;
constexpr std::size_t skippable_head_size = 8;

void append_skippable_frame(std::string& out, std::size_t size) {
    out.append(size, '\0');
    auto* const head = reinterpret_cast<unsigned char*>(out.data() + out.size() - size);
    boost::endian::store_little_u32(head, ZSTD_MAGIC_SKIPPABLE_START);
    boost::endian::store_little_u32(head + 4, static_cast<std::uint32_t>(size - skippable_head_size));
}

}  // namespace

bool append_compressed(std::string& out, std::string_view bytes, std::size_t shortest) {
    const BorrowedContext<ZSTD_CCtx, ZSTD_createCCtx, ZSTD_freeCCtx> context;
    // Left uninitialised, so that only the pages that zstd fills are ever touched.
    const auto room = ZSTD_compressBound(bytes.size());
    const std::unique_ptr<char[]> packed{new char[room]};
    const auto size = ZSTD_compressCCtx(context.get(), packed.get(), room, bytes.data(), bytes.size(), zstd_level);
    if (ZSTD_isError(size) != 0 || size >= bytes.size()) return false;
    out.append(packed.get(), size);
    if (size < shortest) append_skippable_frame(out, std::max(shortest - size, skippable_head_size));
    return true;
}

std::optional<std::string> decompressed(std::string_view packed, std::size_t size) {
    const BorrowedContext<ZSTD_DCtx, ZSTD_createDCtx, ZSTD_freeDCtx> context;
    std::string bytes(size, '\0');
    const auto made = ZSTD_decompressDCtx(context.get(), bytes.data(), size, packed.data(), packed.size());
    if (ZSTD_getErrorCode(made) == ZSTD_error_memory_allocation) throw std::bad_alloc{};
    if (made != size) return std::nullopt;
    return bytes;
}

}  // namespace yore::detail
