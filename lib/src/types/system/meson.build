sources += files(
  'disk.cpp',
  'log.cpp',
)
if host_machine.system() == 'windows'
  sources += files('system_windows.cpp')
else
  sources += files('access_posix.cpp', 'lock_posix.cpp', 'process_posix.cpp', 'system_posix.cpp')
endif
