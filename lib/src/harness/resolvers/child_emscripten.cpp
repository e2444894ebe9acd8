#include "harness/resolvers/child.hpp"

#include <yore/types/error.hpp>

namespace yore::detail {
namespace {

[[noreturn]] void refuse() { throw Error{"cannot start the shell: Emscripten cannot run other programs"}; }

}  // namespace

struct Child::Process {};

Child::Child(const std::string& /*command*/) { refuse(); }

Child::~Child() = default;

std::string Child::ask(std::string /*line*/, std::chrono::milliseconds /*patience*/) { refuse(); }

}  // namespace yore::detail
