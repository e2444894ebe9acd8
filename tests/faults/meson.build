sources = files(
  'allocation_test.cpp',
  'crash_test.cpp',
  'disk_test.cpp',
  'shipped_test.cpp',
  'torn_test.cpp',
)
