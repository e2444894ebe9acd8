#pragma once

namespace yore::detail {

/// Keeps the shared library that holds `address` loaded until the process ends, whoever closes it.
void pin_module(const void* address) noexcept;

}  // namespace yore::detail
