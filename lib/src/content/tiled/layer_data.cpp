#include "content/tiled/layer_data.hpp"

#include "content/tiled/inflate.hpp"
#include "content/tiled/tiled_files.hpp"
#include "save/container/compression.hpp"
#include "types/text/number.hpp"

#include <yore/types/text.hpp>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>

namespace yore::detail {
namespace {

constexpr std::string_view data_blanks = " \t\r\n";

std::vector<std::uint32_t> gids_from_csv(const Json& data) {
    std::vector<std::uint32_t> gids;
    for (std::string_view rest = data.string(); rest.find_first_not_of(data_blanks) != std::string_view::npos;) {
        rest.remove_prefix(rest.find_first_not_of(data_blanks));
        auto word = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        word = word.substr(0, word.find_last_not_of(data_blanks) + 1);
        const auto gid = number_between<std::uint32_t>(word, 0, UINT32_MAX);
        if (!gid)
            data.fail(fmt::format("cell {} of the CSV must be a tile's number, found \"{}\"", gids.size() + 1,
                                  excerpt(word)));
        gids.push_back(*gid);
    }
    return gids;
}

std::string bytes_from_base64(const Json& data) try {
    namespace iterators = boost::archive::iterators;
    using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
    std::string digits = data.string();
    std::erase_if(digits, [](char letter) { return data_blanks.find(letter) != std::string_view::npos; });
    digits.erase(digits.find_last_not_of('=') + 1);
    std::string bytes(digits.size() * 3 / 4, '\0');
    Decoder next{digits.c_str()};
    for (char& byte : bytes) {
        byte = *next;
        ++next;
    }
    return bytes;
} catch (const boost::archive::iterators::dataflow_exception&) {
    data.must_be("base64");
}

std::vector<std::uint32_t> gids_from_base64(const Json& layer, const Json& data, std::size_t count) {
    std::optional<std::string> bytes = bytes_from_base64(data);
    const auto compression = text_field(layer, "compression");
    if (compression == "zlib")
        bytes = from_zlib(*bytes, count * 4);
    else if (compression == "gzip")
        bytes = from_gzip(*bytes, count * 4);
    else if (compression == "zstd")
        bytes = decompressed(*bytes, count * 4);
    else if (!compression.empty())
        refuse_unsupported(layer.at("compression"), "the compression " + quote(compression), "use zlib, gzip or zstd");
    if (!bytes || bytes->size() % 4 != 0)
        data.fail(fmt::format("the layer's {} data is damaged, or is not of {} cells",
                              compression.empty() ? "base64" : compression, count));
    std::vector<std::uint32_t> gids(bytes->size() / 4);
    for (std::size_t i = 0; i < gids.size(); ++i)
        gids[i] = boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes->data()) + (4 * i));
    return gids;
}

}  // namespace

std::vector<std::uint32_t> read_layer_data(const Json& layer, const Json& data, std::size_t count) {
    const auto encoding = text_field(layer, "encoding");
    std::vector<std::uint32_t> gids;
    if (encoding == "base64") {
        gids = gids_from_base64(layer, data, count);
    } else if (encoding != "csv" && !encoding.empty()) {
        refuse_unsupported(layer.at("encoding"), "the encoding " + quote(encoding), "use csv or base64");
    } else if (data.is_string()) {
        gids = gids_from_csv(data);
    } else {
        for (const Json& gid : data.items()) gids.push_back(gid.integer<std::uint32_t>());
    }
    if (gids.size() != count)
        data.fail(fmt::format("the layer's data has {} cells, and its size needs {}", gids.size(), count));
    return gids;
}

}  // namespace yore::detail
