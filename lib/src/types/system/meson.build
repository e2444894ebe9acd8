sources += files(
  'disk.cpp',
  'log.cpp',
)
sources += files(host_machine.system() == 'windows' ? 'system_windows.cpp' : 'system_posix.cpp')
