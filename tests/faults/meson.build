sources = files(
  'allocation_test.cpp',
  'crash_test.cpp',
  'disk_test.cpp',
  'shipped_test.cpp',
  'system_disk_test.cpp',
  'torn_test.cpp',
)
sources += files(host_machine.system() == 'windows' ? 'process_windows.cpp' : 'process_posix.cpp')
