sources = files(
  'compression.cpp',
  'container.cpp',
  'disk.cpp',
  'file_head.cpp',
  'file_store.cpp',
  'files.cpp',
  'frames.cpp',
  'line.cpp',
  'loading.cpp',
  'memory_store.cpp',
  'migration.cpp',
  'payload_reader.cpp',
  'payload_writer.cpp',
  'salvage.cpp',
  'save.cpp',
)
sources += files(host_machine.system() == 'windows' ? 'disk_windows.cpp' : 'disk_posix.cpp')
