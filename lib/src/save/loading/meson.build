sources += files(
  'line.cpp',
  'loading.cpp',
  'migration.cpp',
)
