sources = files(
  'compression.cpp',
  'container.cpp',
  'disk.cpp',
  'file_head.cpp',
  'file_store.cpp',
  'files.cpp',
  'frames.cpp',
  'memory_store.cpp',
  'salvage.cpp',
)
sources += files(host_machine.system() == 'windows' ? 'disk_windows.cpp' : 'disk_posix.cpp')
