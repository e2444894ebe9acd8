sources = files(
  'allocation_test.cpp',
  'allocations.cpp',
  'changed_file_test.cpp',
  'compaction_test.cpp',
  'crash_test.cpp',
  'disk_test.cpp',
  'exact_history_test.cpp',
  'growth_test.cpp',
  'shipped_test.cpp',
  'system_disk_test.cpp',
  'torn_test.cpp',
  'warnings_test.cpp',
)
if host_machine.system() == 'windows'
  sources += files('process_windows.cpp')
else
  sources += files('fork_test.cpp', 'process_posix.cpp')
endif
if host_machine.system() == 'linux'
  sources += files('access_test.cpp')
endif
