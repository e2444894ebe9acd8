#include "save/files/files.hpp"

#include "save/files/claim.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#ifdef _WIN32
#include <boost/locale/encoding_utf.hpp>
#endif

namespace yore::detail {

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
    const Claim claim{path, Claim::Term::brief};
    saving(claim.name(), [&] {
        const auto next = claim.make_temporary(Claim::temporary_label, claim.next_access());
        next->append(bytes);
        next->sync();
        claim.swap_in(*next);
    });
    claim.settle();
}

std::string shown_path(const std::filesystem::path& path) {
    if (path.empty()) return "\"\"";
#ifdef _WIN32
    // A name may hold half of a surrogate pair, for which `u8string` throws.
    return printable(boost::locale::conv::utf_to_utf<char>(path.native()));
#else
    return printable(path.native());
#endif
}

void fail_save(std::string_view name, std::string_view cause) {
    throw SaveFailed{fmt::format("cannot write {}: {}", name, cause)};
}

void write_fully(DiskFile& file, std::uint64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto count = file.write(offset, bytes);
        if (count == 0) throw std::system_error{std::make_error_code(std::errc::no_space_on_device)};
        offset += count;
        bytes.remove_prefix(count);
    }
}

std::size_t read_fully(DiskFile& file, std::span<char> into) {
    std::size_t filled = 0;
    while (filled < into.size()) {
        const auto count = file.read(into.subspan(filled));
        if (count == 0) break;
        filled += count;
    }
    return filled;
}

std::string read_range(DiskFile& file, std::uint64_t offset, std::uint64_t size) {
    std::string bytes(static_cast<std::size_t>(size), '\0');
    std::size_t filled = 0;
    for (std::size_t count = 1; count != 0 && filled < size; filled += count)
        count = file.read_at(offset + filled, std::span{bytes}.subspan(filled));
    bytes.resize(filled);
    return bytes;
}

}  // namespace yore::detail
