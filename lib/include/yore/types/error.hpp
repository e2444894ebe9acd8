#pragma once

#include <yore/types/detail/compiler.hpp>

#include <stdexcept>
#include <string>

namespace yore {

/// The base of everything that yore throws. A message says what, where, and what to do.
class YORE_VISIBLE Error : public std::runtime_error {
public:
    /// Which error it is, for code that cannot catch by class, such as a binding. The numbers never change.
    enum class Code {
        other = 1,  ///< A plain `Error`: a bad argument, or bad input.
        missing_var = 2,
        no_such_entity = 3,
        pruned = 4,
        schema_violation = 5,
        conflict = 6,
        save_failed = 7,
        unreadable_save = 8,
        stale_handle = 9,
        type_mismatch = 10,
        system_failed = 11,
        not_deterministic = 12,
        resolver_lost = 13,
    };

    using std::runtime_error::runtime_error;

    [[nodiscard]] virtual Code code() const noexcept { return Code::other; }
};

/// A variable that had to be there is not.
class YORE_VISIBLE MissingVar : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::missing_var; }
};

/// A write to an entity that is dead, unborn or in no world.
class YORE_VISIBLE NoSuchEntity : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::no_such_entity; }
};

/// A question about a past that is no longer kept.
class YORE_VISIBLE Pruned : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::pruned; }
};

/// A step broke a strict schema, and was rolled back.
class YORE_VISIBLE SchemaViolation : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::schema_violation; }
};

/// Two lines of writes cannot be joined.
class YORE_VISIBLE Conflict : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::conflict; }
};

/// A draft, a query or a random stream was used after its step, or a world or a timeline during a step or after a move.
class YORE_VISIBLE StaleHandle : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::stale_handle; }
};

/// A value that was made at run time does not have, or does not fit, the type that it must.
class YORE_VISIBLE TypeMismatch : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::type_mismatch; }
};

/// A save could not be written, or not made durable. The file on disk is whole: the old one, or else the new.
class YORE_VISIBLE SaveFailed : public Error {
public:
    using Error::Error;
    [[nodiscard]] Code code() const noexcept override { return Code::save_failed; }
};

/// A save could not be read. The file on disk is as it was.
class YORE_VISIBLE UnreadableSave : public Error {
public:
    /// What is wrong with it.
    enum class Reason {
        missing,       ///< There is no such file.
        io,            ///< The system refused to read it.
        empty,         ///< It has no bytes.
        foreign,       ///< It is not a yore save, or is another game's.
        cut,           ///< It ends too early.
        damaged,       ///< A checksum or a rule of the format does not hold.
        too_large,     ///< It is past a limit of size or nesting.
        newer_format,  ///< A newer yore wrote it.
        newer_schema,  ///< A newer version of the game, or of one of its classes, wrote it.
        migration,     ///< A step of the migration is missing, or threw.
        wrong_shape,   ///< A value does not fit the type that the program gives it.
    };

    YORE_API UnreadableSave(Reason reason, const std::string& message, int saved_version = 0, int schema_version = 0);

    [[nodiscard]] Code code() const noexcept override { return Code::unreadable_save; }
    [[nodiscard]] Reason reason() const noexcept { return reason_; }
    /// The version in the save: the format's for `newer_format`, a class's for a newer class, else the schema's.
    [[nodiscard]] int saved_version() const noexcept { return saved_version_; }
    /// The matching version in this program.
    [[nodiscard]] int schema_version() const noexcept { return schema_version_; }

private:
    Reason reason_;
    int saved_version_;
    int schema_version_;
};

}  // namespace yore
