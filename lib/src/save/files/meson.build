sources += files(
  'file_store.cpp',
  'files.cpp',
  'memory_store.cpp',
)
