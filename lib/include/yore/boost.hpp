#pragma once

/// @file
/// Worlds and Ents in Boost's stock archives: `archive << world`, `archive >> ent`.
/// They are handed yore's own checked bytes, so damage is still caught. Link with Boost.Serialization.

#include <yore/save/save.hpp>

#include <boost/archive/archive_exception.hpp>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/archive/xml_iarchive.hpp>
#include <boost/archive/xml_oarchive.hpp>
#include <boost/serialization/binary_object.hpp>
#include <boost/serialization/level.hpp>
#include <boost/serialization/nvp.hpp>
#include <boost/serialization/tracking.hpp>

#include <algorithm>
#include <sstream>

namespace yore::detail {

/// The bytes go in pieces, so that a damaged length cannot ask for much memory. A short piece is the last.
template <class Stock>
void transfer_pieces(Stock& archive, std::string& bytes) {
    constexpr std::uint32_t piece = 3U << 14U;
    for (std::size_t at = 0, size = piece; size == piece; at += size) {
        auto stated = static_cast<std::uint32_t>(std::min<std::size_t>(piece, bytes.size() - at));
        archive& boost::serialization::make_nvp("size", stated);
        if (stated > piece)
            throw UnreadableSave{UnreadableSave::Reason::damaged, "the archive is damaged: a length is out of range"};
        size = stated;
        bytes.resize(std::max(bytes.size(), at + size));
        auto binary = boost::serialization::make_binary_object(bytes.data() + at, size);
        archive& boost::serialization::make_nvp("bytes", binary);
    }
}

template <class Stock, class Saved, class Load>
void transfer(Stock& archive, Saved& saved, Load load) {
    if constexpr (Stock::is_saving::value) {
        std::ostringstream out;
        yore::save(saved, out);
        auto bytes = std::move(out).str();
        transfer_pieces(archive, bytes);
    } else {
        std::string bytes;
        try {
            transfer_pieces(archive, bytes);
        } catch (const UnreadableSave&) {
            throw;
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            throw UnreadableSave{UnreadableSave::Reason::damaged,
                                 std::string{"the archive is cut or damaged: "} + error.what()};
        }
        std::istringstream in{std::move(bytes)};
        saved = load(in);
    }
}

}  // namespace yore::detail

namespace boost::serialization {

/// Reading into a world that has a schema loads with that schema.
template <class Stock>
void serialize(Stock& archive, yore::World& world, unsigned /*version*/) {
    yore::detail::transfer(archive, world, [&](std::istream& in) { return yore::detail::load_like(world, in); });
}

template <class Stock>
void serialize(Stock& archive, yore::Ent& ent, unsigned /*version*/) {
    yore::detail::transfer(archive, ent, [](std::istream& in) { return yore::load_ent(in); });
}

}  // namespace boost::serialization

/// @cond
// Tracking by address would take two temporaries at one address for one object.
BOOST_CLASS_IMPLEMENTATION(yore::World, boost::serialization::object_serializable)
BOOST_CLASS_IMPLEMENTATION(yore::Ent, boost::serialization::object_serializable)
BOOST_CLASS_TRACKING(yore::World, boost::serialization::track_never)
BOOST_CLASS_TRACKING(yore::Ent, boost::serialization::track_never)
/// @endcond
